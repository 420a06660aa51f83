// Numbers for people: percentages, odds as bars, and tables.

import { h } from "./dom.js";

/** Never rounds a chance to 0% or 100% unless it is exactly that. */
export function percent(p) {
  const off = Math.min(p, 1 - p);
  if (off > 0 && off < 0.0001 - 1e-12) return p < 0.5 ? "<0.01%" : ">99.99%";
  if (off > 0 && off < 0.001 - 1e-12) return `${(100 * p).toFixed(2)}%`;
  const fine = p > 0 && p < 1 && (p < 0.1 || p > 0.99);
  return `${(100 * p).toFixed(fine ? 1 : 0)}%`;
}

export const signed = (n) => (n < 0 ? `−${-n}` : `+${n}`);

export const plural = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

export function oddsBars(odds) {
  return h(
    "div.tt-odds",
    odds.map(({ name, p, fraction }) =>
      h(
        "div.tt-odds-row",
        { key: name },
        h("span", name),
        h("span.tt-odds-bar", h("i", { style: { width: `${100 * p}%` } })),
        h("span.tt-quiet", p > 0 && p < 1 && fraction),
        h("b", percent(p)),
      ),
    ),
  );
}

function cell(value) {
  if (typeof value !== "number") return h("td", value === null ? "" : String(value ?? ""));
  return h("td.tt-number", String(Number.isInteger(value) ? value : Number(value.toPrecision(4))));
}

export function numberTable(rows, caption) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const numeric = (name) => rows.some((row) => typeof row[name] === "number");
  return h(
    "div.tt-scroll",
    { tabindex: 0, role: "group", "aria-label": caption || "Table" },
    h(
      "table.tt-table",
      caption && h("caption", caption),
      h("thead", h("tr", columns.map((name) => h("th", { scope: "col", class: numeric(name) && "tt-number" }, name)))),
      h("tbody", rows.map((row) => h("tr", columns.map((name) => cell(row[name]))))),
    ),
  );
}
