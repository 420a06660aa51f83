// The pictures: cars, dials, and the emblems on cards.

import { h } from "../../kit/dom.js";

// Side views by stage, facing right: the body, its glass, and each wheel's x and radius.
const CARS = {
  1: ["M14 30V19l7-12h33l12 11 17 3q4 1 4 5v4z", "M24 10h13v8H19zM40 10h13l9 8H40z", [[28, 6], [73, 6]]],
  2: ["M7 30l1-11 14-2 13-8h22l13 9 20 3q4 1 4 5v4z", "M36 11h9v7H26zM48 11h8l10 7H48z", [[24, 6.5], [77, 6.5]]],
  3: ["M3 29V17l-2-4h10l2 3 11-1 13-6h17l11 8h6v-4h9v5l15 2q3 1 3 4v6z", "M38 11h7v6H27zM48 11h6l8 6H48z", [[21, 8], [80, 6.5]]],
  4: ["M1 2l17 2v3l-6-.5 5 11h5v-5h9v4l5-6h9l7 9 44 7v4H12l-3-12-1-12-7-1z", "M38 13h6l5 7H34z", [[19, 10], [88, 4.5]]],
};

export function car(stage, colour) {
  const [body, glass, wheels] = CARS[stage];
  const wheel = ([cx, r]) => [h("circle.cl-tyre", { cx, cy: 37 - r, r }), h("circle.cl-hub", { cx, cy: 37 - r, r: r * 0.45 })];
  return h(
    "svg.cl-car",
    { viewBox: "0 0 100 38", "aria-hidden": true, style: { "--paint": colour } },
    h("path.cl-body", { d: body }),
    h("path.cl-glass", { d: glass }),
    wheels.map(wheel),
  );
}

export function smoke() {
  const puffs = [[12, 24, 7], [20, 16, 9], [9, 11, 7], [25, 25, 5]];
  return h(
    "svg.cl-smoke",
    { viewBox: "0 0 34 34", "aria-hidden": true },
    puffs.map(([cx, cy, r]) => h("circle", { cx, cy, r })),
    h("path", { d: "M13 34q-5-7 1-12 0 4 3 4-1-6 4-9 0 6 4 10 2 4-2 7z" }),
  );
}

const DIE = 6;

/** A dial from 0 to `top`. `red` is where its warning zone ends. */
function dial(label, value, top, red = 0) {
  const share = (n) => Math.max(0, Math.min(1, n / top));
  const arc = (name, n) =>
    h(`path.${name}`, { d: "M11.5 47A26 26 0 1 1 56.5 47", pathLength: 100, style: { "stroke-dasharray": `${100 * share(n)} 200` } });
  return h(
    "svg.cl-dial",
    { viewBox: "0 0 68 68", role: "img", "aria-label": `${value} ${label}`, class: red > 0 && value <= red && "cl-low" },
    h("circle.cl-face", { cx: 34, cy: 34, r: 33 }),
    arc("cl-scale", top),
    arc("cl-level", value),
    red > 0 && arc("cl-red", red),
    h("path.cl-needle", { d: "M31.5 15L34 3l2.5 12z", style: { transform: `rotate(${240 * share(value) - 120}deg)` } }),
    h("text.cl-reading", { x: 34, y: 41 }, String(value)),
    h("text.cl-unit", { x: 34, y: 58 }, label),
  );
}

/** HP and R. The red zone is the R that one race's damage could use up. */
export function dials({ hp, top_hp: top, r, max_r: full, wear }) {
  return [dial("HP", hp, top), dial(`R of ${full}`, Math.max(0, r), full, DIE + wear)];
}

const EMBLEMS = {
  upgrade: "M17 4h6l1 4 3 1 4-2 4 5-3 3 1 3 4 1v5l-4 1-1 3 2 4-4 4-4-3-3 1-1 4h-6l-1-4-3-1-4 2-4-5 3-3-1-3-4-1v-5l4-1 1-3-2-4 4-4 4 3 3-1zM20 14a7 7 0 1 0 .1 0z",
  garage: "M2 17L20 4l18 13v20h-6V19H8v18H2zM10 22h20v3H10zM10 28h20v3H10zM10 34h20v3H10z",
  boost: "M24 2L7 23h10l-3 16 19-23H22z",
  repair: "M27 3a10 10 0 0 0-9 14L4 31a3.5 3.5 0 0 0 5 5l14-14a10 10 0 0 0 14-11l-6 6-6-2-2-6z",
  shield: "M20 2l15 6v11q0 13-15 20Q5 32 5 19V8zM12 19l-3 3 9 8 13-15-3-3-10 12z",
  sabotage: "M17 13a12.5 12.5 0 1 0 9 4l3-4-5-4-3 4zM28 9l4-5 2 2-4 4zM35 9h4v2h-4zM28 1h2v3h-2zM9 24a8 8 0 0 1 7-7v3a5 5 0 0 0-4 4z",
};

export function emblem(name) {
  return h("svg.cl-emblem", { viewBox: "0 0 40 40", "aria-hidden": true }, h("path", { d: EMBLEMS[name], "fill-rule": "evenodd" }));
}

export const dollars = (sum) => `$${sum.toLocaleString("en-GB")}`;
export const seatColour = (seat) => `var(--tt-seat-${seat})`;
export const stageColour = (stage) => ["#57534e", "#0f766e", "#4f46b8", "#b45309", "#a21caf"][stage];
