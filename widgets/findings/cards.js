// The table of every card, which narrows to those that match as a search is typed.

import { h } from "../kit/dom.js";
import { numberTable, plural } from "../kit/numbers.js";
import { matches, searchBox } from "./search.js";

/**
 * @param {import("../kit/types.js").Page} page
 * @param {{ rows: Record<string, string>[] }} table
 */
export default function draw(page, { rows }) {
  const query = page.ui["find a card"] ?? "";
  const found = rows.filter((row) => matches(`${row.Card} ${row.Kind} ${row.Finding}`, query));
  const all = plural(rows.length, "card");
  return h(
    "div.tt-stack.tt-card-table",
    searchBox(page, "find a card", "Find a card", "a name, a kind or a finding"),
    h("p.tt-quiet", { role: "status" }, query ? `${found.length} of ${all}` : all),
    found.length > 0 && numberTable(found, ""),
  );
}
