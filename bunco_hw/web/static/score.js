// A table's score as it will be once the taps that are on their way have counted.

/** @import { Enter, Entry, EntryName, Meaning, Screen, Tap } from "../phone-messages.js" */

/**
 * Whether an entry has the seat, the roll and the points that a tap enters.
 * @param {Entry} entry
 * @param {Enter} tap
 */
export function isLike(entry, { seat, roll, two }) {
  return (
    entry.seat === seat &&
    entry.roll === roll &&
    (roll !== "point" || entry.points === (two ? 2 : 1))
  );
}

/**
 * How a tap names an entry, which may have no serial yet. See TakeBack in game/taps.py.
 * @param {Entry} entry
 * @returns {EntryName}
 */
export function pointAt({ serial, after = 0, seat, roll, points }) {
  return serial
    ? { entry: serial }
    : { entry: after, like: { type: "Enter", seat, roll, two: points === 2 } };
}

/**
 * @param {Entry} entry
 * @param {EntryName} name
 */
function isNamedBy(entry, name) {
  if (!name.like) return entry.serial === name.entry;
  return (entry.serial ?? Infinity) > name.entry && isLike(entry, name.like);
}

/**
 * The table's entries, with the waiting taps applied.
 * @param {Screen} screen
 * @param {Tap[]} waiting
 */
export function entriesOf(screen, waiting) {
  const entries = screen.entries.map((entry) => ({ ...entry }));
  for (const { night, round, means, after } of waiting) {
    if (night !== screen.night || round !== screen.round || !screen.mends) continue;
    if (means.type === "Enter") {
      const key = screen.keys.find((key) => isLike({ ...key, seat: means.seat }, means));
      if (key) entries.push({ ...key, seat: means.seat, after, waiting: true });
    } else if ("entry" in means) {
      const index = entries.map((entry) => isNamedBy(entry, means)).lastIndexOf(true);
      if (index < 0) continue;
      if (means.type === "TakeBack") entries.splice(index, 1);
      else Object.assign(entries[index], { seat: means.seat, waiting: true });
    }
  }
  return entries;
}

/**
 * How much of the same roll this phone is sending for the same side, ahead of this tap.
 * See `behind` in game/taps.py.
 * @param {Enter} tap
 * @param {Meaning[]} earlier
 * @param {number[][]} sides
 */
export function behind({ seat, roll }, earlier, sides) {
  const side = sides.find((side) => side.includes(seat)) ?? [seat];
  const alike = earlier
    .filter((means) => means.type === "Enter")
    .filter((means) => means.roll === roll && side.includes(means.seat));
  return alike.reduce((sum, means) => sum + (means.two ? 2 : 1), 0);
}

/**
 * @param {number[]} side Its seats.
 * @param {Entry[]} entries
 */
export function scoreOf(side, entries) {
  const theirs = entries.filter((entry) => side.includes(entry.seat));
  return theirs.reduce((score, entry) => (entry.roll === "wipeout" ? 0 : score + entry.points), 0);
}

/**
 * Who is in each seat, with the waiting swaps applied.
 * @param {Screen} screen
 * @param {Tap[]} waiting
 */
export function placesOf(screen, waiting) {
  const places = screen.places.map((place) => ({ ...place }));
  for (const { night, round, means } of waiting) {
    if (means.type !== "Sit" || night !== screen.night || round !== screen.places_round) continue;
    const hers = places.find((place) => place.player === means.player);
    if (!hers) continue;
    const other = places[means.seat - 1];
    [hers.name, hers.player, other.name, other.player] = [
      other.name,
      other.player,
      hers.name,
      hers.player,
    ];
  }
  return places;
}
