// A report's findings, most important first. widgets/lab/report.html draws the same for a file.

import { h } from "../kit/dom.js";

function finding(page, one) {
  const label = `Replay a game: ${one.headline}`;
  return h(
    `li.tt-finding.tt-is-${one.level}`,
    h("span.tt-level", one.badge),
    h("p", h("b", one.headline), " ", one.detail, " ", h("span.tt-quiet", `Bots: ${one.bots}.`)),
    one.replay && h("button.tt-button", { "aria-label": label, onclick: () => page.send(one.replay) }, "Replay a game"),
  );
}

export default (page, { findings }) => h("ol.tt-findings", findings.map((one) => finding(page, one)));
