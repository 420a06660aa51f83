// A card of a game that has drawn none: its name, its numbers and its text.

import { h } from "../kit/dom.js";
import { card } from "../kit/pieces.js";

const UNPRINTED = new Set(["name", "kind", "count", "effect", "source", "text"]);
const TINTS = ["#a8431f", "#1f5f9e", "#6f3fb8", "#3b4a6b", "#875600", "#9c2462", "#0c6779"];

/** @param {string} key */
export const words = (key) => key.replaceAll("_", " ");

/** @param {string} kind */
function tint(kind) {
  return TINTS[
    [...kind].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 0) %
      TINTS.length
  ];
}

/** @param {Record<string, any>} face @param {object} [look] @param {object} [attrs] */
export function plainCard(face, look = {}, attrs = {}) {
  const fields = Object.entries(face).filter(
    ([key, value]) => !UNPRINTED.has(key) && value !== "" && value !== null,
  );
  const shown = fields.map(([key, value]) =>
    h("span", h("b", { class: String(value).length > 4 && "tt-wordy" }, String(value)), words(key)),
  );
  const art = shown.length > 0 && h("div.tt-plain-numbers", shown);
  return card({ ...face, source: "" }, { tint: tint(face.kind ?? ""), art, ...look }, attrs);
}
