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
//   narrow, atHand(nodes) on a phone, takes nodes to the foot of the window and gives nothing back
// An element with `data-piece` moves to where it goes, and `data-seat` marks a seat: see motion.js.
// A move that the board does not draw is offered as a button, so none is ever out of reach.

import { h } from "../kit/dom.js";
import { oddsBars } from "../kit/numbers.js";
import { die } from "../kit/pieces.js";
import { departures } from "./motion.js";
import { useFaces } from "./plain_card.js";

/** The CSS colour of a seat, or of nobody. */
export const colourOf = ({ colours }, seat) => (seat in colours ? `var(--tt-seat-${colours[seat]})` : "var(--tt-gold)");

/** How a scene's board draws a die. */
export const dieOf = (page, scene) => (face) => (page.modules.get(scene.board).die ?? die)(face);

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
let byTouch = false, lastTap;
addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"), true);
addEventListener("keydown", () => (byTouch = false), true);

const PLAIN_KINDS = ["pass", "decline", "end", "roll"];
// A pass that goes somewhere is a footballer's, and not a refusal.
const isPlain = ({ kind, target }) => PLAIN_KINDS.includes(kind) && target < 0;
const worthALook = (move) => !isPlain(move) && Boolean(move.card || move.note || move.odds.length);

function context(page, scene, { people = [], hinted = [], previews = false, narrow = false }) {
  const slot = `scene ${scene.play}`;
  if (page.ui[slot]?.stamp !== scene.stamp) page.ui[slot] = { stamp: scene.stamp, ui: {} };
  const own = page.ui[slot];
  own.played &&= page.waiting;
  const live = !own.played;
  const [drawn, docked] = [new Set(), []];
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
    docked,
    narrow,
    atHand: (nodes) => (narrow ? void docked.push(nodes) : nodes),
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
        lastTap = event.currentTarget.getBoundingClientRect();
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

/** The last move's words and dice. */
function told(page, scene) {
  const fresh = scene.log.slice(-Math.max(1, scene.fresh));
  const rolled = fresh.filter((entry) => entry.dice?.length).slice(-3);
  return [
    h("span.tt-tray", { key: "tray" }, rolled.map(({ id, dice }) => h("span.tt-landing", { key: id }, dice.map(dieOf(page, scene))))),
    h("p.tt-told", { key: "told" }, fresh.slice(-4).map((entry) => entry.text).join(" ")),
  ];
}

/** Nothing flies as the device changes hands, as it would show the last person's cards. */
function flights(page, scene) {
  const slot = `flights ${scene.play}`;
  const [was, now] = [page.ui[slot], { stamp: scene.stamp, seat: scene.view.seat }];
  const mover = scene.log.findLast(({ seat }) => seat >= 0)?.seat;
  const moved = was?.layer?.isConnected && was.stamp !== now.stamp && was.seat === now.seat;
  const arrive = moved && departures(was.layer, mover, mover === now.seat);
  const hook = (layer) => {
    page.ui[slot] = { ...now, layer };
    if (arrive) arrive();
  };
  return h("div.tt-flights", { key: "flights", opaque: true, "aria-hidden": true, hook });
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

/** Above what was tapped, or else below it, so that a second tap lands where the first did. */
function besideTheTap(el) {
  const scene = el.offsetParent.getBoundingClientRect();
  const [tap, own] = [lastTap, el.getBoundingClientRect()];
  const top = tap.top > own.height + 12 ? tap.top - own.height - 8 : tap.bottom + 8;
  if (el.ttTap !== tap) el.style.top = `${((top - scene.top) * el.offsetWidth) / own.width}px`;
  el.ttTap = tap;
}

function preview(t) {
  const play = h("span.tt-button.tt-primary", { ...t.move(t.tapped), "aria-label": undefined }, "Make this move");
  const back = h("button.tt-button", { onclick: t.untap }, "Not this one");
  return h("div.tt-preview", { key: "preview", role: "status", hook: besideTheTap }, oddsInFocus(t, []), h("div.tt-actions", back, play));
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
    docked: t.docked,
    told: told(page, scene),
    flights: flights(page, scene),
    standIns: scene.stand_ins && h("p.tt-stand-ins", { key: "stand-ins" }, module.STAND_INS ?? "Many of these cards are stand-ins of our own."),
    preview: t.tapped && preview(t),
    odds: oddsInFocus(t, extras.hinted ?? []),
  };
}

export default function draw(page, scene) {
  const parts = sceneParts(page, scene, { people: [scene.view.seat] });
  return h(
    "div.tt-scene.tt-box",
    { class: `tt-${scene.game}` },
    scene.log.length > 0 && h("div.tt-ticker", { "aria-live": "polite" }, parts.told),
    parts.board,
    parts.hand,
    parts.buttons.length > 0 && h("div.tt-actions", parts.buttons),
    parts.standIns,
    parts.flights,
  );
}
