// Kits, score badges and the little pictures on cards.

import { h } from "../../kit/dom.js";

export const CLUBS = ["United", "Sporting", "Dynamo", "Rovers"];
const SHIRT = "M13 3q7 6 14 0l11 6-4 10-5-2v21H11V17l-5 2L2 9z";
// A pattern for each club, so that kits differ in more than colour.
const PATTERNS = {
  United: "M11 34h18v2H11zM17 13h6v6l-3 2-3-2z",
  Sporting: "M11 12h18v4H11zM11 20h18v4H11zM11 28h18v4H11z",
  Dynamo: "M24 6l5 2v4L14 38h-3v-9z",
  Rovers: "M13.5 5l3 2v31h-3zM23.5 7l3-2v33h-3z",
};
const SHAPES = {
  attack: "M1 2h14l8 10-8 10H1z",
  defence: "M12 1l10 3v8q0 8-10 11Q2 20 2 12V4z",
  money: "M12 1a11 11 0 1 0 .01 0z",
};
// Outlines on a 24 by 24 grid, by the first of these words that a card's effect has.
const DRAWINGS = {
  "injur": "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  "scout": "M10 3a7 7 0 1 0 .01 0zM15 15l7 7M7 10a3 3 0 0 1 3-3",
  "sign": "M4 17l1-5L15 2l4 4L9 16zM3 22q4-3 7 0t11-1",
  "scrap": "M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14M10 11v6M14 11v6",
  "release": "M13 3H4v18h9M10 12h12M18 8l4 4-4 4",
  "attack": "M14 2L4 14h7l-1 8 10-12h-7z",
  "draw": "M7 21V4M2 9l5-5 5 5M17 3v17M12 15l5 5 5-5",
  "defence": "M2 6h18l2 6v6H2zM2 12h20M8 6v6M14 6v6M6 18v2h2v-2M16 18v2h2v-2",
  "": "M3 17v3q9 4 18 0v-3M3 12v5q9 4 18 0v-5M3 7v5q9 4 18 0V7M3 7q9-6 18 0-9 5-18 0",
};
const STADIUM = "M2 13q10-7 20 0v6q-10 5-20 0zM2 13q10 6 20 0M4 11V4M2 3h4M20 11V4M18 3h4M12 17v4";

export const minus = (n) => String(n).replace("-", "−");
export const tint = (club) => (club ? `var(--rt-${club})` : "#5b6577");
export const ink = (club) => (club ? `var(--rt-${club}-ink)` : "var(--tt-ink)");

/** A club's shirt. A player of no club wears the plain colour of their `owner`. */
export function shirt(club, keeper = false, owner = "") {
  return h(
    "svg.rt-shirt",
    { viewBox: "0 0 40 40", "aria-hidden": true, class: keeper && "rt-keeper", style: { "--kit": tint(club || owner) } },
    h("path.rt-cloth", { d: SHIRT }),
    club && h("path.rt-pattern", { d: PATTERNS[club] }),
  );
}

/** A number in the shape of its score: attack, defence or money. */
export function badge(score, n) {
  return h(
    "svg.rt-badge",
    { viewBox: "0 0 24 24", role: "img", "aria-label": `${score} ${n}`, class: `rt-${score}` },
    h("path", { d: SHAPES[score] }),
    h("text", { x: score === "attack" ? 10.5 : 12, y: 16.5, class: String(n).length > 1 && "rt-long" }, minus(n)),
  );
}

export const booking = (red) => h("i.rt-booking", { class: red && "rt-red" });

/** A formation's rows of players, read from its name if that has them. */
function tactics(name) {
  const rows = name.match(/[1-6](-[1-6]){1,4}/)?.[0].split("-").map(Number) ?? [3, 4, 3];
  const dots = rows.map((count, row) =>
    Array.from({ length: count }, (_, at) => h("circle", { cx: 3 + (18 * (row + 0.5)) / rows.length, cy: 2 + (20 * (at + 0.5)) / count, r: 1.5 })),
  );
  return [h("rect", { x: 1, y: 1, width: 22, height: 22, rx: 2 }), dots];
}

export function picture(face, owner) {
  if (face.kind === "player") return shirt(face.club, face.position === "goalkeeper", owner);
  const effect = face.effect.toLowerCase();
  if (/(red|yellow) card/.test(effect)) return booking(effect.includes("red card"));
  const outline = face.kind === "stadium" ? STADIUM : Object.entries(DRAWINGS).find(([word]) => effect.includes(word))[1];
  return h("svg.rt-icon", { viewBox: "0 0 24 24", "aria-hidden": true }, face.kind === "formation" ? tactics(face.name) : h("path", { d: outline }));
}
