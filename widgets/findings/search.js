// Searching a list in the browser, as each letter is typed.

import { h } from "../kit/dom.js";

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Whether a text has every word of a query, in any order and whatever its case or accents.
 * @param {string} text
 * @param {string} query
 */
export function matches(text, query) {
  const within = plain(text);
  const words = plain(query).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.every((word) => within.includes(word));
}

/**
 * A box whose text is `page.ui[key]`.
 * @param {import("../kit/types.js").Page} page
 * @param {string} key
 * @param {string} label
 * @param {string} hint
 * @param {() => void} [onEnter]
 */
export function searchBox(page, key, label, hint, onEnter) {
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => page.set({ [key]: target.value });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "Enter" && !event.isComposing) onEnter?.();
  };
  const box = { type: "text", value: page.ui[key] ?? "", placeholder: hint, autocomplete: "off" };
  const input = h("input", { ...box, oninput, onkeydown });
  return h("label.tt-field.tt-search", h("span", label), input);
}
