// Things on a table: cards and dice.

import { h, merge } from "./dom.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** A die showing `face`. `tint` is a CSS colour for its body. */
export function die(face, { tint, label = `a die showing ${face}` } = {}) {
  const pips = PIPS[face]?.map((at) => h("circle", { cx: 10 + 10 * (at % 3), cy: 10 + 10 * Math.floor(at / 3), r: 3.6 }));
  return h(
    "svg.tt-die",
    { viewBox: "0 0 40 40", role: "img", "aria-label": label, class: tint && "tt-tinted", style: { "--tint": tint } },
    h("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    pips ?? h("text", { x: 20, y: 27, "text-anchor": "middle" }, String(face)),
  );
}

/** A card's text, a sentence to a line, with no number left alone on one. */
function lines(text = "") {
  return text.replace(/(?<!\S{11}) (?=[+−]\d)/g, "\u00a0").split(/(?<=\.) /).map((line) => h("p", line));
}

/**
 * A card. `face` has `name`, `text` and `source`, as in a view.
 * `look`: `tint` (a dark CSS colour), `kind`, `corner`, `art`, `body` (in place of the text),
 * `foot`, `small`, `piece` (its name, if `face` has more than text there), and `why`, the reason that it cannot be played.
 */
export function card(face, look = {}, attrs = {}) {
  const own = {
    key: look.key ?? face.name,
    "data-piece": look.piece ?? face.name,
    class: [look.small && "tt-small", look.why && "tt-barred"],
    style: { "--tint": look.tint, ...attrs.style },
  };
  return h(
    "div.tt-card",
    { ...merge(own, attrs), style: own.style },
    h("div.tt-card-head", h("b", face.name), look.corner !== undefined && h("span.tt-card-corner", look.corner)),
    look.art && h("div.tt-card-art", look.art),
    h("div.tt-card-text", look.body ?? lines(face.text)),
    (look.why || look.foot) && h("div.tt-card-foot", look.why || look.foot),
    h("div.tt-card-source", h("span", look.kind ?? face.kind), h("span", { class: face.source === "stand-in" && "tt-stand-in" }, face.source)),
  );
}

/** A face-down pile. */
export function pile(count, label) {
  return h("div.tt-pile", h("div.tt-back", { class: !count && "tt-empty" }, h("b", String(count))), h("span", label));
}
