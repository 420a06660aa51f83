// Draws one component, or one entry of it, in the shape that shapes.py gives it.

/** @import { Move, Scene } from "./types.js" */
/** @import { Picking } from "./picking.js" */
/** @import { Nodes } from "../kit/types.js" */

import { h, merge } from "../kit/dom.js";
import { percent } from "../kit/numbers.js";
import { die } from "../kit/pieces.js";
import { partOf } from "./picking.js";
import { inks, plainCard, words } from "./plain_card.js";

/**
 * @typedef {object} Shape
 * @property {string} shape
 * @property {number[][]} [owners] For each entry, if it has entries.
 * @property {boolean} [secret]
 * @property {number} [slots]
 * @property {number} [spaces]
 * @property {number} [across]
 * @property {boolean} [hex]
 * @property {boolean} [seats] Whether a number in a cell is a seat's piece.
 */
/**
 * Where a piece lies. In a `tight` place, a card is only its name.
 * @typedef {{ t: Scene, pick: Picking, key: string, entry: number, shape: Shape, tight: boolean }} Place
 */

const UNSEEN = "?";
const MOST_CARDS = 8; // different ones. More lie in a stack, which a click spreads out
const TINTS = ["#c2571a", "#1f6fb8", "#7a45c7", "#2b8148", "#b8336a", "#0c7787", "#8a6d00"];
/** @type {Record<string, string>} */
const SOFTER = { red: "#cf2e2e", blue: "#2166c9", green: "#1f9d4d", black: "#22242b" };

/** @param {any} value */
export const isCard = (value) => typeof value?.name === "string" && "text" in value;
/** @param {Move} move */
export const chanceOf = ({ odds: [first] }) => first && `${first.name} ${percent(first.p)}`;
/** @param {Scene} t @param {number} seat */
export const seatColour = (t, seat) => `var(--tt-seat-${t.colours[seat] ?? 0})`;

const faceDown = () => h("span.tt-back.tt-plain-back", { role: "img", "aria-label": "face down" });
const space = () => h("span.tt-plain-space");

/** @param {Place} at @param {unknown} thing */
function clicked(at, thing, name = String(thing), stack = false) {
  const { attrs, move, count } = at.pick.on(partOf(at.key, at.entry, thing), name, stack);
  return { attrs: merge({ class: count > 0 && "tt-picked" }, attrs), move, count };
}

/** @param {Place} at @param {any} face @param {string} key */
function oneCard(at, face, key, copies = 1) {
  if (face === UNSEEN) return faceDown();
  if (face !== null && typeof face === "object" && !isCard(face)) return plain(at, face);
  const { attrs, move } = clicked(at, face?.name ?? face);
  if (!isCard(face))
    return h(
      "span.tt-plain-held",
      attrs,
      h("b", { class: String(face).length > 3 && "tt-wordy" }, String(face ?? "")),
      h("small", move?.label),
    );
  const foot = move && !at.tight && (move.odds.length > 0 || move.kind !== "play");
  const look = { key, foot: foot && [h("p", move.label), chanceOf(move)] };
  const more = {
    title: `${face.name}. ${face.text}`,
    "data-copies": copies > 1 ? `×${copies}` : undefined,
  };
  return plainCard(face, look, { ...more, ...attrs });
}

/** @param {Place} at @param {any} value @returns {Nodes} */
function cards(at, value) {
  /** @type {any[]} */
  const all = Array.isArray(value) ? value : value === null ? [] : [value];
  const { t, key, entry } = at;
  const faces = all.filter(isCard);
  const different = [...new Map(faces.map((face) => [face.name, face])).values()];
  const inPlay = t.moves.some((move) =>
    move.parts?.some((/** @type {any[]} */ part) => part[0] === key && part[1] === entry),
  );
  const most = at.tight ? MOST_CARDS / 2 : MOST_CARDS;
  if (different.length > most && !inPlay && !at.shape.slots) {
    const top = faces.at(-1);
    const attrs = { class: "tt-plain-stack", "data-copies": `of ${all.length}` };
    return h("div.tt-cards", plainCard(top, {}, attrs));
  }
  const grouped = faces.length === all.length && all.length > most;
  /** @param {any} face */
  const copies = (face) => faces.filter(({ name }) => name === face.name).length;
  const drawn = grouped
    ? different.map((face) => oneCard(at, face, face.name, copies(face)))
    : all.map((face, nth) => oneCard(at, face, `${nth} ${face?.name}`));
  return h("div.tt-cards", drawn.length ? drawn : space());
}

/** @param {Place} at @param {number} count */
function pile(at, count) {
  const own = { class: !count && "tt-empty" };
  const { attrs } = clicked(at, "", `the ${words(at.key)}`);
  return h("div.tt-back.tt-plain-pile", merge(own, attrs), h("b", String(count)));
}

/** @param {Place} at @param {any} value */
function dice(at, value) {
  const drawn = [value]
    .flat()
    .filter((face) => face || (face === 0 && at.shape.slots !== undefined))
    .map((face) =>
      face === UNSEEN ? die(face) : h("span.tt-plain-die", clicked(at, face).attrs, die(face)),
    );
  return h("div.tt-plain-list", drawn.length ? drawn : space());
}

/** @param {Place} at @param {Record<string, number>} value */
function tokens(at, value) {
  const drawn = Object.entries(value).map(([kind, number], nth) => {
    const { attrs, count } = clicked(at, kind, kind, true);
    const named = CSS.supports("color", kind);
    const style = inks([named ? (SOFTER[kind] ?? kind) : TINTS[nth % TINTS.length]]);
    const own = { key: kind, class: !number && "tt-none", style, title: kind };
    return h(
      "span.tt-plain-token",
      { ...merge(own, attrs), style, "data-picked": count || undefined },
      h("b", String(number)),
      h("small", kind),
    );
  });
  return h("div.tt-plain-list.tt-plain-tokens", drawn);
}

/** @param {Scene} t @param {number} seat */
function pawn(t, seat) {
  const about = { role: "img", "aria-label": t.view.names[seat], "data-piece": seat + 1 };
  return h("i.tt-plain-pawn", { ...about, style: { background: seatColour(t, seat) } }, seat + 1);
}

/** Every entry's piece stands on the one track. @param {Place} at @param {number | number[]} value */
export function track(at, value) {
  const { spaces = 1, owners } = at.shape;
  const standing = [value].flat().map((space) => Math.max(0, Math.min(space, spaces - 1)));
  const drawn = Array.from({ length: spaces }, (_, space) => {
    const pieces = standing.map((there, nth) => {
      if (there !== space) return undefined;
      const seat = owners?.[nth][0];
      return seat === undefined ? h("i.tt-plain-pawn", owners && nth + 1) : pawn(at.t, seat);
    });
    return h("span", clicked(at, space, `space ${space}`).attrs, h("small", String(space)), pieces);
  });
  return h("div.tt-plain-spaces", drawn);
}

/** @param {Place} at @param {any[]} value */
function grid(at, value) {
  const { across = 1, hex, seats } = at.shape;
  const cells = value.flat();
  const drawn = cells.map((held, cell) => {
    const { attrs, move } = clicked(at, cell, `cell ${cell}`);
    const shifted = hex && Math.floor(cell / across) % 2 === 1;
    const own = { class: shifted && "tt-shifted", title: move?.label };
    const isSeat = seats && typeof held === "number" && held in at.t.view.names;
    return h(
      "span",
      merge(own, attrs),
      isSeat ? pawn(at.t, held) : String(held?.name ?? held ?? ""),
    );
  });
  const style = { "--across": across, "--down": Math.ceil(cells.length / across) };
  return h("div.tt-plain-grid", { class: hex && "tt-hexes", style }, drawn);
}

/** @param {Place} at @param {any} value @returns {Nodes} */
function plain(at, value) {
  if (value === UNSEEN) return faceDown();
  if (isCard(value) || (Array.isArray(value) && value.some(isCard))) return cards(at, value);
  if (Array.isArray(value)) {
    const nested = value.some((item) => item && typeof item === "object");
    const drawn = value.map((item) => plain(at, item));
    return h("div.tt-plain-list", { class: nested && "tt-nested" }, drawn.length ? drawn : space());
  }
  if (value && typeof value === "object") {
    const fields = Object.entries(value).map(([name, part]) =>
      h("div.tt-plain-thing", plain(at, part), h("span", words(name))),
    );
    return h("div.tt-plain-list", fields);
  }
  const text = typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "");
  return text ? h("b.tt-plain-chip", { key: text }, text) : space();
}

/** @type {Record<string, (at: Place, value: any) => Nodes>} */
const DRAWERS = { cards, pile, dice, tokens, track, grid };

/** @param {Place} at @param {any} value */
export const piece = (at, value) => (DRAWERS[at.shape.shape] ?? plain)(at, value);

/** A piece with its name, which opens it if it has cards to read. @param {Place} at @param {any} value */
export function labelled(at, value, label = words(at.key)) {
  const { t, key, entry, tight } = at;
  const faces = [value].flat().filter(isCard);
  const opens = faces.length > (tight ? 0 : MOST_CARDS);
  const open = () => t.set({ spread: { label, faces } });
  return h(
    "div.tt-plain-thing",
    { key: `${key} ${entry}` },
    piece(at, value),
    opens
      ? h("button.tt-plain-open", { onclick: open, "aria-label": `Read the ${label}` }, label)
      : h("span", label),
  );
}
