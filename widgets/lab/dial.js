// Finds the option or the card's number to change, by a search in plain words.

import { matches, searchBox } from "../findings/search.js";
import { h } from "../kit/dom.js";

const SHOWN = 6;
const FILLERS = /\b(the|of|a|an|for|on|in|how|many|much)\b|'s\b/gi;

/** @typedef {{ name: string, label: string, also: string }} Choice */

/**
 * @param {import("../kit/types.js").Page} page
 * @param {{ label: string, choices: Choice[], chosen: string, pick: string }} dial
 */
export default function draw(page, { label, choices, chosen, pick }) {
  const query = (page.ui[pick] ?? "").replace(FILLERS, " ");
  const named = choices.filter((one) => matches(one.label, query));
  const found = new Set([
    ...named,
    ...choices.filter((one) => matches(`${one.label} ${one.also}`, query)),
  ]);
  /** @param {Choice} one */
  const button = (one) =>
    h(
      "button.tt-button",
      {
        key: one.name,
        class: one.name === chosen && "tt-primary",
        "aria-pressed": one.name === chosen,
        onclick: () => page.send(pick, [one.name]),
      },
      one.label,
    );
  const pickFirst = () => {
    const [first] = found;
    if (first && query.trim()) page.send(pick, [first.name]);
  };
  const more = found.size > SHOWN && `And ${found.size - SHOWN} more: type to narrow them down.`;
  return h(
    "div.tt-stack.tt-dial",
    searchBox(page, pick, label, "a card, a column such as cost, or an option", pickFirst),
    h("div.tt-row", [...found].slice(0, SHOWN).map(button)),
    h("p.tt-quiet", { role: "status" }, found.size ? more : "Nothing matches. Try one word."),
  );
}
