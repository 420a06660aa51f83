// Calls a player when their move comes: in the tab's title, and with a chime and a buzz.

import { h } from "../kit/dom.js";
import { attempt } from "../kit/records.js";

/** @import { Page } from "../kit/types.js" */

const YOUR_MOVE = "● Your move · ";
const KEY = "tabletop-quiet";

let [quiet, wasYours] = [false, false];
attempt(() => {
  quiet = localStorage.getItem(KEY) === "true";
});

// A browser allows sound only once its page has been touched.
/** @type {AudioContext | undefined} */
let audio;
for (const touch of ["click", "keydown"]) {
  addEventListener(
    touch,
    () => {
      if (quiet) return;
      audio ??= new AudioContext();
      audio.resume();
    },
    true,
  );
}

/** @param {AudioContext} audio */
function chime(audio) {
  const [now, tone, volume] = [audio.currentTime, audio.createOscillator(), audio.createGain()];
  tone.frequency.setValueAtTime(660, now).setValueAtTime(880, now + 0.1);
  volume.gain.setValueAtTime(0.12, now).exponentialRampToValueAtTime(0.001, now + 0.45);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.45);
}

/** @param {boolean} yours */
export function call(yours) {
  document.title = (yours ? YOUR_MOVE : "") + document.title.replace(YOUR_MOVE, "");
  if (yours && !wasYours && !quiet && audio) {
    chime(audio);
    navigator.vibrate?.(120);
  }
  wasYours = yours;
}

/** @param {Page} page */
export function sound(page) {
  const onchange = () => {
    quiet = !quiet;
    attempt(() => localStorage.setItem(KEY, String(quiet)));
    page.redraw();
  };
  const box = h("input", { type: "checkbox", checked: !quiet, onchange });
  return h("label.tt-switch", { key: "sound" }, box, "Sound and vibration for my move");
}
