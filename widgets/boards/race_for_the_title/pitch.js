// The ground: one Line-Up as cards in the near half, and a rival's as shirts in front of their goal.

import { h } from "../../kit/dom.js";
import { badge, minus, tint } from "./art.js";
import { footballCard, inTeamOrder, spoken, token } from "./cards.js";

// By the home team's result.
const AT_HOME = { win: "Home win! +3", draw: "A draw: +1", loss: "Beaten at home" };
const AWAY = { win: "Beaten away", draw: "An away draw: +1", loss: "Away win! +3" };
const LINES = "M62 6H538L596 232H4zM33 119H567M190 6l-6 54h232l-6-54M252 6l-1 20h98l-1-20M258 60q42 22 84 0M222 119a78 29 0 1 0 156 0 78 27 0 1 0-156 0";

/** The seat whose Line-Up is in the near half. */
export const near = ({ seat, view }) => seat ?? view.active;

/** The seat in the far half: the one asked for, or else the one whose match is of most interest. */
export function far(t) {
  const { view, notes } = t;
  const last = t.log.findLast((entry) => entry.kind === "match");
  const pointedAt = [t.focus, t.lastFocus].find((move) => move?.kind === "match");
  if (t.focus && t.focus === pointedAt) return pointedAt.target;
  if (t.ui.rival !== undefined) return t.ui.rival;
  if (view.active !== near(t)) return view.active;
  if (view.played && last && last.away !== near(t)) return last.away;
  return pointedAt?.target ?? notes.fixtures.toSorted((one, other) => other.points - one.points)[0].seat;
}

export function ground(boards, ...players) {
  return h(
    "div.rt-ground",
    h("div.rt-crowd"),
    h("div.rt-hoardings", boards),
    h("div.rt-grass", h("svg.rt-lines", { viewBox: "0 0 600 236", preserveAspectRatio: "none", "aria-hidden": true }, h("path", { d: LINES })), players),
  );
}

function lineUpCard(t, face, at, club) {
  const kind = t.ui.scrapping ? "no-match" : { match: "action", scrap: "scrap" }[t.view.phase];
  const move = t.find({ kind, card: face.name });
  const foot = move && (kind === "action" ? "Use" : "Scrap");
  const key = `${face.name} ${club.line_up.filter((other, before) => other.name === face.name && before < at).length}`;
  return footballCard(face, { key, club: club.club, foot }, t.move(move, move && `${move.label}. ${spoken(face)}`));
}

function scoreboard(t, ours, theirs) {
  const { view } = t;
  const last = t.log.findLast((entry) => entry.kind === "match");
  const side = (club, ...more) => h("span.rt-side", { style: { background: tint(club.club) } }, club.name, more);
  if (last && view.played) {
    const [home, away] = last.totals.map((total, at) => minus(total + last.dice[at]));
    return h("div.rt-scoreboard", side(view.clubs[last.seat]), h("b", `${home} – ${away}`), side(view.clubs[last.away]));
  }
  const [home, away] = view.active === near(t) ? [ours, theirs] : [view.clubs[view.active], ours];
  return h("div.rt-scoreboard", side(home, " attack"), h("b", badge("attack", home.attack), "v", badge("defence", away.defence)), side(away, " defence"));
}

function shout(t) {
  const played = t.fresh.findLast((entry) => entry.kind === "match" && [entry.seat, entry.away].includes(t.seat));
  if (!played) return undefined;
  const [words, won] = played.seat === t.seat ? [AT_HOME, "win"] : [AWAY, "loss"];
  return h("b.rt-shout", { key: played.id, class: played.result === won && "rt-win", "aria-hidden": true }, words[played.result]);
}

export function pitch(t) {
  const [ours, theirs] = [near(t), far(t)].map((seat) => t.view.clubs[seat]);
  const { stadium, formation } = ours;
  const boards = [
    h("span", stadium?.name ?? "No stadium", h("small", "gate"), badge("money", ours.gate)),
    h("span", formation?.name ?? "No formation", formation && [badge("attack", formation.attack), badge("defence", formation.defence)]),
  ];
  const rivals = inTeamOrder(theirs.line_up).map((face, at) => token(face, theirs.club, `${theirs.name} ${at} ${face.name}`));
  const cards = inTeamOrder(ours.line_up).map((face) => lineUpCard(t, face, ours.line_up.indexOf(face), ours));
  const named = { role: "group", "aria-label": `${ours.name}’s Line-Up` };
  return ground(
    boards,
    h("div.rt-far", { role: "group", "aria-label": `${theirs.name}’s Line-Up` }, rivals),
    scoreboard(t, ours, theirs),
    t.narrow ? h("div.rt-far", inTeamOrder(ours.line_up).map((face, at) => token(face, ours.club, at))) : h("div.rt-near", named, cards),
    t.narrow && t.atHand(h("div.tt-cards", named, cards)),
    shout(t),
  );
}
