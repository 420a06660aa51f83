// Ways to hand a link or a code to someone else.

import { h } from "./dom.js";

/** @import { Page } from "./types.js" */

const QUIET_ZONE = 4; // the white squares that a QR code needs round it

/**
 * @param {string[]} squares From sharing.py.
 * @param {string} label
 */
export function qrCode(squares, label) {
  const dark = squares.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  const size = squares.length + 2 * QUIET_ZONE;
  const picture = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label };
  return h("svg.tt-qr", picture, h("path", { d: dark.join("") }));
}

/**
 * A classroom's pages are not served securely, so there may be no `navigator.clipboard`.
 * @param {Page} page
 * @param {string} text
 * @param {string} name
 */
async function copy(page, text, name) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const box = page.root.appendChild(document.createElement("textarea"));
    Object.assign(box, { value: text, className: "tt-unseen" }).select();
    const done = document.execCommand("copy");
    box.remove();
    if (!done) return page.fail("This browser would not copy it. Select it and copy it yourself.");
  }
  page.set({ [name]: text });
}

/**
 * @param {Page} page
 * @param {string} label
 * @param {string | (() => string)} text A function is called at the moment of copying.
 */
export function copier(page, label, text) {
  const now = typeof text === "function" ? text : () => text;
  return [
    h("button.tt-button.tt-primary", { onclick: () => copy(page, now(), label) }, label),
    h("span", { role: "status" }, page.ui[label] === now() && "✓ Copied"),
  ];
}
