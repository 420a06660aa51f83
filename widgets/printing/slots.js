// One card at its real size, with text as large as fits. The preview and the pages both use it.

import { h } from "../kit/dom.js";
import { backOf, faceCard } from "../table/plain_card.js";

/**
 * @typedef {{ parts: import("../table/plain_card.js").Parts, row: Record<string, any> }} Card
 * @typedef {{ printed?: (face: any, notes: any) => any }} Board
 * @typedef {object} About
 * @property {string} title
 * @property {string} game
 * @property {object} notes
 * @property {number[]} size In millimetres, as is `bleed`.
 * @property {number} bleed
 * @property {boolean} saveInk
 * @property {Record<string, string>} pictures
 */

// A table's card is 132 px wide, and a poker card 240. At the smallest its text is about 7 pt.
const BOARD_SCALE = 1.82;
const FACE_SCALE = 1.25;
const SMALLEST = 0.75;

/** @param {About} about @param {any} drawn @param {string} kind */
function slot({ game, size: [wide, high], bleed, saveInk }, drawn, kind) {
  const style = { "--wide": `${wide}mm`, "--high": `${high}mm`, "--bleed": `${bleed}mm` };
  const marks = [`tt-${game}`, kind, saveInk && "tt-save-ink", bleed > 0 && "tt-bleeding"];
  const share = Math.min(wide / 63.5, high / 88.9);
  const start = kind === "tt-framed" ? FACE_SCALE * Math.sqrt(share) : BOARD_SCALE * share;
  return h("div.tt-slot", { class: marks, style, "data-start": start }, drawn);
}

/** @param {Card} card @param {Board} board @param {About} about */
export function front({ parts, row }, board, about) {
  const drawn = row.name && board.printed?.(row, about.notes);
  if (drawn) return slot(about, drawn, "tt-drawn");
  const bare = about.saveInk ? { ...parts, art: "" } : parts;
  return slot(about, faceCard(bare, about.pictures), "tt-framed");
}

/** @param {Card} card @param {About} about */
export function back({ parts }, about) {
  return slot(about, backOf(parts, about.saveInk ? {} : about.pictures, about.title), "tt-reverse");
}

/** @param {Element} slot */
function overflows({ firstElementChild: card }) {
  return Boolean(
    card && (card.scrollHeight > card.clientHeight + 1 || card.scrollWidth > card.clientWidth + 1),
  );
}

/**
 * Shrinks each card's text until it fits, and returns the slots where it never does.
 * All are changed before any is measured, so that the page is laid out once a round.
 * @param {Element} root
 */
export function fit(root) {
  const all = /** @type {HTMLElement[]} */ ([
    ...root.querySelectorAll(".tt-slot:not(.tt-reverse)"),
  ]);
  let slots = all;
  for (let shrink = 1; slots.length > 0 && shrink > 0.12; shrink *= 0.9) {
    for (const slot of slots) {
      const scale = Math.max(SMALLEST, Number(slot.dataset.start) * shrink);
      slot.style.setProperty("--scale", scale.toFixed(3));
    }
    slots = slots.filter(overflows);
  }
  // The bleed goes on in the colours at the card's edge.
  const edges = all.map((slot) => {
    const head = /** @type {HTMLElement | null} */ (slot.querySelector(".tt-card-head"));
    return head && { colour: getComputedStyle(head).backgroundColor, height: head.offsetHeight };
  });
  const long = new Set(slots);
  all.forEach((slot, at) => {
    slot.style.setProperty("--edge", edges[at]?.colour ?? "#fff");
    slot.style.setProperty("--head", `${edges[at]?.height ?? 0}px`);
    slot.classList.toggle("tt-cut-short", long.has(slot));
  });
  return slots;
}
