import zipfile

import openpyxl
import pytest

from bunco_hw.config.guests.lines import names_in
from bunco_hw.errors import BadInputError
from tests.support.guest_lists import lines_of, seated

GUESTS = ("Ann Lee", "Zoë O'Neil", "美咲 佐藤")


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë O'Neil\n美咲 佐藤\n",
        "\ufeff  Ann  Lee \r\n\r\nZoe\u0308\xa0O'Neil\r\n\u200b美咲 佐藤",
        "1. Ann Lee\n2. Zoë O'Neil\n- 美咲 佐藤\n",
        "Ann Lee,,\nZoë O'Neil;\n;;\n美咲 佐藤\t\n",
        "Guests:\nAnn Lee\nZoë O'Neil\n美咲 佐藤\n",
        "December Bunco\n\nName\nAnn Lee\nZoë O'Neil\n美咲 佐藤\n",
        "Name,Paid\nAnn Lee,yes\nZoë O'Neil,\n美咲 佐藤\n",
        "sep=;\nGuests;\n;\nPaid;NAME \n5,50;Ann Lee\n;\n1,00; Zoë O'Neil\n;美咲 佐藤\n",
        'Note\tGuest\'s name\n"a, b\nc"\tAnn Lee\n\t"Zoë O\'Neil"\n'
        "Note\tGuest's name\n\t美咲 佐藤\n",
        "Last Name,first_name\nLee,Ann\nO'Neil,Zoë\n佐藤,美咲\n",
        "Name,Surname\nAnn,Lee\nZoë O'Neil,O'Neil\n\xa0\n美咲,佐藤\n",
        "First name,Last name,Guest name\nAnn,Lee,Al\nZoë,O'Neil,\n美咲,佐藤,Bo\n",
        "player,name,wins\n1,Ann Lee,3\n2,Zoë O'Neil,2\n3,美咲 佐藤,1\n",
    ],
)
def test_as_people_save_them(write, text):
    assert seated(write("guests.csv", text)) == GUESTS


def test_a_comma_in_quotes_and_a_formula_are_just_names(write):
    assert seated(write("guests.csv", '"Lee, Ann"\n=1+1\n')) == ("Lee, Ann", "=1+1")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,Ticket\nAnn,Player\nBea,Guest\n", ("Ann", "Bea")),
        ("Member,Phone\nAnn,1\nBea,2\n", ("Ann", "Bea")),
        ("Timestamp,What is your name?\n1/2,Ann\n1/3,Bea\n", ("Ann", "Bea")),
        ("Ann, Bea, and Cleo", ("Ann", "Bea", "Cleo")),
        ("[x] Ann\n\u2610 Bea\n\u2022 3) Cleo\n", ("Ann", "Bea", "Cleo")),
        ("January Jones\nJan Guest\nApril\n", ("January Jones", "Jan Guest", "April")),
        ("Name,Qty\nAnn,2.0\nBea,0\nCleo,1\n", ("Ann", "Guest 1 of Ann", "Cleo")),
        ("Order,Name\n1,Ann\n2,Bea\n3,ann\n", ("Ann", "Bea", "Guest 1 of ann")),
    ],
)
def test_lists_from_shops_forms_and_messages(write, text, names):
    assert seated(write("guests.csv", text)) == names


def test_a_no_is_left_out_with_its_reason_and_a_maybe_is_pointed_out(write, capsys):
    text = "Name,RSVP\nAnn,Yes\nBea,Sorry! I can't\nCleo,Maybe\nDot,No reply\nEve,NO\n"
    assert seated(write("guests.csv", text)) == ("Ann", "Cleo")
    assert capsys.readouterr().out.splitlines()[:5] == [
        "2 to seat.",
        """Left out. Has "Sorry! I can't" under "RSVP" (1): Bea.""",
        'Left out. Has "No reply" under "RSVP" (1): Dot.',
        'Left out. Has "NO" under "RSVP" (1): Eve.',
        'In doubt. "Maybe" under "RSVP" is not a plain yes or no. Seated (1): Cleo.',
    ]


@pytest.mark.parametrize(
    ("cells", "is_seated"),
    [
        *((cell, True) for cell in ("Can't wait!", "won't miss it", "No problem", "N/A", "Yes,No")),
        *((cell, False) for cell in ("Will not attend", "Sorry no", "Not this time", "FALSE")),
    ],
)
def test_only_a_plain_no_leaves_her_out(write, capsys, cells, is_seated):
    text = f"Name,Coming?,Is he coming?\nAnn,Yes\nBea,Yes\nCleo,{cells}"
    assert ("Cleo" in seated(write("guests.csv", text))) == is_seated
    assert "(1): Cleo." in capsys.readouterr().out


def test_a_doubt_lists_the_headings_and_a_column_settles_it(write):
    path = write("guests.csv", "Buyer name,Seat name\nAnn,Bea\nAnn,Cleo\n")
    with pytest.raises(BadInputError, match=r'--column, from: "Buyer name", "Seat name"'):
        seated(path)
    assert seated(path, "seat NAME") == ("Bea", "Cleo")


def test_a_workbook(tmp_path, write):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Exported today"])
    sheet = workbook.create_sheet()
    for row in [["Bunco, December"], [], ["Paid", "Name"], *([5, name] for name in GUESTS)]:
        sheet.append(row)
    workbook.save(path := tmp_path / "guests.XLSX")
    assert seated(path) == GUESTS
    with pytest.raises(BadInputError, match="not a workbook that can be read"):
        seated(write("cut.xlsx", path.read_bytes()[:-99]))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("more", bytes(21_000_000))
    with pytest.raises(BadInputError, match="unpacks to over 20 MB"):
        seated(path)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ann,Lee\nBea,Ray\n", "line 1: .* could be one name or several columns"),
        ("Ann;yes\nBea;no\n", "line 1: .* could be one name or several columns"),
        ("Name,Full name\nAnn,Ann Lee\n", 'under "Name" and "Full name"'),
        ("Name,Paid\nLee, Ann,yes\nBea,no\n", "line 2: has more cells than headings"),
        ("Name,Paid\nAnn,yes\n,yes\nBea,no\n", "line 3: .* is empty"),
        ("Name,Paid\nAnn,5\nBea,5\nTotal,10\n", 'line 4: "Total" does not look like a name'),
        ("Name,Plus-ones\nAnn,about 2\nBea,\n", 'line 2: brings "about 2". Write a number'),
        ("Ann\nBea\nGuest\nDee\nEve\n", "line 3: .* a heading or a guest"),
        ("December\nAnn\nBea\n", "line 1: .* if it is a title"),
        ("Bunco night\nAnn\nBea\n", "line 1: .* if it is a title"),
        ('Ann\n"Bea\nCleo\nDot\n', "line 2: .* quote left open"),
        ("Ann\nB\x1b[2Jea\n", "line 2: .* control character"),
        ("Ann\n\u202eaeB\n", "line 2: .* control character"),
        ("Ann\n" + "x" * 81, "line 2: .* over 80 characters"),
        ("Name\nAnn\n", "fewer than two"),
        ("".join(f"Guest {n}\n" for n in range(401)), "over 400 names"),
        ("Ann\n" * 250_001, "limit of 1 MB"),
        ("Ann\nZoë\n".encode("cp1252"), "line 2: is not UTF-8"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_the_cause_is_named(write, text, said):
    with pytest.raises(BadInputError, match=said):
        seated(write("guests.csv", text))


def test_two_people_of_one_name_are_both_seated(write):
    assert seated(write("guests.csv", "Ann\nBea\n\nann\n")) == ("Ann", "Bea", "ann")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("", []),
        (" Ann  Lee ", ["Ann Lee"]),
        ("Ann, Bea, and Cleo", ["Ann", "Bea", "Cleo"]),
        ("Ann; Bea & Cleo", ["Ann", "Bea", "Cleo"]),
        ("1. Ann 2. Bea 3) Cleo", ["Ann", "Bea", "Cleo"]),
        ("1. Ann,\r\n\r\n- Bea\r\n\u2022 Cleo", ["Ann", "Bea", "Cleo"]),
        ('"Lee, Ann"\nBea', ["Lee, Ann", "Bea"]),
        ("Bob Lee, Jr., Ann", ["Bob Lee, Jr.", "Ann"]),
        ("Mary\nMary", ["Mary", "Mary"]),
        ("Jo Knight Club\nName", ["Jo Knight Club", "Name"]),
    ],
)
def test_names_typed_in_a_box(text, names):
    assert names_in(text) == names


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Lee, Ann\nCole, Bea", 'line 1: "Lee, Ann" could be one name or several'),
        ('Ann\n"Bea\nCleo', "line 2: .* quote left open"),
        ("Ann\nSubs\nBea", 'line 2: "Subs" does not look like a name'),
        ("Ann\nWaiting list\nBea", 'line 2: "Waiting list" does not look like a name'),
        ("Subs:\nAnn", 'line 1: "Subs:" does not look like a name'),
        ("x" * 81, "over 80 characters"),
        ("Ann\n" * 2001, "over 2000 lines"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_box_that_is_not_clear_is_refused(text, said):
    with pytest.raises(BadInputError, match=said):
        names_in(text)


def test_a_later_no_wins_and_each_line_shows_the_rest_of_its_row():
    text = "Name,Will you be joining us?\nAnn,Yes\nBea,Yes\nCy,Yes\nAnn,Unfortunately not\n"
    lines = lines_of(text)
    assert [line.name for line in lines if line.seated] == ["Bea", "Cy"]
    assert (lines[0].note, lines[0].rest) == ("says no later, on line 5", "Yes")
