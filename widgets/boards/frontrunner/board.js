import { h, merge } from "../../kit/dom.js";
import { plural } from "../../kit/numbers.js";
import { card, die as plainDie, pile } from "../../kit/pieces.js";

const ZONES = { blue: "var(--tt-seat-0)", swing: "#6b7486", red: "var(--tt-seat-1)" };

const party = (side) => `var(--tt-seat-${side})`;
const holder = (marker) => (marker >= 0 ? 0 : 1);
// The Democrat's half is on the left. Markers run from 9 there to -10 on the right.
const along = (marker) => `${(9.5 - marker) * 5}%`;

export function die(face) {
  const [pips, side] = [((face - 1) % 3) + 1, face > 3 ? 1 : 0];
  return plainDie(pips, { tint: party(side), label: `a ${side ? "red" : "blue"} ${pips}` });
}

/** Where the move in focus could put a state's marker. */
function landings(t, at) {
  return [...new Set((t.focus?.lands ?? []).map((land) => land[at]).filter((marker) => marker !== undefined))];
}

function race(t) {
  const { scores, parties, to_win: toWin, running_mates: mates } = t.view;
  const side = (at) =>
    h(
      "div.fr-party",
      { "data-seat": at, style: { color: `var(--tt-ink-${at})` } },
      h("b", String(scores[at])),
      h("span", parties[at], t.seat !== null && t.seat % 2 === at && " (you)", mates[at] && h("small", { title: mates[at].text }, `with ${mates[at].name}`)),
    );
  const share = `${(100 * scores[0]) / (scores[0] + scores[1])}%`;
  return h(
    "div.fr-race",
    side(0),
    h("div.fr-bar", { role: "img", "aria-label": `${scores[0]} votes to ${scores[1]}` }, h("i", { style: { width: share } }), h("span", `${toWin} to win`)),
    side(1),
  );
}

function track(t, state, at) {
  const move = t.find({ kind: "campaign", target: at });
  const flip = move?.odds[0];
  const ghosts = landings(t, at);
  const where = `${state.name}, ${state.votes} votes, on ${t.view.parties[state.holder]} ${state.square}`;
  const own = { key: state.code, title: where, class: ghosts.length > 0 && "fr-touched", style: { "--zone": ZONES[state.zone] } };
  return h(
    "div.fr-track",
    merge(own, move ? t.move(move, `Campaign in ${where}. Chance of flipping it: ${flip.fraction}`) : { role: "img", "aria-label": where }),
    h("span.fr-code", state.code),
    h(
      "span.fr-squares",
      h("i.fr-start", { style: { left: along(state.start) } }),
      ghosts.map((marker) => h("i.fr-ghost", { key: marker, style: { left: along(marker), "--party": party(holder(marker)) } })),
      h("b.fr-marker", { class: `fr-held-${state.holder}`, style: { left: along(state.marker), "--party": party(state.holder) } }, String(state.votes)),
    ),
    h("span.fr-chance", { class: flip?.p > 0 && "fr-possible" }, flip && state.holder !== t.seat % 2 && (flip.p === 1 ? "sure" : flip.fraction)),
  );
}

function tileMap(t) {
  const { tiles } = t.notes;
  const size = (key) => 20 * (Math.max(...tiles.map((tile) => tile[key])) + 1);
  const tile = (place) => {
    const at = t.view.states.findIndex((state) => state.code === place.code);
    const side = at < 0 ? place.holder : t.view.states[at].holder;
    const classes = [at < 0 && "fr-safe", landings(t, at).length > 0 && "fr-touched"];
    return h(
      "g.fr-tile",
      { key: place.code, class: classes, transform: `translate(${20 * place.column} ${20 * place.row})`, style: { "--party": party(side) } },
      h("title", `${place.name}: ${place.votes} votes, ${at < 0 ? "safe for" : "held by"} the ${t.view.parties[side]}`),
      h("rect", { x: 1, y: 1, width: 18, height: 18, rx: side ? 1.5 : 9 }),
      h("text", { x: 10, y: 13 }, place.code),
    );
  };
  const label = "A map of who holds each state. Round tiles are blue, square ones red, and pale ones are safe.";
  return h("svg.fr-map", { viewBox: `0 0 ${size("column")} ${size("row")}`, role: "img", "aria-label": label }, tiles.map(tile));
}

function news(t) {
  const { played, draw_pile: left, events_in_pile: events, above_convention: above, turns_left: turns } = t.view;
  const last = played.at(-1);
  const tint = last?.kind === "event" ? "#8a5a00" : undefined;
  return h(
    "div.fr-news",
    last ? card(last, { small: true, tint, key: played.length }) : h("div.fr-slot", "Last card played"),
    h(
      "div.fr-pile",
      pile(left, `${plural(events, "event")} inside`),
      above >= 0 && h("span", `Convention in ${plural(above + 1, "card")}`),
      !t.view.over && h("b", turns === 1 ? "Last turn" : `${turns} turns left`),
    ),
  );
}

export function board(t) {
  const tracks = t.view.states.map((state, at) => track(t, state, at));
  return h(
    "div.fr-board",
    race(t),
    h("div.fr-tracks", { style: { "--rows": Math.ceil(tracks.length / 2) } }, tracks),
    h("div.fr-aside", tileMap(t), news(t)),
  );
}

/** A card's picture: the map, with the states that it touches picked out. */
function art(t, face) {
  const touched = new Set((t.notes.touches[face.name] ?? []).map((at) => t.view.states[at].code));
  if (touched.size === 0) {
    const plane = "M6 24l16-3 9-15h5l-4 14 13-2 4-6h4l-2 9 2 9h-4l-4-5-13 1 5 13h-5l-10-12z";
    return h("svg.fr-art", { viewBox: "0 0 60 44", "aria-hidden": true }, h("path.fr-on", { d: plane }));
  }
  const dot = ({ code, row, column }) =>
    h("rect", { x: 2 + 5.2 * column, y: 1 + 5.3 * row, width: 4.4, height: 4.4, rx: 1, class: touched.has(code) && "fr-on" });
  return h("svg.fr-art", { viewBox: "0 0 60 44", "aria-hidden": true }, t.notes.tiles.map(dot));
}

export function hand(t) {
  const { hand: held, offer, phase, running_mates: mates } = t.view;
  const mate = (face, side) => h("p.fr-mate", { style: { "--party": party(side) } }, h("b", face.name), ` ${face.text}`);
  const seen = {};
  const cards = (offer.length ? offer : held).map((face) => {
    const move = t.find({ card: face.name });
    const foot = move?.kind === "discard" ? "✕ Discard" : move?.gain;
    const key = `${face.name} ${(seen[face.name] = (seen[face.name] ?? 0) + 1)}`;
    const look = { key, foot, tint: party(t.seat % 2), art: art(t, face), kind: face.kind.replace("-", " ") };
    return card(face, look, t.move(move, move && `${move.label}. ${face.text}`));
  });
  return [
    cards.length > 0 && t.atHand(h("div.tt-cards", { class: phase === "discard" && "fr-discarding" }, cards)),
    mates.length > 0 && h("div.fr-mates", mates.map(mate)),
  ];
}

export function printed(face, notes) {
  const t = { notes, view: { states: notes.states } };
  return card(face, { art: art(t, face), kind: face.kind.replace("-", " "), foot: face.party });
}
