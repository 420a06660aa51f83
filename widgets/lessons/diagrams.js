// The 6 by 6 grid and the tree diagram, laid out by diagrams.py.

import { h } from "../kit/dom.js";
import { oneStop } from "../kit/focus.js";
import { die } from "../kit/pieces.js";

/** Picks show at once, without waiting for Python, and are Python's again once it has caught up. */
function picking(page, block) {
  if (!page.waiting) delete page.ui[block.pick];
  const picked = page.ui[block.pick] ?? block.picked;
  return (key, label) => {
    const on = picked.includes(key);
    const toggle = () => {
      const after = on ? picked.filter((other) => other !== key) : [...picked, key];
      page.send(block.pick, [after]);
      page.set({ [block.pick]: after });
    };
    return { key, "aria-pressed": on, "aria-label": label, onclick: toggle };
  };
}

export function grid(page, block) {
  const pick = picking(page, block);
  const [down, faces] = block.faces;
  const shown = (face, all) => (all.join("") === "123456" ? die(Number(face)) : face);
  const cell = ({ key, label }) => h("td", h("button", pick(key, `${down[parseInt(key[0], 16) - 1]} and ${faces[parseInt(key[1], 16) - 1]}: ${label}`), label));
  return h(
    "div.ls-grid",
    h("span.ls-across", block.columns),
    h("span.ls-down", block.rows),
    h(
      "table",
      h("thead", h("tr", h("td"), faces.map((face) => h("th", { scope: "col" }, shown(face, faces))))),
      h("tbody", oneStop("button", faces.length), block.cells.map((row, at) => h("tr", h("th", { scope: "row" }, shown(down[at], down)), row.map(cell)))),
    ),
  );
}

export function tree(page, block) {
  const pick = picking(page, block);
  const ends = block.ends.map((end) => ({ ...end, attrs: pick(end.key, `The path ${end.words}`) }));
  const chosen = (key) => ends.some((end) => end.attrs["aria-pressed"] && end.key.startsWith(key));
  const branch = (b) =>
    h(
      "g",
      { key: b.key, class: chosen(b.key) && "ls-chosen" },
      h("line", { x1: b.x1, y1: b.y1, x2: b.x2, y2: b.y2 }),
      h("text.ls-chance", { x: b.chance_x, y: b.chance_y }, b.chance),
      h("text", { x: b.x2 + 3, y: b.y2 + 4 }, b.label),
    );
  const end = ({ x, y, lead, width, chance, attrs }) => {
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      attrs.onclick();
    };
    return h(
      "g.ls-end",
      { ...attrs, role: "button", tabindex: 0, onkeydown },
      h("rect.ls-reach", { x: lead, y: y - 18, width: x - lead, height: 36 }),
      h("line", { x1: lead, y1: y, x2: x, y2: y }),
      h("rect", { x, y: y - 18, width, height: 36, rx: 8 }),
      h("text", { x: x + width / 2, y: y + 4 }, attrs["aria-pressed"] ? `✓ ${chance}` : "Pick"),
    );
  };
  return h("svg.ls-tree", { viewBox: `0 0 ${block.width} ${block.height}`, role: "group", "aria-label": "A tree diagram" }, block.branches.map(branch), ends.map(end));
}
