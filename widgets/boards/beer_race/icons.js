// The race's small pictures. A sort has a shape as well as a colour, and a racer has an initial.

import { h } from "../../kit/dom.js";

const STROKES = {
  bike: "M9 16a4 4 0 1 1-8 0a4 4 0 1 1 8 0M23 16a4 4 0 1 1-8 0a4 4 0 1 1 8 0M5 16l4-7h7.5L12 16zM12 16L8 6M6.5 6h4M19 16L15.5 5H18",
  "public-transport": "M8 3h8a3 3 0 0 1 3 3v9a3 3 0 0 1-3 3H8a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3M5 11h14M12 3v8M8.5 14.5h.1M15.5 14.5h.1M9 18l-3 4M15 18l3 4",
  hitchhike: "M2 11h4v10H2zM6 12l4-4 1-5c3 0 3.5 3 2.5 7H19a2 2 0 0 1 2 2.5L19.5 19a2.5 2.5 0 0 1-2.5 2H6",
  travel: "M12 2v20M5 5h13l3 3-3 3H5zM19 14H6l-3 2.5L6 19h13z",
  glass: "M5 8v11a2 2 0 0 0 2 2h7a2 2 0 0 0 2-2V8M16 11h3a2 2 0 0 1 2 2v2a2 2 0 0 1-2 2h-3M5 8a2.5 2.5 0 0 1 2-4 3.5 3.5 0 0 1 6.5 0A2.5 2.5 0 0 1 16 8zM9 12v5M12.5 12v5",
  chocolate: "M6 13V2h12v11M12 2v12M6 7.5h12M4.5 12l6 3 9-3v10h-15z",
  buy: "M5 11a6 6 0 0 1 6-6h2a6 6 0 0 1 6 6v9a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2zM9 5V2h6v3M8.5 14h7v5h-7zM9 10h6",
  cheese: "M2 11l13-7c4 1 7 4 7 7v9H2zM2 11h20M7 15h.1M12 17h.1M17 14.5h.1",
  exchange: "M3 8h17l-4-4M21 16H4l4 4",
  rest: "M20 15A9 9 0 1 1 9 4a8 8 0 0 0 11 11",
  home: "M3 21V11l4-4 3 3 2-8 2 8 3-3 4 4v10zM10 21v-5h4v5",
  warning: "M12 3l10 18H2zM12 10v5M12 18h.1",
  cards: "M8 6h11v15H8zM5 17V3h10",
};
const SHAPES = {
  abbey: "M0-11.5L10-3V9H-10V-3z",
  pale: "M10 0A10 10 0 1 1-10 0A10 10 0 1 1 10 0",
  brown: "M-7-9H7Q9-9 9-7V7Q9 9 7 9H-7Q-9 9-9 7V-7Q-9-9-7-9",
  dark: "M0-12L12 0 0 12-12 0z",
};

export const SORTS = Object.keys(SHAPES);
export const WAYS = ["bike", "public-transport", "hitchhike"];
export const WAY_NAMES = ["Bike", "Public transport", "Hitchhike"];

export const strokes = (name, attrs) => h("path.br-strokes", { d: STROKES[name], ...attrs });

export function icon(name, t) {
  const drawn = name === "taste" ? (t.notes.theme === "chocolate" ? "chocolate" : "glass") : name;
  return h("svg.br-icon", { viewBox: "0 0 24 24", "aria-hidden": true }, strokes(drawn));
}

export const shape = (sort) => h("path.br-sort", { class: `br-${sort}`, d: SHAPES[sort] });

export const sortIcon = (sort) => h("svg.br-icon", { viewBox: "-13 -13 26 26", "aria-hidden": true }, shape(sort));

export const tint = (seat) => ({ "--who": `var(--tt-seat-${seat})`, "--who-ink": `var(--tt-ink-${seat})` });

/** Green and Gold share a first letter, so a racer's mark is two. */
export const initials = (t, seat) => t.view.names[seat].slice(0, 2);

export const disc = (t, seat, attrs) => h("b.br-disc", { "aria-hidden": true, ...attrs, style: { ...tint(seat), ...attrs?.style } }, initials(t, seat));
