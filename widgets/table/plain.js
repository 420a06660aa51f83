// The board of a game that has drawn none. It lays a view out by the names and shapes in it:
// a place for each player, with whatever has one entry a seat, and the rest in the middle.

import { h, merge } from "../kit/dom.js";
import { percent } from "../kit/numbers.js";
import { card, die, pile } from "../kit/pieces.js";

const COMMON = new Set(["seat", "to_move", "turns", "over", "winners", "scores", "names", "hand"]);
const UNPRINTED = new Set(["name", "kind", "count", "effect", "source", "text"]);
const TINTS = ["#a8431f", "#1f5f9e", "#6f3fb8", "#3b4a6b", "#875600", "#9c2462", "#0c6779"];
const MOST_CARDS = 12; // more are drawn as a pile
const DICE = /(^|_)(die|dice|rolls?)$/;
const PILE = /(^|_)(deck|pile|bag|discards?)$/;
const GRID = /(^|_)(board|grid)$/;

const isCard = (value) => typeof value?.name === "string" && "text" in value;
const areCards = (value) => Array.isArray(value) && value.length > 0 && value.every(isCard);
const words = (key) => key.replaceAll("_", " ");
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function tint(kind = "") {
  return TINTS[[...kind].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0) % TINTS.length];
}

function chanceOf(move) {
  const [first] = move?.odds ?? [];
  return first && `${first.name} ${percent(first.p)}`;
}

function cards(t, faces, small) {
  const drawn = faces.map((face, at) => {
    const moves = t.moves.filter((move) => move.card === face.name);
    const move = !small && moves.length === 1 ? moves[0] : undefined;
    const fields = Object.entries(face).filter(([key, value]) => !UNPRINTED.has(key) && value !== "");
    const art = h("div.tt-plain-numbers", fields.map(([key, value]) => h("span", h("b", String(value)), words(key))));
    const look = { key: `${at} ${face.name}`, small, tint: tint(face.kind), art: fields.length > 0 && art, foot: chanceOf(move) };
    return card({ ...face, source: "" }, look, t.move(move));
  });
  return h("div.tt-cards", drawn);
}

/** Rows of squares. A move whose `target` is a square's number, counted along the rows, plays there. */
function grid(t, value) {
  const squares = value.flat();
  const across = Array.isArray(value[0]) ? value[0].length : Math.ceil(Math.sqrt(squares.length));
  const square = (held, at) => {
    const moves = t.moves.filter((move) => move.target === at);
    return h("span", moves.length === 1 ? t.move(moves[0]) : {}, String(held ?? ""));
  };
  return h("div.tt-plain-grid", { style: { "--across": across } }, squares.map(square));
}

function piece(t, key, value, small) {
  if (DICE.test(key) && [value].flat().every(Number.isInteger)) {
    const faces = [value].flat().filter(Boolean);
    return h("div.tt-plain-list", faces.length ? faces.map((face) => die(face)) : h("span.tt-plain-space"));
  }
  if (GRID.test(key) && Array.isArray(value) && value.flat().every((held) => !held || typeof held !== "object")) return grid(t, value);
  if (isCard(value)) return cards(t, [value], true);
  if (areCards(value)) return cards(t, value, small);
  if (Array.isArray(value)) return h("div.tt-plain-list", value.length ? value.map((item) => piece(t, "", item, small)) : h("span.tt-plain-space"));
  if (value && typeof value === "object") return h("div.tt-plain-list", Object.entries(value).map(([name, part]) => labelled(t, name, part, small)));
  const text = typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "");
  return text ? h("b.tt-plain-chip", { key: text }, text) : h("span.tt-plain-space");
}

function labelled(t, key, value, small) {
  const offered = areCards(value) && value.some((face) => t.find({ card: face.name }));
  const stacked = (PILE.test(key) && (Number.isInteger(value) || Array.isArray(value))) || (areCards(value) && value.length > MOST_CARDS);
  if (stacked && (small || !offered || PILE.test(key))) return pile(value.length ?? value, words(key));
  return h("div.tt-plain-thing", { key }, piece(t, key, value, small), h("span", words(key)));
}

function player(t, seat, own) {
  const { names, scores, winners, to_move: toMove } = t.view;
  const share = Math.max(0, scores[seat]) / Math.max(10, ...scores);
  const standing = winners.includes(seat) ? "★ wins" : seat === toMove && "▸ to play";
  return h(
    "div.tt-plain-seat",
    { class: standing && "tt-to-move", style: { "--seat": `var(--tt-seat-${seat % 6})` } },
    h(
      "div.tt-plain-plate",
      h("span", h("b", names[seat], t.people.length === 1 && t.people[0] === seat && " (you)"), h("small", standing)),
      h("b.tt-plain-score", String(scores[seat])),
      h("span.tt-plain-track", h("i", { style: { width: `${100 * share}%` } })),
    ),
    own.length > 0 && h("div.tt-plain-list", own.map(([key, values]) => labelled(t, key, values[seat], true))),
  );
}

function button(t, move) {
  return h("span.tt-plain-move", merge({ key: move.key }, t.move(move)), h("b", move.label), h("small", chanceOf(move)));
}

export function board(t) {
  const { names, scores } = t.view;
  const facts = Object.entries(t.view).filter(([key]) => !COMMON.has(key));
  const bySeat = ([key, value]) => Array.isArray(value) && value.length === names.length && !value.some(isCard) && !DICE.test(key) && !GRID.test(key);
  const own = facts.filter((fact) => bySeat(fact) && !(/points|scores?/.test(fact[0]) && same(fact[1], scores)));
  const middle = facts.filter((fact) => !bySeat(fact)).map(([key, value]) => labelled(t, key, value, false));
  const seats = names.map((_, seat) => player(t, seat, own));
  const held = t.view.hand;
  const hand = held !== undefined && held !== null && held.length !== 0 && labelled(t, "your_hand", held, false);
  const rest = t.moves.filter((move) => !t.drawn.has(move.key));
  return h(
    "div.tt-plain",
    h("div.tt-plain-seats", seats),
    h("div.tt-plain-middle", middle, hand),
    h("div.tt-plain-moves", rest.map((move) => button(t, move))),
    h("span.tt-plain-turn", t.view.over ? `${t.view.turns} turns` : `Turn ${t.view.turns + 1}`),
  );
}
