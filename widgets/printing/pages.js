// Draws each printed card as its table does, as large as its text allows.

import { patch } from "../kit/dom.js";
import { plainCard } from "../table/plain_card.js";

// A table's card is 132 px wide, and a poker card 240. At the last scale its text is about 7 pt.
const SCALES = [1.82, 1.65, 1.5, 1.35, 1.2, 1.05, 0.95, 0.85, 0.75];

/** @param {Element} slot */
function overflows({ firstElementChild: card }) {
  return Boolean(
    card && (card.scrollHeight > card.clientHeight + 1 || card.scrollWidth > card.clientWidth + 1),
  );
}

/**
 * @param {{ printed?: (face: any, notes: any) => any }} board
 * @param {{ faces: Record<string, any>[], notes: object }} about
 */
export function drawCards(board, { faces, notes }) {
  let slots = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".tt-slot"))];
  for (const slot of slots) {
    const face = faces[Number(slot.dataset.face)];
    slot.replaceChildren();
    patch(slot, board.printed?.(face, notes) ?? plainCard(face));
  }
  for (const scale of SCALES) {
    for (const slot of slots) slot.style.setProperty("--scale", String(scale));
    slots = slots.filter(overflows);
  }
  for (const slot of slots) slot.classList.add("tt-cut-short");
  const warning = /** @type {HTMLElement} */ (document.getElementById("too-long"));
  warning.hidden = slots.length === 0;
  if (slots.length)
    warning.textContent = `Too much text to fit on a card: ${[...new Set(slots.map((slot) => slot.dataset.card))].join(", ")}.`;
  document.getElementById("print")?.addEventListener("click", () => print());
}
