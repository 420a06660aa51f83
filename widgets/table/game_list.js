// Draws the list from game_list.py.

import { drawBlocks } from "../kit/blocks.js";
import { h } from "../kit/dom.js";

/** @import { Blocks, Page } from "../kit/types.js" */
/** @typedef {{ name: string, at: number, title: string, text: string, open: boolean, buttons: Blocks }} Game */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Page} page
 * @param {{ games: Game[] }} list
 */
export default function draw(page, { games }) {
  /** @param {Game} game */
  const row = ({ name, at, title, text, open, buttons }) =>
    h(
      "li.tt-kept",
      { key: name, "aria-current": open },
      h(
        "p",
        h("b", title),
        ` · ${open ? "on the table" : WHEN.format(1000 * at)}`,
        h("small", text),
      ),
      h("div.tt-row", drawBlocks(page, buttons)),
    );
  return h("ul.tt-kept-games", games.map(row));
}
