// The shapes that a board drew in Python with a Pen, as one picture.

/** @import { Scene } from "./types.js" */
/** @typedef {Record<string, any>} Shape */

import { h, merge } from "../kit/dom.js";
import { die } from "../kit/pieces.js";

/** @param {Shape} shape */
const paint = ({ fill }) =>
  typeof fill === "number" ? `var(--tt-seat-${fill % 6})` : (fill ?? "transparent");

/** An outline, and the middle and the size of the room inside it. @param {Shape} s */
function outline(s) {
  const style = { fill: paint(s) };
  if (s.shape === "rect") {
    const edge = h("rect", { x: s.x, y: s.y, width: s.width, height: s.height, rx: 4, style });
    return { edge, x: s.x + s.width / 2, y: s.y + s.height / 2, wide: s.width, high: s.height };
  }
  if (s.shape === "circle") {
    const edge = h("circle", { cx: s.x, cy: s.y, r: s.radius, style });
    return { edge, x: s.x, y: s.y, wide: 1.8 * s.radius, high: 2 * s.radius };
  }
  const [across, down] = [0, 1].map((axis) =>
    s.points.map((/** @type {number[]} */ point) => point[axis]),
  );
  const [left, top] = [Math.min(...across), Math.min(...down)];
  const [wide, high] = [Math.max(...across) - left, Math.max(...down) - top];
  return {
    edge: h("polygon", { points: s.points.join(" "), style }),
    x: left + wide / 2,
    y: top + high / 2,
    wide,
    high,
  };
}

/** @param {Scene} t @param {Shape} s */
function drawShape(t, s) {
  if (s.shape === "line")
    return h("polyline", {
      points: s.points.join(" "),
      style: { stroke: paint(s), "stroke-width": s.width },
    });
  if (s.shape === "text")
    return h("text", { x: s.x, y: s.y, "font-size": s.size, style: { fill: paint(s) } }, s.text);
  if (s.shape === "die") {
    return h(
      "g.tt-die",
      { transform: `translate(${s.x} ${s.y}) scale(${s.size / 40})` },
      h("title", `a die showing ${s.face}`),
      die(s.face).children,
    );
  }
  const { edge, x, y, wide, high } = outline(s);
  const move = t.find({ key: s.move });
  const size = Math.min(high / 2, (1.5 * wide) / Math.max(2, s.text.length), 28);
  return h(
    "g.tt-shape",
    merge({ class: typeof s.fill === "number" && "tt-of-a-seat" }, t.move(move)),
    move && h("title", move.label),
    edge,
    s.text && h("text", { x, y, "font-size": size, "aria-hidden": move && true }, s.text),
  );
}

/** @param {Scene} t @param {{ size: number[], shapes: Shape[] }} drawn */
export function drawing(t, { size, shapes }) {
  const about = { viewBox: `0 0 ${size.join(" ")}`, role: "group", "aria-label": "The board" };
  return h(
    "svg.tt-drawing",
    about,
    shapes.map((shape) => drawShape(t, shape)),
  );
}
