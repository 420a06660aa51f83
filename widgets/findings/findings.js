// A report's findings, most important first. widgets/lab/report.html.j2 draws the same for a file.

import { h } from "../kit/dom.js";

/**
 * @typedef {object} Finding
 * @property {string} level
 * @property {string} badge
 * @property {string} headline
 * @property {string} detail
 * @property {string} bots
 * @property {string} advice
 * @property {{ label: string, action: string }[]} buttons
 */

/**
 * @param {import("../kit/types.js").Page} page
 * @param {Finding} one
 */
function finding(page, one) {
  const buttons = one.buttons.map(({ label, action }) =>
    h(
      "button.tt-button",
      { "aria-label": `${label}: ${one.headline}`, onclick: () => page.send(action) },
      label,
    ),
  );
  return h(
    `li.tt-finding.tt-is-${one.level}`,
    h("span.tt-level", one.badge),
    h(
      "p",
      h("b", one.headline),
      " ",
      one.detail,
      " ",
      h("span.tt-quiet", `Bots: ${one.bots}.`),
      one.advice !== "" && h("span.tt-advice", { role: "status" }, one.advice),
    ),
    buttons.length > 0 && h("div.tt-finding-tools", buttons),
  );
}

/**
 * @param {import("../kit/types.js").Page} page
 * @param {{ findings: Finding[] }} list
 */
export default function draw(page, { findings }) {
  return h(
    "ol.tt-findings",
    findings.map((one) => finding(page, one)),
  );
}
