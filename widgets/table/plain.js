// The board of a game that has no script: a place for each player, with what is theirs, and the
// rest in the middle. shapes.py says what each part of the view is, and places.py where moves go.

/** @import { Move, Scene } from "./types.js" */
/** @import { Place, Shape } from "./components.js" */
/** @import { Picking } from "./picking.js" */

import { h, merge } from "../kit/dom.js";
import { plural } from "../kit/numbers.js";
import { chanceOf, labelled, piece, seatColour } from "./components.js";
import { drawing } from "./drawing.js";
import { picking } from "./picking.js";
import { plainCard, words } from "./plain_card.js";

const SINGLE = -1;

/** @typedef {{ at: Place, value: any, owners: number[] }} Lying */

/** Each entry of each component. @param {Scene} t @param {Picking} pick @returns {Lying[]} */
function everything(t, pick) {
  /** @type {[string, Shape][]} */
  const shapes = Object.entries(t.notes.shapes ?? {});
  return shapes.flatMap(([key, shape]) => {
    const at = { t, pick, key, shape, entry: SINGLE, tight: false };
    if (!shape.owners) return [{ at, value: t.view[key], owners: [] }];
    if (shape.shape === "track") {
      const entry = shape.owners.findIndex((seats) => seats.includes(t.view.to_move ?? 0));
      return [{ at: { ...at, entry: Math.max(0, entry) }, value: t.view[key], owners: [] }];
    }
    return shape.owners.map((owners, entry) => ({
      at: { ...at, entry, tight: owners.length > 0 },
      value: t.view[key][entry],
      owners,
    }));
  });
}

/** Whether it is a hand, or other secret cards, of the seat on screen. @param {Lying} lying */
function isHeld({ at: { t, key, shape }, owners }) {
  if (key === "hand") return true;
  return shape.shape === "cards" && shape.secret && t.seat !== null && owners.includes(t.seat);
}

/** @param {Scene} t @param {number} seat @param {Lying[]} own */
function player(t, seat, own) {
  const { names, scores, winners, to_move: toMove } = t.view;
  const standing = winners.includes(seat) ? "★ wins" : seat === toMove && "▸ to play";
  const shown = own.filter(({ value }) => value?.length !== 0);
  return h(
    "div.tt-plain-seat",
    {
      "data-seat": seat,
      class: standing && "tt-to-move",
      style: { "--seat": seatColour(t, seat) },
    },
    h(
      "div.tt-plain-plate",
      h("b", names[seat], t.people.length === 1 && t.people[0] === seat && " (you)"),
      h("small", standing),
      h("b.tt-plain-score", String(scores[seat])),
    ),
    shown.length > 0 &&
      h(
        "div.tt-plain-list",
        shown.map(({ at, value }) => labelled(at, value)),
      ),
  );
}

/** Components with the same number of entries lie in rows, such as a deck and its market. @param {Lying[]} shared */
function rows(shared) {
  const sizes = new Set(shared.map(({ at }) => at.shape.owners?.length));
  return [...sizes].map((size = 0) => {
    const alike = shared.filter(({ at }) => at.shape.owners?.length === size);
    const lines = Array.from({ length: size }, (_, entry) =>
      h(
        "div.tt-plain-row",
        alike.filter(({ at }) => at.entry === entry).map(({ at, value }) => piece(at, value)),
      ),
    );
    const names = [...new Set(alike.map(({ at }) => words(at.key)))];
    return h("div.tt-plain-thing.tt-plain-rows", lines, h("span", names.join(" · ")));
  });
}

/** @param {Scene} t @param {Move} move */
function button(t, move) {
  return h(
    "span.tt-plain-move",
    merge({ key: move.key }, t.move(move)),
    h("b", move.label),
    h("small", chanceOf(move) ?? (move.parts?.length ? undefined : move.numbers)),
  );
}

/** The moves that have no place on the board or, once parts are picked, that those make. @param {Scene} t @param {Picking} pick */
function buttons(t, pick) {
  const placed = t.moves.filter((move) => move.parts?.length && t.drawn.has(move.key));
  if (pick.picked.length === 0) {
    const rest = t.moves.filter((move) => !t.drawn.has(move.key));
    const kinds = [...new Set(placed.map(({ kind }) => words(kind)))];
    const how = kinds.length > 0 && h("p", `Click a ringed piece to ${kinds.join(" or ")}.`);
    return [how, rest.map((move) => button(t, move))];
  }
  t.covers(t.moves);
  return [
    pick.ready.length ? pick.ready.map((move) => button(t, move)) : h("p", "Click the next piece."),
    h("button.tt-button", { onclick: () => t.set({ picked: [] }) }, "Cancel"),
  ];
}

/** Cards that were opened to be read. @param {Scene} t */
function spread(t) {
  /** @type {{ label: string, faces: any[] }} */
  const { label, faces } = t.ui.spread;
  const close = () => t.set({ spread: undefined });
  return h(
    "div.tt-plain-spread",
    { role: "group", "aria-label": label },
    h(
      "p",
      h("b", `${label}: ${plural(faces.length, "card")}`),
      h("button.tt-button", { onclick: close }, "Close"),
    ),
    h(
      "div.tt-cards",
      faces.map((face, nth) => plainCard(face, { key: nth })),
    ),
  );
}

/** @param {Scene} t */
export function board(t) {
  const { names, over, turns } = t.view;
  const pick = picking(t);
  const drawn = t.notes.drawing;
  const all = everything(t, pick);
  const held = all.filter((one) => isHeld(one) && one.value !== null && one.value?.length !== 0);
  const rest = drawn ? [] : all.filter((one) => !isHeld(one)); // a drawing takes their place
  const shared = rest.filter(({ owners }) => owners.length === 0);
  /** @param {Lying} lying */
  const inRows = ({ at: { shape } }) => shape.owners && shape.shape !== "track";
  const seats = names.map((_, seat) =>
    player(
      t,
      seat,
      rest.filter(({ owners }) => owners[0] === seat),
    ),
  );
  const tiers = rows(shared.filter(inRows));
  /** Numbers lie beside a hand, as they are mostly this turn's. @param {Lying} lying */
  const byHand = ({ at }) => held.length > 0 && at.shape.shape === "counter";
  /** @param {Lying[]} some */
  const draw = (some) => some.map(({ at, value }) => labelled(at, value));
  const singles = draw(shared.filter((one) => !inRows(one) && !byHand(one)));
  const numbers = draw(shared.filter((one) => !inRows(one) && byHand(one)));
  const hands = held.map(({ at, value }) =>
    labelled(
      { ...at, tight: false },
      value,
      at.key.startsWith("hand") ? "your hand" : `your ${words(at.key)}`,
    ),
  );
  const picture = drawn && drawing(t, drawn);
  const beside = tiers.length > 0 && !t.narrow;
  const own = !beside && hands.length > 0 && h("div.tt-plain-singles", hands, numbers);
  // Last, as it needs to know which moves have a place.
  const atHand = [own, h("div.tt-plain-moves", buttons(t, pick))];
  return h(
    "div.tt-plain",
    { class: tiers.length > 0 && "tt-tiered" },
    h("div.tt-plain-seats", seats),
    h(
      "div.tt-plain-middle",
      picture,
      tiers,
      h("div.tt-plain-singles", singles, beside && [hands, numbers]),
    ),
    t.narrow ? t.atHand(h("div.tt-plain", atHand)) : atHand,
    h("span.tt-plain-turn", over ? plural(turns, "turn") : `Turn ${turns + 1}`),
    t.ui.spread && spread(t),
  );
}
