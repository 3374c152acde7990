// The build page's pictures. `-D scene=...` chooses one. Each echoes its labels and the faces
// that carry a picture, for finish_pictures.py.
include <dimensions.scad>
use <case.scad>
use <contents.scad>

scene = "box";
marker = "magenta";  // stands where a picture goes
base_colour = "#4aa3a8";
lid_colour = "#efe0bd";

function at_height(at, z) = [at.x, at.y, z];
function on_board(at, z = 0) = at_height(from_board(at), board_top + z);
function top_of(reference) = on_board(middle(board_part(reference)[1]), board_part(reference)[2]);
function overturned(at) = [-at.x, at.y, outside.z - at.z];

// The words stand `shift` pixels right and down from the point that they name.
module label(words, at, shift) {
    echo(["label", words, at, shift]);
}

// The corners go clockwise from the picture's top left.
module picture(name, corners) {
    echo(["picture", name, corners]);
    color(marker) slab(corners[0].z - 0.1, corners[0].z) polygon([for (at = corners) [at.x, at.y]]);
}

module printed_part(name, colour) {
    color(colour) import(str("../", name, ".stl"));
}

// The floor is darker, or it would merge with whatever stands on it.
module printed_base() {
    printed_part("base", base_colour);
    color("#24686e") slab(floor_thickness, floor_thickness + 0.1) outline(wall);
}

module inked_lid(head) {
    turned_over() printed_part(head ? "lid-head" : "lid", lid_colour);
    color("#0c141a") slab(outside.z - engraving, outside.z + 0.02) labels(head);
}

module screws(places, z) {
    for (at = places) translate(at_height(at, z)) {
        color("silver") cylinder(d = 5.6, h = 2);
        color("#555555") for (turn = [0, 90]) rotate(turn) cube([3.2, 0.8, 4.2], center = true);
    }
}

module wire(points, colour, diameter = 1.5) {
    color(colour) for (i = [1 : len(points) - 1])
        hull() for (at = [points[i - 1], points[i]]) translate(at) sphere(d = diameter, $fn = 10);
}

// The points of the Bezier curve that `handles` describe.
function along(handles, t) = len(handles) == 1 ? handles[0]
    : along([for (i = [1 : len(handles) - 1]) (1 - t) * handles[i - 1] + t * handles[i]], t);
function curve(handles) = [for (step = [0 : 24]) along(handles, step / 24)];

module lettered_board(kinds) {
    bare_board();
    corners = [[0, 0], [board_size.x, 0], [board_size.x, board_size.y], [0, board_size.y]];
    picture("board", [for (at = corners) on_board(at, 0.05)]);
    for (part = board_parts) if (search(part[0][0], kinds)) board_part_shape(part);
}

module whole_board() {
    lettered_board("RDQBJ");
    devkit();
}

module filled_base() {
    printed_base();
    whole_board();
    screws([for (at = board_holes) from_board(at)], board_top);
}

module closed_box() {
    filled_base();
    inked_lid(true);
    arcade_buttons(true);
    screen(0);
    screws(lid_screws, outside.z);
}

module box() {
    closed_box();
    color(base_colour) for (side = [-1, 1]) placed_door(side);
    picture("screen", [for (way = [[-1, 1], [1, 1], [1, -1], [-1, -1]])
        [way.x * screen_picture.x / 2, way.y * screen_picture.y / 2, lid_underside + 0.2]]);
}

module printed() {
    translate([-108, 0, 0]) printed_base();
    translate([108, 0, 0]) printed_part("lid", lid_colour);
    for (x = [-130, -50]) translate([x, -150, 0]) printed_part("door", base_colour);
    translate([100, -122, 0]) rotate(90) printed_part("clamp", base_colour);
    label("base", [-108, back, lid_underside], [0, -45]);
    label("lid or lid-head", [108, back, lid_thickness], [0, -70]);
    label("two doors", [-50, -140, 2], [130, 45]);
    label("clamp", [131, -122, 2], [90, 0]);
}

module small_parts() {
    lettered_board("RDQB");
    label("470 Ω", top_of("R1"), [260, -50]);
    label("10 kΩ", top_of("R2"), [260, -25]);
    label("flat face to\nthe sounder", top_of("Q1"), [220, 20]);
    label("+ leg in the\nsquare pad", top_of("BZ1") + [3, 0, 0], [270, 30]);
    label("stripe to K", top_of("D1") + [2, 0, 0], [310, 40]);
}

module connectors() {
    lettered_board("RDQBJ");
    label("slots to the\nantenna end", top_of("J11") - [0, 2.5, 0], [-170, 0]);
    label("long ends up", top_of("J2"), [280, 0]);
    label("DevKit's\nsockets", top_of("J3") - [0, 22, 0], [320, 0]);
}

module board_in_base() {
    filled_base();
    label("antenna to the closed wall", on_board(middle(antenna_outline), 13.5), [0, -190]);
    label("USB sockets to the doorway", on_board([36, 64], 15), [0, 215]);
    label("the power bank's bay", [door_x, 0, floor_thickness], [0, 0]);
}

module buttons_in_lid() {
    turned_over() {
        inked_lid(true);
        arcade_buttons(true);
    }
    for (button = buttons)
        label(button[0], overturned(at_height(button[1] - [0, 7], outside.z - button_body[1])), [0, 0]);
}

module screen_in_lid() {
    lift = 40;
    turned_over() {
        inked_lid(true);
        screen(0);
        translate([0, 0, -lift]) color(base_colour) placed_clamp();
    }
    clamp_top = lid_thickness + clamp_gap + clamp.z + lift;
    screws(clamp_screws, clamp_top);
    for (at = clamp_screws) wire([at_height(at, 5), at_height(at, clamp_top)], "#888888", 0.5);
    back_of_screen = lid_thickness + screen_thickness;
    color("#f07830") for (y = [-21.5, 21.5])
        slab(back_of_screen, back_of_screen + 2) translate([0, y]) square([38, 6], center = true);
    label("clamp", [18, 0, clamp_top], [170, -110]);
    label("foam tape, two layers", [5, -21.5, back_of_screen + 2], [130, 230]);
    label("screen, face down", [-36, -12, back_of_screen], [-260, -150]);
}

module screen_lead() {
    colours = ["#222222", "red", "orange", "yellow", "green", "blue", "purple", "gray"];
    beside = [-150, -7, 0];
    whole_board();
    translate(beside) rotate(180) turned_over() screen(0);
    pins = board_part("J2")[3];
    for (i = [0 : 7]) {
        from = on_board(pins[7 - i], 16.5);
        to = beside + [screen_ends[1] - 3, 2.54 * (3.5 - i), lid_thickness + screen_thickness + 16.5];
        for (at = [from, to]) color("#222222") translate(at - [1.2, 1.2, 14]) cube([2.4, 2.4, 14]);
        wire(curve([from, from + [0, 0, 25], to + [0, 0, 25], to]), colours[i]);
    }
    label("GND to GND, and so on by name", on_board(pins[7], 16.5) + [-24, 0, 18], [170, 220]);
    label("the screen's back", beside + [-5, 0, 8], [0, 0]);
}

module button_wiring() {
    filled_base();
    // Where each lead bends, which keeps it away from the antenna.
    bends = [[[8, -35], [8, -22]], [[-60, 25], [-25, -15]], [[22, 35], [22, -7]], [[50, 0], [20, 0]],
             [[-75, 25], [-40, 8]], [[55, 0], [35, 15]], [[-50, 45], [-30, 22]], [[50, 45], [20, 30]]];
    for (i = [0 : len(buttons) - 1]) {
        button = buttons[i];
        plug = top_of(str("J", 11 + i));
        color(button[2]) slab(39, 42) translate(button[1]) circle(d = button_body[0]);
        handles = [for (at = [button[1], each bends[i]]) at_height(at, 34)];
        wire(curve([each handles, plug + [0, 0, 4]]), button[2], 2);
        label(button[0], at_height(button[1], 42), [0, 0]);
    }
    label("keep leads\naway", on_board(middle(antenna_outline), 13.5), [0, -85]);
}

module power() {
    out = 62;
    closed_box();
    color(base_colour) {
        placed_door(-1);
        translate([0, 0, 62]) placed_door(1);
    }
    translate([0, out, 0]) power_bank();
    hole_z = floor_thickness + door.y - 16;
    switch = [0, back + 6, 20];
    color("#333333") translate(switch) cube([12, 12, 30], center = true);
    for (hole = [[-door_x, door_y, hole_z], [door_x, door_y, hole_z + 62]]) {
        end = switch + [0, 0, 15 * sign(hole.x)];
        wire(curve([end, end + [0, 10, 25 * sign(hole.x)], hole + [0, 45, 0], hole]), "#333333", 3.5);
    }
    label("lift this door", [door_x + 22, door_y, 105], [-130, -10]);
    label("power bank, sockets outward", bank_at + [48, bank.y + out - 10, bank.z], [-120, 170]);
    label("the cable's switch", switch + [0, 6, 0], [20, 190]);
    label("the DevKit's sockets are\nbehind this door", [-door_x - 18, back, 18], [200, 130]);
}

if (scene == "box") box();
if (scene == "printed") printed();
if (scene == "small-parts") small_parts();
if (scene == "connectors") connectors();
if (scene == "base") board_in_base();
if (scene == "buttons") buttons_in_lid();
if (scene == "screen") screen_in_lid();
if (scene == "screen-lead") screen_lead();
if (scene == "button-leads") button_wiring();
if (scene == "power") power();
