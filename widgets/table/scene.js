// Draws a scene from scene.py with its game's board module.
//
// A board module exports `board(t)`, and may export `hand(t)` and `die(face)`. `t` has:
//   view, notes, seat     what the seat on screen may know; seat is null for a spectator
//   colours               each seat's colour, as a number for `--tt-seat-N`
//   people                the seats where people sit
//   moves                 the moves on offer: key, kind, label, card, target, data, odds and more
//   find(fields)          the first move with those fields, such as { kind: "play", card: name }
//   move(move, label)     attributes that make any element play a move; {} for no move
//   step(label, ui, moves)  attributes for one step of a move: sets `t.ui`, and leads on to `moves`
//   button(move, label)   a move as a button
//   covers(moves)         says that the board has another way to make these moves
//   focus                 the move that is pointed at, focused or tapped once, to preview
//   ui, set(changes)      the board's own state, which is cleared when the position changes
//   log, fresh            the log's last entries, and those that have only just happened
//   forecast              the odds of a contest under way
// A move that the board does not draw is offered as a button, so none is ever out of reach.

import { h } from "../kit/dom.js";
import { oddsBars } from "../kit/numbers.js";
import { die } from "../kit/pieces.js";
import { useFaces } from "./plain_card.js";

/** The CSS colour of a seat, or of nobody. */
export const colourOf = ({ colours }, seat) => (seat in colours ? `var(--tt-seat-${colours[seat]})` : "var(--tt-gold)");

function clickable(label, live, act, more) {
  return {
    class: ["tt-playable", live && "tt-move"],
    role: "button",
    tabindex: 0,
    "aria-label": label,
    // The second click of a double click would land on whatever has taken this one's place.
    onclick: (event) => {
      event.stopPropagation();
      if (live && event.detail < 2) act();
    },
    onkeydown: (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      if (live && !event.repeat) act();
    },
    ...more,
  };
}

// A finger cannot point, so its first tap shows a move and its second plays it.
let byTouch = false;
addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);
addEventListener("keydown", () => (byTouch = false), true);

const PLAIN_KINDS = ["pass", "decline", "end", "roll"];
// A pass that goes somewhere is a footballer's, and not a refusal.
const isPlain = ({ kind, target }) => PLAIN_KINDS.includes(kind) && target < 0;
const worthALook = (move) => !isPlain(move) && Boolean(move.card || move.note || move.odds.length);

function context(page, scene, { people = [], hinted = [], previews = false }) {
  const slot = `scene ${scene.play}`;
  if (page.ui[slot]?.stamp !== scene.stamp) page.ui[slot] = { stamp: scene.stamp, ui: {} };
  const own = page.ui[slot];
  own.played &&= page.waiting;
  const live = !own.played;
  const drawn = new Set();
  const change = (changes) => {
    Object.assign(own, changes);
    page.redraw();
  };
  const focusing = (key) => {
    const enter = () => own.focus !== key && change({ focus: key, lastFocus: key });
    const leave = () => own.focus === key && change({ focus: undefined });
    return { onpointerenter: enter, onfocus: enter, onpointerleave: leave, onblur: leave };
  };
  const t = {
    ...scene,
    people,
    drawn,
    seat: scene.view.seat,
    fresh: scene.log.slice(scene.log.length - scene.fresh),
    focus: scene.moves.find((move) => move.key === (own.tapped ?? own.focus)),
    tapped: scene.moves.find((move) => move.key === own.tapped),
    untap: () => change({ tapped: undefined, focus: undefined }),
    lastFocus: scene.moves.find((move) => move.key === own.lastFocus),
    ui: own.ui,
    set: (changes) => change({ ui: { ...own.ui, ...changes }, tapped: undefined }),
    find: (fields) => scene.moves.find((move) => Object.keys(fields).every((key) => move[key] === fields[key])),
    covers: (moves) => moves.forEach((move) => drawn.add(move.key)),
    move(move, label) {
      if (!move) return {};
      drawn.add(move.key);
      const onlyShows = () => previews && byTouch && own.tapped !== move.key && worthALook(move);
      const play = () => {
        if (onlyShows()) return change({ tapped: move.key });
        page.send(scene.play, [move.key, scene.stamp]);
        change({ played: true, tapped: undefined });
      };
      const attrs = clickable(label ?? move.label, live, play, focusing(move.key));
      const tapped = own.tapped === move.key;
      // Quick taps count as a double click, but a tap that only shows a move is always safe.
      const onclick = (event) => {
        if (!tapped && !onlyShows()) return attrs.onclick(event);
        event.stopPropagation();
        if (live) play();
      };
      const marks = [hinted[0] === move.key && "tt-hinted", tapped && "tt-tapped"];
      return { ...attrs, onclick, class: [attrs.class, marks], "data-move": move.key };
    },
    step(label, ui, moves = []) {
      t.covers(moves);
      const attrs = clickable(label, live, () => t.set(ui), moves.length === 1 && focusing(moves[0].key));
      return { ...attrs, class: [attrs.class, moves.some((move) => move.key === hinted[0]) && "tt-hinted"] };
    },
    button: (move, label) => move && h("span.tt-button", { key: move.key, ...t.move(move, label) }, label ?? move.label),
  };
  return t;
}

function ticker(scene, module, { ownRoll, scoreLine, tip }) {
  const numbered = scene.log.map((entry, at) => ({ ...entry, at: scene.logged - scene.log.length + at }));
  const fresh = numbered.slice(-Math.max(1, Math.min(scene.fresh, 4)));
  const rolled = numbered.slice(-Math.max(1, scene.fresh)).filter((entry) => entry.dice?.length);
  const dice = rolled.slice(-3).map((entry) =>
    h("span.tt-landing", { key: entry.at }, entry.dice.map((face) => (module.die ?? die)(face))),
  );
  const words = fresh.map((entry) => entry.text).join(" ");
  const earlier = ownRoll && h("span.tt-own-roll", ownRoll.dice.map((face) => (module.die ?? die)(face)), `${ownRoll.text} `);
  return h(
    "div.tt-ticker",
    scoreLine && h("p.tt-score-line", { key: "scores" }, scoreLine),
    h("span.tt-tray", { key: "tray" }, dice),
    h("div.tt-told", { key: "told" }, h("p", earlier, h("span", { "aria-live": "polite" }, words))),
    tip && h("p.tt-note.tt-tip", { key: "tip" }, tip),
  );
}

function oddsInFocus(t, hinted) {
  const likely = t.moves.find((move) => move.key === hinted[0]) ?? t.moves.find((move) => move.odds.some(({ p }) => p > 0 && p < 1));
  const move = t.focus ?? (t.forecast.length ? undefined : (t.lastFocus ?? likely));
  const odds = move?.odds.length ? move.odds : t.forecast;
  if (!move && !odds.length) {
    return h("p.tt-quiet", t.moves.length ? "Point at a move, or tap it once, to see what it does and its exact odds." : "Exact odds appear here on your turn.");
  }
  return [
    h("b", move?.label ?? "As things stand"),
    move?.note && h("p", move.note),
    odds.length > 0 ? [oddsBars(odds), t.assumption && h("p.tt-quiet", t.assumption)] : h("p.tt-quiet", "No die decides this move."),
  ];
}

function preview(t) {
  const play = h("span.tt-button.tt-primary", { ...t.move(t.tapped), "aria-label": undefined }, "Make this move");
  const back = h("button.tt-button", { onclick: t.untap }, "Not this one");
  return h("div.tt-preview", { key: "preview", role: "status" }, oddsInFocus(t, []), h("div.tt-actions", back, play));
}

/** The parts of a scene, for a page to lay out. */
export function sceneParts(page, scene, extras = {}) {
  const module = page.modules.get(scene.board);
  useFaces(page, scene.faces);
  const t = context(page, scene, extras);
  const board = module.board(t);
  const hand = module.hand?.(t);
  const rest = scene.moves.filter((move) => !t.drawn.has(move.key));
  return {
    board: h("div.tt-board", board),
    hand: hand && h("div.tt-hand", hand),
    buttons: rest.map((move) => t.button(move)),
    ticker: ticker(scene, module, extras),
    preview: t.tapped && preview(t),
    odds: oddsInFocus(t, extras.hinted ?? []),
  };
}

export default function draw(page, scene) {
  const parts = sceneParts(page, scene, { people: [scene.view.seat] });
  return h(
    "div.tt-scene.tt-box",
    { class: `tt-${scene.game}` },
    scene.log.length > 0 && parts.ticker,
    parts.board,
    parts.hand,
    parts.buttons.length > 0 && h("div.tt-actions", parts.buttons),
  );
}
