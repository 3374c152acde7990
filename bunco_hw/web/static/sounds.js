// The bell and the click on a phone. A browser allows sound only once the page has been touched.

/** @import { Note } from "../phone-messages.js" */

/** @type {AudioContext | undefined} */
let audio;

export function allowSound() {
  audio ??= new AudioContext();
  audio.resume();
}

/**
 * @param {Note[]} notes
 * @param {number} [volume]
 */
export function play(notes, volume = 1) {
  if (audio?.state !== "running") return;
  let at = audio.currentTime;
  for (const [seconds, rest, hertz] of notes) {
    const [tone, level] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = hertz / 2; // an octave lower, since a buzzer's pitch is shrill on a phone
    level.gain.setValueAtTime(volume, at);
    level.gain.exponentialRampToValueAtTime(volume / 50, at + seconds + rest);
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop((at += seconds + rest));
  }
}
