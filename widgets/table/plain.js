// The board of a game that has no script. It lays a view out by the names and shapes in it:
// a place for each player, with whatever has one entry a seat, and the rest in the middle.
// A card or a square plays a move only where places.py found that the move belongs.

/** @import { Move, Scene } from "./types.js" */
/** @import { Nodes } from "../kit/types.js" */

import { h, merge } from "../kit/dom.js";
import { percent, plural } from "../kit/numbers.js";
import { die, pile } from "../kit/pieces.js";
import { drawing } from "./drawing.js";
import { plainCard, words } from "./plain_card.js";

const COMMON = new Set(["seat", "to_move", "turns", "over", "winners", "scores", "names", "hand"]);
const UNSEEN = "?";
const MOST_CARDS = 12; // more are drawn as a pile
const DICE = /(^|_)(die|dice|rolls?)$/;
const PILE = /(^|_)(deck|pile|bag|discard)s?$/;
const GRID = /(^|_)(board|grid)$/;

/** @param {any} value */
const isCard = (value) => typeof value?.name === "string" && "text" in value;
/** @param {any} value */
const areCards = (value) =>
  Array.isArray(value) && value.some(isCard) && value.every((one) => isCard(one) || one === UNSEEN);
/** @param {unknown} one @param {unknown} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const faceDown = () => h("span.tt-back.tt-plain-back", { role: "img", "aria-label": "face down" });

/** @param {Move} move */
function chanceOf({ odds: [first] }) {
  return first && `${first.name} ${percent(first.p)}`;
}

/** The move that a click there means, if there is just one. @param {Move[]} moves @param {(move: Move) => boolean} fits */
function only(moves, fits) {
  const fitting = moves.filter(fits);
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** @param {Scene} t @param {any[]} faces @param {Move[]} moves @param {boolean} small */
function cards(t, faces, moves, small) {
  const drawn = faces.map((face, at) => {
    if (face === UNSEEN) return faceDown();
    const move = only(moves, ({ card }) => card === face.name);
    const foot = move && [h("p", move.label), chanceOf(move)];
    return plainCard(face, { key: `${at} ${face.name}`, small, foot }, t.move(move));
  });
  return h("div.tt-cards", drawn);
}

/** Rows of squares, numbered along the rows. @param {Scene} t @param {any[]} value @param {Move[]} moves */
function grid(t, value, moves) {
  const squares = value.flat();
  const across = Array.isArray(value[0]) ? value[0].length : Math.ceil(Math.sqrt(squares.length));
  const drawn = squares.map((held, at) => {
    const move = only(moves, ({ target }) => target === at);
    return h("span", { ...t.move(move), title: move?.label }, String(held ?? ""));
  });
  return h("div.tt-plain-grid", { style: { "--across": across } }, drawn);
}

/** `moves` are those that are made on it. @param {Scene} t @param {string} key @param {any} value @param {Move[]} moves @param {boolean} small @returns {Nodes} */
function piece(t, key, value, moves, small) {
  if (DICE.test(key) && [value].flat().every(Number.isInteger)) {
    const faces = [value].flat().filter(Boolean);
    return h(
      "div.tt-plain-list",
      faces.length ? faces.map((face) => die(face)) : h("span.tt-plain-space"),
    );
  }
  if (
    GRID.test(key) &&
    Array.isArray(value) &&
    value.flat().every((held) => !held || typeof held !== "object")
  )
    return grid(t, value, moves);
  if (value === UNSEEN) return faceDown();
  if (isCard(value)) return cards(t, [value], moves, true);
  if (areCards(value)) return cards(t, value, moves, small);
  if (Array.isArray(value))
    return h(
      "div.tt-plain-list",
      value.length
        ? value.map((item) => piece(t, "", item, moves, small))
        : h("span.tt-plain-space"),
    );
  if (value && typeof value === "object") {
    return h(
      "div.tt-plain-list",
      Object.entries(value).map(([name, part]) => labelled(t, name, part, [], small)),
    );
  }
  const text = typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "");
  const move = only(moves, ({ card }) => card === text);
  if (move) return h("span.tt-plain-held", t.move(move), h("b", text), h("small", move.label));
  return text ? h("b.tt-plain-chip", { key: text }, text) : h("span.tt-plain-space");
}

/** @param {Scene} t @param {string} key @param {any} value @param {Move[]} moves @param {boolean} small */
function labelled(t, key, value, moves, small) {
  const stacked =
    (PILE.test(key) && (Number.isInteger(value) || Array.isArray(value))) ||
    (areCards(value) && value.length > MOST_CARDS);
  if (stacked && moves.length === 0) return pile(value.length ?? value, words(key));
  return h(
    "div.tt-plain-thing",
    { key },
    piece(t, key, value, moves, small),
    h("span", words(key)),
  );
}

/** @param {Scene} t @param {number} seat @param {[string, any][]} own */
function player(t, seat, own) {
  const { names, scores, winners, to_move: toMove, hand } = t.view;
  const share = Math.max(0, scores[seat]) / Math.max(10, ...scores);
  const standing = winners.includes(seat) ? "★ wins" : seat === toMove && "▸ to play";
  const shown = own.filter(
    ([key, values]) => !(key === "hands" && seat === t.seat && same(values[seat], hand)),
  );
  return h(
    "div.tt-plain-seat",
    { class: standing && "tt-to-move", style: { "--seat": `var(--tt-seat-${seat % 6})` } },
    h(
      "div.tt-plain-plate",
      h(
        "span",
        h("b", names[seat], t.people.length === 1 && t.people[0] === seat && " (you)"),
        h("small", standing),
      ),
      h("b.tt-plain-score", String(scores[seat])),
      h("span.tt-plain-track", h("i", { style: { width: `${100 * share}%` } })),
    ),
    shown.length > 0 &&
      h(
        "div.tt-plain-list",
        shown.map(([key, values]) => labelled(t, key, values[seat], [], true)),
      ),
  );
}

/** @param {Scene} t @param {Move} move */
function button(t, move) {
  return h(
    "span.tt-plain-move",
    merge({ key: move.key }, t.move(move)),
    h("b", move.label),
    h("small", chanceOf(move) ?? move.numbers),
  );
}

/** @param {Scene} t */
export function board(t) {
  const { names, scores, hand } = t.view;
  const drawn = t.notes.drawing;
  // A drawing takes the place of all but the hand.
  const facts = Object.entries(t.view).filter(([key]) => !drawn && !COMMON.has(key));
  /** @param {string} key */
  const madeOn = (key) => t.moves.filter((move) => move.place === key);
  /** @param {[string, any]} fact */
  const bySeat = ([key, value]) =>
    Array.isArray(value) &&
    value.length === names.length &&
    !value.some(isCard) &&
    (!DICE.test(key) || value.every(Array.isArray)) &&
    !GRID.test(key);
  const own = facts.filter(
    (fact) => bySeat(fact) && !(/points|scores?/.test(fact[0]) && same(fact[1], scores)),
  );
  const middle = facts
    .filter((fact) => !bySeat(fact))
    .map(([key, value]) => labelled(t, key, value, madeOn(key), false));
  const held =
    hand !== undefined &&
    hand !== null &&
    hand.length !== 0 &&
    labelled(t, "your_hand", hand, madeOn("hand"), false);
  const picture = drawn && drawing(t, drawn);
  // Last, as it needs to know which moves have a place on the board.
  const buttons = t.moves.filter((move) => !t.drawn.has(move.key)).map((move) => button(t, move));
  return h(
    "div.tt-plain",
    h(
      "div.tt-plain-seats",
      names.map((_, seat) => player(t, seat, own)),
    ),
    h("div.tt-plain-middle", picture, middle, held),
    h("div.tt-plain-moves", buttons),
    h(
      "span.tt-plain-turn",
      t.view.over ? plural(t.view.turns, "turn") : `Turn ${t.view.turns + 1}`,
    ),
  );
}
