// Lays out the table from panel.py.

import { h, once } from "../kit/dom.js";
import { drawBlocks } from "../kit/blocks.js";
import { drawChart } from "../kit/charts.js";
import { focusFrom } from "../kit/focus.js";
import { numberTable, percent } from "../kit/numbers.js";
import { account, announcements } from "./account.js";
import { colourOf, sceneParts } from "./scene.js";
import { followMoves, pointToMoves, showMoves } from "./sight.js";

const NARROW = 860; // px

function charts(page, { titles, at, chart, pick, numbers }) {
  const pill = (title, n) => h("button.tt-pill", { "aria-pressed": n === at, onclick: () => page.send(pick, [n]) }, title);
  const several = titles.length > 1;
  return h("div.tt-box.tt-live", { class: several && "tt-several" }, several && h("div.tt-pills", titles.map(pill)), drawChart(page, chart, numbers));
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
  const line = ({ id, seat, text }) => h("li", { key: id, style: { "--who": colourOf(scene, seat) } }, text);
  const list = h("ol", { tabindex: 0, "aria-label": "The whole game, newest first" }, [...earlier.lines, ...scene.log].map(line).reverse());
  return h("details.tt-box.tt-log", { key: "log" }, h("summary", "The whole game"), list, drawBlocks(page, [earlier.button]));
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
    { key: "result" },
    h("h3", title),
    h("p", text),
    h("div.tt-actions", drawBlocks(page, buttons)),
    breakdown.length > 0 && numberTable(breakdown),
  );
}

function showResult(game) {
  const result = game.querySelector(".tt-result");
  result.scrollIntoView({ block: "nearest" });
  if (game.querySelector(".tt-menu > summary:focus")) result.querySelector("button")?.focus({ preventScroll: true });
}

/** Scrolls to what is new: another game, the end, or the next move. Never before a person has acted. */
function follow(page, table) {
  return (el) => {
    const { sitting, scene, hand_over: handOver, result, setup, panel } = table;
    const [was, now] = [page.ui.followed, { sitting, over: Boolean(result), place: `${scene.stamp} ${scene.view.seat} ${Boolean(handOver)} ${Boolean(table.tip)}` }];
    page.ui.followed = now;
    if (was && page.ui.engaged) {
      if (was.sitting !== sitting && !panel) (page.inLab || el.getBoundingClientRect().top < 0) && el.scrollIntoView({ block: "start" });
      else if (now.over && !was.over) showResult(el);
      else if (was.place !== now.place && !setup && !panel) followMoves(el);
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

function menu(page, blocks) {
  const shut = ({ currentTarget: el }) => {
    el.open = false;
    el.firstChild.focus({ preventScroll: true });
  };
  const onclick = (event) => event.target.closest("button:not([data-asks])") && shut(event);
  const onchange = (event) => event.target.type === "file" && shut(event);
  const onkeydown = (event) => event.key === "Escape" && shut(event);
  return h("details.tt-menu", { key: "menu", onclick, onchange, onkeydown }, h("summary.tt-button", "Menu"), h("div.tt-box.tt-stack", drawBlocks(page, blocks)));
}

addEventListener("pointerdown", ({ target }) => {
  for (const open of document.querySelectorAll(".tt-menu[open]")) open.open = open.contains(target);
});

function top(page, table, narrow) {
  const [first, ...rarer] = table.menu;
  return [
    narrow && h("h2.tt-title", { key: "title" }, table.title),
    h(
      "div.tt-top",
      { key: "top" },
      !narrow && h("h2.tt-title", table.title),
      h("p.tt-headline", { class: table.yours && "tt-yours" }, h("span", table.headline, drawBlocks(page, [table.clock]))),
      h("div.tt-tools", drawBlocks(page, [!narrow && first, ...table.tools]), menu(page, narrow ? table.menu : rarer)),
    ),
  ];
}

function welcome(page, { scene, welcome: { goal, buttons } }) {
  const { seat, names } = scene.view;
  const you = seat !== null && h("b", { style: { color: `var(--tt-ink-${scene.colours[seat]})` } }, `You are ${names[seat]}. `);
  return h("div.tt-welcome", { key: "welcome" }, h("p", you, goal), drawBlocks(page, buttons));
}

/** A row of cards with no move in it has nothing else that a keyboard could scroll it by. */
function letKeysScroll(hand) {
  for (const row of hand.querySelectorAll(".tt-cards")) {
    if (row.querySelector(".tt-move")) row.removeAttribute("tabindex");
    else row.tabIndex = 0;
  }
}

function play(page, table, narrow) {
  const hinted = table.hint?.moves?.map((move) => move.key);
  const parts = sceneParts(page, table.scene, { people: table.people, hinted, previews: true, narrow: narrow && !table.hand_over && !table.result });
  const buttons = [parts.buttons, drawBlocks(page, table.shortcuts)].flat();
  const [since, advice] = [account(page, table), table.hint && hint(table.hint)];
  return h(
    "div.tt-play",
    { key: "play" },
    h(
      "div.tt-scene.tt-box",
      h("div.tt-ticker", narrow ? [h("p.tt-score-line", table.score_line), since] : parts.told, table.tip && h("p.tt-note.tt-tip", { key: "tip" }, table.tip)),
      table.result && result(page, table.result),
      table.hand_over && handOver(page, table.hand_over),
      parts.board,
      !table.hand_over && parts.hand,
      h(
        "div.tt-dock",
        { key: "dock" },
        h("button.tt-button.tt-primary.tt-pointer", { tabindex: -1, onclick: ({ target }) => showMoves(target.closest(".tt-game")) }, "Your move"),
        narrow && advice,
        parts.docked.length > 0 && h("div.tt-hand", { key: "docked", hook: letKeysScroll }, parts.docked),
        buttons.length > 0 && h("div.tt-actions", { key: "actions" }, buttons),
      ),
      parts.standIns,
      parts.preview,
      parts.flights,
    ),
    h(
      "div.tt-side",
      !narrow && h("div.tt-box", { key: "since" }, since),
      !table.result && h("div.tt-box.tt-focus", { key: "focus" }, !narrow && advice, parts.odds),
      table.charts && charts(page, table.charts),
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

const isNarrow = ({ root }) => root.clientWidth > 0 && root.clientWidth <= NARROW;

export default function draw(page, table) {
  const { game, stamp } = table.scene;
  const narrow = (page.ui.narrow = isNarrow(page));
  page.ui.resizing ??= new ResizeObserver(() => isNarrow(page) !== page.ui.narrow && requestAnimationFrame(page.redraw));
  page.ui.resizing.observe(page.root);
  return h(
    "div.tt-game.tt-fitted",
    { class: [`tt-${game}`, narrow && "tt-narrow"], "data-stamp": stamp, "data-next": ".tt-move, .tt-result button", hook: follow(page, table), ...engaging(page) },
    h("div.tt-above", top(page, table, narrow), welcome(page, table), drawBlocks(page, table.company), table.setup && setup(page, table.setup), play(page, table, narrow)),
    tabs(page, table),
    announcements(page, table),
  );
}
