// Some cards as they will be printed.

import { h } from "../kit/dom.js";
import { back, fit, front } from "../printing/slots.js";

/**
 * @param {import("../kit/types.js").Page} page
 * @param {{ board: string | null, about: import("../printing/slots.js").About, backs: boolean,
 *   cards: import("../printing/slots.js").Card[], pictures: string[][] }} preview
 */
export default function draw(page, preview) {
  const addresses = preview.pictures.map(([name, at]) => [name, page.modules.get(at).default]);
  const about = { ...preview.about, pictures: Object.fromEntries(addresses) };
  const board = page.modules.get(preview.board ?? "") ?? {};
  /** @param {HTMLElement} el */
  const hook = (el) => {
    fit(el);
    for (const icon of el.querySelectorAll("img")) icon.onload = () => fit(el);
  };
  return h(
    "div.tt-preview-cards",
    { hook, role: "group", "aria-label": "Preview", tabindex: 0 },
    preview.cards.map((card) => h("div", front(card, board, about))),
    preview.backs && preview.cards.length > 0 && h("div", back(preview.cards[0], about)),
  );
}
