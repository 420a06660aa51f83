// The league table, and a fixture against each rival with its exact odds.

import { h } from "../../kit/dom.js";
import { percent } from "../../kit/numbers.js";
import { ink, minus, shirt, tint } from "./art.js";
import { far, near } from "./pitch.js";

function progress({ target, marks, incidents }, club) {
  const along = (points) => `${Math.min(100, (100 * points) / target)}%`;
  return h(
    "span.rt-progress",
    { "aria-hidden": true },
    h("i", { style: { width: along(club.points), background: tint(club.club) } }),
    marks.slice(incidents.length).map((mark) => h("u", { key: mark, style: { left: along(mark) }, title: `The first to ${mark} draws an incident` })),
  );
}

function standings(t) {
  const { view } = t;
  const row = (club) =>
    h(
      "tr",
      { key: club.name, "data-seat": view.clubs.indexOf(club), class: club === view.clubs[near(t)] && "rt-ours" },
      h("th", { scope: "row" }, h("span", shirt(club.club), view.names[view.clubs.indexOf(club)], club.leader && h("span.rt-star", { title: "League leader", role: "img", "aria-label": "league leader" }, "★")), progress(view, club)),
      club.record.map((count) => h("td", count)),
      h("td.rt-points", club.points),
    );
  const heads = [["W", "Won"], ["D", "Drawn"], ["L", "Lost"], ["Pts", "Points"]].map(([short, title]) => h("th", { scope: "col", title }, short));
  return h(
    "table.rt-standings",
    h("thead", h("tr", h("th", { scope: "col" }, `First to ${view.target}`), heads)),
    h("tbody", view.clubs.toSorted((one, other) => other.points - one.points).map(row)),
  );
}

function fixture(t, { seat, odds, points }) {
  const theirs = t.view.clubs[seat];
  const move = !t.ui.scrapping && t.find({ kind: "match", target: seat });
  const chances = odds.map(({ name, p }) => `${name} ${percent(p)}`).join(", ");
  const look = { title: `Show ${theirs.name}’s Line-Up`, onclick: () => t.set({ rival: seat }) };
  return h(
    "div.rt-fixture",
    { key: seat, class: t.view.clubs.length > 2 && seat === far(t) && "rt-shown" },
    move
      ? h("span.tt-button.rt-play", t.move(move, `${move.label}: ${chances}`), move.label)
      : h("button.tt-button", { ...look, style: { color: ink(theirs.club) } }, `v ${theirs.name}`),
    h("span.rt-expect", h("b", points.toFixed(2)), " points", h("small", " expected")),
    h("span.rt-split", { "aria-hidden": true }, odds.map(({ name, p }) => h("i", { class: `rt-${name}`, style: { width: `${100 * p}%` } }))),
    h("span.rt-chances", odds.map(({ name, p, fraction }) => h("span", `${name} `, h("b", p % 1 ? fraction : percent(p))))),
    t.view.clubs.length === 2 && h("small.rt-sum", `Their defence is ${minus(theirs.defence)}`, sum(theirs.working.defence), "."),
  );
}

/** The parts of a total, such as " = 3 Foyle + 1 club bonus". */
export function sum(lines) {
  return lines.map(({ from, n }, at) => [at ? (n < 0 ? " − " : " + ") : ` = ${n < 0 ? "−" : ""}`, h("b", Math.abs(n)), `\u00a0${from}`]);
}

/** The latest incident, and any older one that still bears on the near club's next match. */
function incidents(t) {
  const { held, incidents: drawn, marks, clubs, active } = t.view;
  const line = (lead, face, more) => h("p.rt-incident", more, h("b", `${lead}: ${face.name}. `), face.text);
  if (held) return line(`Coming up for ${clubs[active].name}`, held, { class: "rt-held" });
  if (!drawn.length) return clubs.length === 2 && marks[0] && h("p.rt-incident", h("b", "Incidents. "), `The first club to ${marks[0]} points draws one.`);
  const applies = Object.values(clubs[near(t)].working).some((lines) => lines.some(({ from }) => /incident|this match only/.test(from)));
  const shown = t.notes.incidents.filter((one, at, all) => at === all.length - 1 || (applies && one.seat === near(t)));
  return shown.map((one) => line(`Incident for ${clubs[one.seat].name}`, one, {}));
}

export function league(t) {
  const { view, notes } = t;
  return h("div.rt-league", { class: view.clubs.length > 2 && "rt-busy" }, standings(t), !view.over && notes.fixtures.map((one) => fixture(t, one)), incidents(t));
}
