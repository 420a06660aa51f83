// What has happened since the last move of whoever is looking: to read, and to be read out.

import { drawBlocks } from "../kit/blocks.js";
import { h } from "../kit/dom.js";
import { colourOf, dieOf } from "./scene.js";

/** @import { Page } from "../kit/types.js" */
/** @import { LogEntry } from "./types.js" */

/**
 * @param {Page} page
 * @param {any} table From panel.py.
 */
export function account(page, { scene, account: { title, since, replay } }) {
  /** @type {LogEntry[]} */
  const entries = scene.log.filter((/** @type {LogEntry} */ entry) => entry.step >= since);
  const lines = entries.map(({ id, seat, dice = [], text }, at) =>
    h(
      "li",
      {
        key: id,
        class: at >= entries.length - scene.fresh && "tt-fresh",
        style: { "--who": colourOf(scene, seat) },
      },
      dice.length > 0 && h("span.tt-landing", dice.map(dieOf(page, scene))),
      `${text} `,
    ),
  );
  // The newest line is the one that a decision answers, so it is the one that must show.
  const hook = (/** @type {HTMLElement} */ el) => {
    if (el.dataset.last !== entries.at(-1)?.id) el.scrollTop = el.scrollHeight;
    el.dataset.last = entries.at(-1)?.id;
  };
  return h(
    "section.tt-account",
    { key: "account", "aria-label": title },
    h("header", h("b", title), drawBlocks(page, [replay])),
    h("ol", { tabindex: 0, "aria-label": title, hook }, lines),
  );
}

/**
 * A screen reader says each line as it is added, so a line keeps its key and is never changed.
 * @param {Page} page
 * @param {any} table
 */
export function announcements(page, { scene, sitting, headline, calls, replaying }) {
  const { heard } = page.ui;
  if (!replaying || !heard) {
    const step = scene.log.at(-1)?.step ?? 0;
    // Another game starts with its last move, and another pair of eyes with what is new.
    let from = heard?.sitting === sitting ? Math.min(heard.from, step + 1) : step;
    if (heard?.sitting === sitting && heard.seat !== scene.view.seat) from = heard.step + 1;
    const lines = scene.log
      .filter((/** @type {LogEntry} */ entry) => entry.step >= from)
      .map((/** @type {LogEntry} */ { id, text }) => h("p", { key: `${sitting} ${id}` }, text));
    const call = calls && h("p", { key: `${scene.stamp} ${headline}` }, calls);
    page.ui.heard = { sitting, seat: scene.view.seat, from, step, nodes: [lines, call] };
  }
  const attrs = {
    key: "said",
    role: "log",
    "aria-relevant": "additions",
    "aria-label": "The game",
  };
  return h("div.tt-unseen.tt-said", attrs, page.ui.heard.nodes);
}
