// Lays out the table from widget.py.

import { h, once } from "../kit/dom.js";
import { drawBlocks } from "../kit/blocks.js";
import { drawChart } from "../kit/charts.js";
import { focusFrom } from "../kit/focus.js";
import { percent } from "../kit/numbers.js";
import { colourOf, sceneParts } from "./scene.js";

function charts(page, all) {
  const at = Math.min(page.ui.chart ?? 0, all.length - 1);
  const pick = (chart, n) =>
    h("button.tt-pill", { "aria-pressed": n === at, onclick: () => page.set({ chart: n }) }, chart.title);
  return h("div.tt-box.tt-live", { class: all.length > 1 && "tt-several" }, all.length > 1 && h("div.tt-pills", all.map(pick)), drawChart(page, all[at]));
}

function hint({ job, moves }) {
  if (!moves) return h("p.tt-note", job.running ? `Thinking… ${percent(job.share)}` : "No hint.");
  const line = ({ label, chance, margin }) =>
    h("li", label, h("b", ` ${percent(chance)}`), margin >= 0.001 && h("small", `\u00a0±\u00a0${percent(margin)}`));
  const close = moves.some((move) => move.chance > moves[0].chance + 0.005);
  const caveat = close && h("small", "These are too close to call, so the surest comes first.");
  return h("div.tt-hint", { role: "status" }, h("b", "Hint: your estimated chance of winning after…"), h("ol", moves.map(line)), caveat);
}

function story(scene) {
  const { log, logged, fresh } = scene;
  const lines = log.map((entry, at) =>
    h(
      "li",
      {
        key: logged - log.length + at,
        class: at >= log.length - fresh && "tt-fresh",
        style: { "--who": colourOf(scene, entry.seat) },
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
    h("button.tt-tab", { "aria-expanded": name === table.tab, onclick: () => page.send(table.open_tab, [name]) }, name);
  const hook = once((el) => {
    el.parentNode.scrollIntoView({ block: "start", behavior: "smooth" });
    focusFrom(el);
  });
  return h(
    "div.tt-below",
    { key: "tabs" },
    h("div.tt-tabs", table.tabs.map(tab)),
    table.panel && h("div.tt-box.tt-stack.tt-panel", { key: table.tab, "data-next": "", hook }, drawBlocks(page, table.panel)),
  );
}

function top(page, table) {
  return h(
    "div.tt-top",
    { key: "top" },
    h("h2", table.title),
    h("p.tt-headline", { class: table.yours && "tt-yours", role: "status" }, table.headline),
    h("div.tt-tools", drawBlocks(page, table.tools)),
  );
}

function welcome(page, { scene, welcome: { goal, buttons } }) {
  const { seat, names } = scene.view;
  const you = seat !== null && h("b", { style: { color: `var(--tt-ink-${scene.colours[seat]})` } }, `You are ${names[seat]}. `);
  return h("div.tt-welcome", { key: "welcome" }, h("p", you, goal), drawBlocks(page, buttons));
}

function play(page, table) {
  const hinted = table.hint?.moves?.map((move) => move.key);
  const parts = sceneParts(page, table.scene, { people: table.people, hinted });
  const buttons = [parts.buttons, drawBlocks(page, [table.skip])].flat();
  return h(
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
  );
}

function setup(page, blocks) {
  const hook = once((el) => el.scrollIntoView({ block: "nearest" }));
  return h("div.tt-box.tt-stack.tt-setup", { key: "setup", "data-next": "", hook }, drawBlocks(page, blocks));
}

export default function draw(page, table) {
  const { game, stamp } = table.scene;
  return h(
    "div.tt-game.tt-fitted",
    { class: `tt-${game}`, "data-stamp": stamp, "data-next": ".tt-move, .tt-result button" },
    h("div.tt-above", top(page, table), welcome(page, table), table.setup && setup(page, table.setup), play(page, table)),
    tabs(page, table),
  );
}
