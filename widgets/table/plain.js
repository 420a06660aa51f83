// The board of a game that has drawn none: a score for each seat, and its view laid out neatly.

import { h } from "../kit/dom.js";
import { card } from "../kit/pieces.js";

const COMMON = new Set(["seat", "to_move", "turns", "over", "winners", "scores", "names", "hand"]);

const isCard = (value) => typeof value?.name === "string" && "text" in value;
const words = (key) => key.replaceAll("_", " ");

function cards(t, faces) {
  return h(
    "div.tt-cards",
    faces.map((face, at) => {
      const moves = t.moves.filter((move) => move.card === face.name);
      const numbers = Object.entries(face).filter(([key, value]) => typeof value === "number" && key !== "count");
      const foot = numbers.map(([key, value]) => `${words(key)} ${value}`).join(", ");
      return card(face, { key: `${at} ${face.name}`, foot }, moves.length === 1 ? t.move(moves[0]) : {});
    }),
  );
}

function shown(t, value) {
  if (isCard(value)) return card(value, { small: true });
  if (Array.isArray(value) && value.length && value.every(isCard)) return cards(t, value);
  if (Array.isArray(value)) return h("div.tt-plain-list", value.length ? value.map((item) => shown(t, item)) : "none");
  if (value && typeof value === "object") return facts(t, Object.entries(value));
  return h("b", typeof value === "boolean" ? (value ? "yes" : "no") : String(value ?? "none"));
}

function facts(t, entries) {
  return h("div.tt-row", entries.map(([key, value]) => h("div.tt-figure", { key }, h("span", words(key)), shown(t, value))));
}

export function board(t) {
  const { names, scores, to_move: toMove } = t.view;
  const player = (name, seat) =>
    h(
      "div.tt-plain-seat",
      { class: seat === toMove && "tt-to-move", style: { background: `var(--tt-seat-${seat % 6})` } },
      h("span", name, seat === toMove && " ◂"),
      h("b", String(scores[seat])),
    );
  const rest = Object.entries(t.view).filter(([key, value]) => !COMMON.has(key) && String(value) !== String(scores));
  return h("div.tt-plain", h("div.tt-plain-seats", names.map(player)), facts(t, rest));
}

export function hand(t) {
  const held = t.view.hand;
  if (!held || held.length === 0) return null;
  return Array.isArray(held) && held.every(isCard) ? cards(t, held) : facts(t, [["hand", held]]);
}
