// Lays out the table from widget.py.

import { h, once } from "../kit/dom.js";
import { drawBlocks } from "../kit/blocks.js";
import { drawChart } from "../kit/charts.js";
import { focusFrom } from "../kit/focus.js";
import { numberTable, percent } from "../kit/numbers.js";
import { colourOf, sceneParts } from "./scene.js";
import { followMoves, pointToMoves, showMoves } from "./sight.js";

function charts(page, all) {
  const at = Math.min(page.ui.chart ?? 0, all.length - 1);
  const pick = (chart, n) =>
    h("button.tt-pill", { "aria-pressed": n === at, onclick: () => page.set({ chart: n }) }, chart.title);
  return h("div.tt-box.tt-live", { class: all.length > 1 && "tt-several" }, all.length > 1 && h("div.tt-pills", all.map(pick)), drawChart(page, all[at]));
}

function hint({ job, moves }) {
  if (!moves) return h("p.tt-note", job.running ? `Thinking… ${percent(job.share)}` : "No hint.");
  const { unit, exact } = moves[0];
  const amount = (number) => (unit ? number.toFixed(2) : percent(number));
  const line = ({ label, chance, margin }) =>
    h("li", label, h("b", ` ${amount(chance)}`), margin >= 0.001 && h("small", `\u00a0±\u00a0${amount(margin)}`));
  const close = moves.some((move) => move.chance > moves[0].chance + 0.005);
  const caveat = close && h("small", "These are too close to call, so the surest comes first.");
  const chance = exact ? "Hint: your exact chance, with best play and a draw as half, after…" : "Hint: your estimated chance of winning after…";
  const title = unit ? `Hint: your ${exact ? "exact" : "estimated"} mean ${unit} after…` : chance;
  return h("div.tt-hint", { role: "status" }, h("b", title), h("ol", moves.map(line)), caveat);
}

function story(page, { scene, earlier }) {
  const { logged, fresh } = scene;
  const log = [...earlier.lines, ...scene.log];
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
  return h("div.tt-box.tt-log", h("header", h("b", "What happened"), drawBlocks(page, [earlier.button])), list);
}

function handOver(page, { name, take_over: takeOver, passes }) {
  const button = (label, action, primary) => {
    const onclick = (event) => event.detail < 2 && page.send(action);
    return h("button.tt-button", { key: label, class: [primary && "tt-primary", !page.waiting && "tt-move"], onclick }, label);
  };
  if (passes.length) {
    return h(
      "div.tt-banner.tt-in-the-open",
      { key: "in the open" },
      h("p", "No hand is on show. Take the device only to look at your cards."),
      h("div.tt-actions", passes.map(({ label, action }, at) => button(label, action, at === 0)), button(`I am ${name}`, takeOver)),
    );
  }
  return h(
    "div.tt-banner.tt-hand-over",
    { key: "hand-over" },
    h("h3", `Pass the device to ${name}`),
    h("p", "Everyone else, look away."),
    button(`I am ${name}`, takeOver, true),
  );
}

function result(page, { title, text, buttons, breakdown }) {
  return h(
    "div.tt-banner.tt-result",
    { key: "result", role: "status" },
    h("h3", title),
    h("p", text),
    h("div.tt-actions", drawBlocks(page, buttons)),
    breakdown.length > 0 && numberTable(breakdown),
  );
}

/** Scrolls to what is new: another game, the end, or the next move. Never before a person has acted. */
function follow(page, table) {
  return (el) => {
    const { sitting, scene, hand_over: handOver, result, setup, panel } = table;
    const [was, now] = [page.ui.followed, { sitting, over: Boolean(result), place: `${scene.stamp} ${scene.view.seat} ${Boolean(handOver)} ${Boolean(table.tip)}` }];
    page.ui.followed = now;
    if (was && page.ui.engaged) {
      if (was.sitting !== sitting && !panel) (page.inLab || el.getBoundingClientRect().top < 0) && el.scrollIntoView({ block: "start" });
      else if (now.over && !was.over) el.querySelector(".tt-result").scrollIntoView({ block: "nearest" });
      else if (was.place !== now.place && !setup) followMoves(el);
    }
    pointToMoves(el);
  };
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
    h("p.tt-headline", { class: table.yours && "tt-yours", role: "status" }, h("span", table.headline, drawBlocks(page, [table.clock]))),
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
  const parts = sceneParts(page, table.scene, { people: table.people, hinted, previews: true, ownRoll: table.own_roll, scoreLine: table.score_line, tip: table.tip });
  const buttons = [parts.buttons, drawBlocks(page, table.shortcuts)].flat();
  return h(
    "div.tt-play",
    { key: "play" },
    h(
      "div.tt-scene.tt-box",
      parts.ticker,
      table.result && result(page, table.result),
      table.hand_over && handOver(page, table.hand_over),
      parts.board,
      !table.hand_over && parts.hand,
      buttons.length > 0 && h("div.tt-actions", { key: "actions" }, buttons),
      parts.preview,
      h("div.tt-pointer", { key: "pointer" }, h("button.tt-button.tt-primary", { tabindex: -1, onclick: ({ target }) => showMoves(target.closest(".tt-game")) }, "Your move")),
    ),
    h(
      "div.tt-side",
      charts(page, table.charts),
      !table.result && h("div.tt-box.tt-focus", table.hint && hint(table.hint), parts.odds),
      story(page, table),
    ),
  );
}

function setup(page, blocks) {
  const hook = once((el) => el.scrollIntoView({ block: "nearest" }));
  return h("div.tt-box.tt-stack.tt-setup", { key: "setup", "data-next": "", hook }, drawBlocks(page, blocks));
}

function engaging(page) {
  const engage = () => (page.ui.engaged = true);
  return { onpointerdown: engage, onkeyup: engage, onchange: engage };
}

export default function draw(page, table) {
  const { game, stamp } = table.scene;
  return h(
    "div.tt-game.tt-fitted",
    { class: `tt-${game}`, "data-stamp": stamp, "data-next": ".tt-move, .tt-result button", hook: follow(page, table), ...engaging(page) },
    h("div.tt-above", top(page, table), welcome(page, table), drawBlocks(page, table.company), table.setup && setup(page, table.setup), play(page, table)),
    tabs(page, table),
  );
}
