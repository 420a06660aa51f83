// A card that no board draws: the same on the table, on paper and in a picture.

import { h, merge } from "../kit/dom.js";
import { card } from "../kit/pieces.js";

/**
 * What tabletop/cards/face_parts.py makes of a card.
 * @typedef {object} Parts
 * @property {string} name
 * @property {string} kind
 * @property {string[]} colours The first that the browser knows is used.
 * @property {string} corner
 * @property {string} art
 * @property {string[][]} stats
 * @property {{ label: string, words: string, flavour: boolean }[]} text
 * @property {string} back
 * @property {string} mark
 * @property {Record<string, string>} icons
 */
/** @typedef {Record<string, string>} Pictures Addresses, by name. */

const UNPRINTED = new Set(["name", "kind", "count", "effect", "source", "text"]);
const PICTURE = /\.(png|jpe?g|gif|webp|svg)$/i;
const MARKS =
  /\{([^{}]+)\}|\*\*(\S(?:.*?\S)??\*?)\*\*|(?<![\p{L}\p{N}*])\*([^\s*](?:[^*]*[^\s*])?)\*(?![\p{L}\p{N}])/gu;

/** @type {{ cards: Parts[], pictures: Pictures }} */
let declared = { cards: [], pictures: {} };

/**
 * Says which game's cards are about to be drawn. A lab's own look goes before the game's.
 * @param {import("../kit/types.js").Page} page
 * @param {string | null} module
 */
export function useFaces(page, module) {
  declared = page.modules.get(page.ui.faces ?? module)?.default ?? { cards: [], pictures: {} };
}

/** @param {string} key */
export const words = (key) => key.replaceAll("_", " ");

/** @param {Record<string, string>} table @param {string} key */
const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** @type {CanvasRenderingContext2D | undefined} */
let pen;

/** A card's colour, and one that can be read on it. @param {string[]} colours */
export function inks(colours) {
  pen ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  pen.fillStyle = "#3b4a6b";
  for (const colour of colours.toReversed()) pen.fillStyle = colour; // what is no colour is ignored
  const tint = /^#\w{6}$/.exec(String(pen.fillStyle))?.[0] ?? "#3b4a6b";
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (Number.parseInt(tint.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  const light = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19;
  return { "--tint": tint, "--on-tint": light ? "#000" : "#fff" };
}

/**
 * Text with its `{icons}`, `**bold**` and `*italics*`. All else stays as it was typed.
 * @param {string} text @param {Parts} parts @param {Pictures} pictures
 * @returns {any[]}
 */
function marked(text, parts, pictures) {
  const nodes = [];
  let at = 0;
  for (const found of text.matchAll(MARKS)) {
    const [whole, name, bold, italic] = found;
    nodes.push(text.slice(at, found.index));
    at = found.index + whole.length;
    const icon = name && own(parts.icons, name);
    const src = icon && own(pictures, icon);
    if (!name) nodes.push(h(bold ? "strong" : "em", marked(bold ?? italic, parts, pictures)));
    else if (src) nodes.push(h("img.tt-face-icon", { src, alt: name }));
    else nodes.push(icon && !PICTURE.test(icon) ? icon : whole);
  }
  return [...nodes, text.slice(at)];
}

/**
 * @param {Parts} parts @param {Pictures} pictures
 * @param {object} [look] @param {{ style?: object }} [attrs]
 */
export function faceCard(parts, pictures, look = {}, attrs = {}) {
  /** @param {string} text */
  const written = (text) => marked(text, parts, pictures);
  const stats = parts.stats.map(([label, value]) =>
    h("span", h("bdi", { class: value.length > 4 && "tt-wordy" }, written(value)), h("bdi", label)),
  );
  const text = parts.text.map(({ label, words, flavour }) => [
    label && h("small.tt-face-label", { dir: "auto" }, label),
    words
      .split("\n")
      .map((line) => h("p", { dir: "auto", class: flavour && "tt-flavour" }, written(line))),
  ]);
  const src = own(pictures, parts.art);
  const style = { ...inks(parts.colours), ...attrs.style };
  return card(
    { name: h("bdi.tt-face-name", written(parts.name)), source: parts.mark },
    {
      key: parts.name,
      piece: parts.name,
      kind: h("bdi", written(parts.kind)),
      corner: parts.corner ? h("bdi", written(parts.corner)) : undefined,
      art: src && h("img.tt-face-picture", { src, alt: "" }),
      body: [stats.length > 0 && h("div.tt-plain-numbers", stats), text],
      ...look,
    },
    { ...merge({ class: "tt-face" }, attrs), style },
  );
}

/** @param {Parts} parts @param {Pictures} pictures @param {string} title */
export function backOf({ back }, pictures, title) {
  const src = own(pictures, back);
  const said = back && !PICTURE.test(back) ? back : title;
  return h(
    "div.tt-face-back",
    src ? h("img.tt-face-picture", { src, alt: "" }) : h("b", { dir: "auto" }, said),
  );
}

/** For a card that is in no sheet. @param {Record<string, any>} face @returns {Parts} */
function bare(face) {
  const stats = Object.entries(face)
    .filter(([key, value]) => !UNPRINTED.has(key) && value !== "" && value !== null)
    .map(([key, value]) => [words(key), String(value)]);
  const text = [{ label: "", words: face.text ?? "", flavour: false }];
  const mark = face.source === "stand-in" ? face.source : "";
  const [name, kind] = [String(face.name), face.kind ?? ""];
  return { name, kind, colours: [], corner: "", art: "", stats, text, back: "", mark, icons: {} };
}

/** A card from a view. @param {Record<string, any>} face @param {object} [look] @param {object} [attrs] */
export function plainCard(face, look = {}, attrs = {}) {
  const named = declared.cards.filter((parts) => parts.name === face.name);
  return faceCard(named.length === 1 ? named[0] : bare(face), declared.pictures, look, attrs);
}
