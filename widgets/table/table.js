// Lays out the table from widget.py.

import { h } from "../kit/dom.js";
import { drawBlocks } from "../kit/blocks.js";
import { drawChart } from "../kit/charts.js";
import { percent } from "../kit/numbers.js";
import { keepFocus, sceneParts } from "./scene.js";

function charts(page, all) {
  const at = Math.min(page.ui.chart ?? 0, all.length - 1);
  const pick = (chart, n) =>
    h("button.tt-pill", { "aria-pressed": n === at, onclick: () => page.set({ chart: n }) }, chart.title);
  return h("div.tt-box.tt-live", { class: all.length > 1 && "tt-several" }, all.length > 1 && h("div.tt-pills", all.map(pick)), drawChart(page, all[at]));
}

function hint({ job, moves }) {
  if (!moves) return h("p.tt-note", job.running ? `Thinking… ${percent(job.share)}` : "No hint.");
  const line = ({ label, chance, margin }) =>
    h("li", label, h("b", ` ${percent(chance)}`), margin >= 0.001 && h("small", ` ± ${percent(margin)}`));
  const close = moves.some((move) => move.chance > moves[0].chance + 0.005);
  const caveat = close && h("small", "These are too close to call, so the surest comes first.");
  return h("div.tt-hint", { role: "status" }, h("b", "Hint: your estimated chance of winning after…"), h("ol", moves.map(line)), caveat);
}

function story({ log, logged, fresh }) {
  const lines = log.map((entry, at) =>
    h(
      "li",
      {
        key: logged - log.length + at,
        class: at >= log.length - fresh && "tt-fresh",
        style: { "--who": entry.seat < 0 ? "var(--tt-gold)" : `var(--tt-seat-${entry.seat})` },
      },
      entry.text,
    ),
  );
  const list = h("ol", { tabindex: 0, "aria-label": "What happened, newest first" }, lines.reverse());
  return h("div.tt-box.tt-log", h("b", "What happened"), list);
}

function handOver(page, table) {
  const { names, to_move: seat } = table.scene.view;
  const onclick = (event) => {
    page.ui.byKeyboard = event.detail === 0;
    if (event.detail < 2) page.send(table.take_over);
  };
  return h(
    "div.tt-banner.tt-hand-over",
    { key: "hand-over" },
    h("h3", `Pass the device to ${names[seat]}`),
    h("p", "Everyone else, look away."),
    h("button.tt-button.tt-primary", { class: !page.waiting && "tt-move", onclick }, `I am ${names[seat]}`),
  );
}

function result(page, { title, text, buttons }) {
  return h("div.tt-banner.tt-result", { key: "result", role: "status" }, h("h3", title), h("p", text), h("div.tt-actions", drawBlocks(page, buttons)));
}

function tabs(page, table) {
  const tab = (name) =>
    h("button.tt-pill", { "aria-expanded": name === table.tab, onclick: () => page.send(table.open_tab, [name]) }, name);
  const reveal = (el) => (el.ttShown ??= el.parentNode.scrollIntoView({ block: "start", behavior: "smooth" }) ?? true);
  return h(
    "div.tt-tabs",
    { key: "tabs" },
    h("div.tt-pills", table.tabs.map(tab)),
    table.panel && h("div.tt-box.tt-stack.tt-panel", { key: table.tab, hook: reveal }, drawBlocks(page, table.panel)),
  );
}

export default function draw(page, table) {
  const hinted = table.hint?.moves?.map((move) => move.key);
  const parts = sceneParts(page, table.scene, { people: table.people, hinted });
  const buttons = [parts.buttons, drawBlocks(page, [table.skip])].flat();
  const { seat, names } = table.scene.view;
  return h(
    "div.tt-game",
    { class: `tt-${table.scene.game}`, "data-stamp": table.scene.stamp, hook: (el) => keepFocus(page, el) },
    h(
      "div.tt-top",
      { key: "top" },
      h("h2", table.title),
      h("p.tt-headline", { class: table.yours && "tt-yours", role: "status" }, table.headline),
      h("div.tt-tools", drawBlocks(page, table.tools)),
    ),
    h(
      "div.tt-welcome",
      { key: "welcome" },
      h("p", seat !== null && h("b", { style: { color: `var(--tt-ink-${seat})` } }, `You are ${names[seat]}. `), table.welcome.goal),
      drawBlocks(page, table.welcome.buttons),
    ),
    table.setup && h("div.tt-box.tt-stack.tt-setup", { key: "setup" }, drawBlocks(page, table.setup)),
    h(
      "div.tt-play",
      { key: "play" },
      h(
        "div.tt-scene.tt-box",
        table.result && result(page, table.result),
        table.take_over && handOver(page, table),
        table.tip && h("p.tt-note.tt-tip", { key: "tip" }, table.tip),
        parts.ticker,
        parts.board,
        !table.take_over && parts.hand,
        buttons.length > 0 && h("div.tt-actions", { key: "actions" }, buttons),
      ),
      h(
        "div.tt-side",
        charts(page, table.charts),
        !table.result && h("div.tt-box.tt-focus", table.hint && hint(table.hint), parts.odds),
        story(table.scene),
      ),
    ),
    tabs(page, table),
  );
}
