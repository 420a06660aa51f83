// Fills the pages' places with cards. browser.py asks `tabletopPages` for what the buttons give.

import { patch } from "../kit/dom.js";
import { download } from "../kit/files.js";
import { fileName, png, zip } from "./png.js";
import { back, fit, front } from "./slots.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Chrome unpacks each picture that `object-fit` crops, which makes a PDF 20 times as slow. */
function uncrop() {
  for (const image of document.images) {
    if (!image.matches(".tt-face-picture") || !image.naturalHeight) continue;
    image.style.setProperty("--ratio", String(image.naturalWidth / image.naturalHeight));
    image.classList.add("tt-uncropped");
  }
}

/** @param {import("./slots.js").Board} board */
export function drawPages(board) {
  const about = JSON.parse(element("about").textContent ?? "");
  element("about").remove();
  /** @type {Map<string, { name: string, slot: HTMLElement, card: number, back: boolean }>} */
  const sides = new Map();
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(".tt-place")
  )) {
    const at = Number(place.dataset.face);
    const card = about.cards[at];
    const isBack = "back" in place.dataset;
    patch(place, isBack ? back(card, about) : front(card, board, about));
    const key = isBack ? `back ${card.parts.back}` : String(at);
    const name = isBack ? "back" : card.parts.name;
    const slot = /** @type {HTMLElement} */ (place.firstElementChild);
    if (!sides.has(key)) sides.set(key, { name, slot, card: at, back: isBack });
  }
  const pictures = [...sides.values()]
    .sort((a, b) => Number(a.back) - Number(b.back))
    .map((side, at) => ({ ...side, file: fileName(at + 1, side.name) }));

  const measure = () => {
    const long = new Set(fit(document.body).map((slot) => slot.parentElement?.dataset.card));
    const warning = long.size ? `Too much text to fit on a card: ${[...long].join(", ")}.` : "";
    Object.assign(element("too-long"), { hidden: !warning, textContent: warning });
    return warning;
  };
  const warning = measure();
  const loaded = [...document.images]
    .filter((image) => !image.complete)
    .map((image) => new Promise((done) => Object.assign(image, { onload: done, onerror: done })));
  const ready = Promise.all(loaded)
    .then(uncrop)
    .then(() => ({
      // An icon has its width only once it has loaded.
      warning: document.querySelector(".tt-face-icon") ? measure() : warning,
      pictures: pictures.map(({ file, card, back }) => ({ file, card, back })),
    }));
  /** @param {number} at */
  const picture = (at) => png(pictures[at].slot, about);
  const encoded = async (/** @type {number} */ at) =>
    btoa(Array.from(await picture(at), (byte) => String.fromCharCode(byte)).join(""));
  Object.assign(globalThis, { tabletopPages: { ready, encoded } });

  if (pictures.length === 0) return;
  element("print").onclick = () => ready.then(() => print());
  element("pictures").onclick = async () => {
    const button = /** @type {HTMLButtonElement} */ (element("pictures"));
    const label = button.textContent;
    const files = [];
    button.disabled = true;
    await ready;
    for (const [at, { file }] of pictures.entries()) {
      button.textContent = `Card ${at + 1} of ${pictures.length}…`;
      files.push({ name: file, data: await picture(at) });
    }
    download("cards.zip", zip(files));
    Object.assign(button, { disabled: false, textContent: label });
  };
}
