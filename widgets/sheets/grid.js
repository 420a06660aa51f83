// A spreadsheet's grid: arrows and Enter move, a block pastes, and problems show at their cells.

import { h } from "../kit/dom.js";
import { drawBlocks } from "../kit/blocks.js";
import { dropTarget } from "../kit/files.js";

/** The rows of text that a spreadsheet puts on the clipboard. */
function pasted(text) {
  const rows = [[]];
  const cell = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/gy;
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(cell)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

function focusCell(root, row, column) {
  const input = root.querySelector(`input[data-row="${row}"][data-column="${column}"]`);
  input?.focus();
  input?.select();
  return Boolean(input);
}

function move(grid, event, row, column) {
  const { key, target } = event;
  const order = [grid.header, ...grid.rows.map((line) => line.number)];
  const whole = target.selectionStart === 0 && target.selectionEnd === target.value.length;
  const down = { ArrowDown: 1, ArrowUp: -1, Enter: event.shiftKey ? -1 : 1 }[key] ?? 0;
  const left = key === "ArrowLeft" && (whole || target.selectionEnd === 0);
  const right = key === "ArrowRight" && (whole || target.selectionStart === target.value.length);
  if (event.altKey || event.isComposing || (!down && (event.shiftKey || (!left && !right)))) return;
  const to = [order[order.indexOf(row) + down], column + right - left];
  if (focusCell(target.closest(".sh"), ...to)) event.preventDefault();
}

function cell(page, grid, own, row, at, value, was) {
  const column = grid.columns[at];
  const faults = grid.problems.filter((problem) => problem.row === row && problem.at === at);
  const shown = value.replaceAll("\n", column.heading.toLowerCase().startsWith("effect") ? "; " : " ");
  const here = own.row === row && own.column === at;
  const put = (target, block) => {
    target.ttTyped = false;
    page.drafts.hold(grid.label);
    page.send(grid.put, [row, at, block]);
  };
  // What was being typed here at a reload goes in as an edit, unless the cell has changed since.
  const place = JSON.stringify([row, at, column.heading, value]);
  const rescue = (el) => {
    const [, typed] = own.left;
    own.left = undefined;
    queueMicrotask(() => put(el, [[typed]]));
  };
  const input = h("input", {
    type: "text",
    value: shown,
    autocomplete: "off",
    spellcheck: "false",
    list: row !== grid.header && column.choices.length ? `${own.id}-${at}` : undefined,
    tabindex: here ? 0 : -1,
    "data-row": row,
    "data-column": at,
    "aria-label": row === grid.header ? `Heading of column ${column.letter}` : `Row ${row}, ${column.heading || column.letter}`,
    "aria-invalid": faults.length ? true : undefined,
    "aria-describedby": here ? `${own.id}-about` : undefined,
    onfocus: () => {
      Object.assign(own, { row, column: at });
      page.redraw();
    },
    oninput: ({ target }) => {
      target.ttTyped = true;
      page.drafts.hold(grid.label, [place, target.value]);
    },
    onchange: ({ target }) => {
      if (target.ttTyped) put(target, [[target.value]]);
    },
    onkeydown: (event) => {
      if (event.key !== "Escape") return move(grid, event, row, at);
      event.target.value = shown;
      event.target.ttTyped = false;
      page.drafts.hold(grid.label);
    },
    onpaste: (event) => {
      const block = pasted(event.clipboardData.getData("text/plain"));
      if (block.length === 1 && block[0].length === 1) return;
      event.preventDefault();
      put(event.target, block);
    },
    // An edit that Python refused or undid leaves `value` as it was, so the patch would miss it.
    hook: (el) => {
      if (own.left?.[0] === place) rescue(el);
      if (!el.ttTyped && !page.waiting && el.value !== shown) el.value = shown;
    },
  });
  const marks = [faults.length && "sh-bad", was !== undefined && "sh-changed", column.number && "sh-number", !column.used && "sh-unused"];
  const style = row === grid.header ? { "min-width": `min(55cqw, ${0.9 * column.width + (column.choices.length ? 4 : 2.5)}ch)` } : undefined;
  return h(row === grid.header ? "th" : "td", { class: marks, style, scope: row === grid.header && "col" }, input);
}

/** What is wrong with the cell in focus, or else what it takes and how its card reads. */
function about(grid, own) {
  const column = grid.columns[own.column];
  const line = grid.rows.find((one) => one.number === own.row);
  const faults = grid.problems.filter((problem) => problem.row === own.row && problem.at === own.column);
  const was = line?.was[own.column];
  const usual = [
    was !== undefined && `It was ${was === "" ? "empty" : was}.`,
    !column.used ? "The game does not use this column." : line && column.takes !== "some text" && `Takes ${column.takes}.`,
    line?.text && `The card reads: ${line.text}`,
  ];
  const words = faults.length ? faults.map((fault) => fault.message) : usual;
  return h("p.sh-about", { id: `${own.id}-about` }, h("b", `${column.letter}${own.row}`), h("span", words.filter(Boolean).join(" ")));
}

function problemList(page, grid, own) {
  const go = ({ row, at }) => {
    own.goTo = () => [row, Math.max(0, at)];
    page.send(grid.turn, [row]);
  };
  return h(
    "ul.sh-problems",
    grid.problems.map((problem) =>
      h("li", h("button", { onclick: () => go(problem) }, h("b", `Row ${problem.row}, ${problem.column}: `), problem.message)),
    ),
  );
}

export default function draw(page, grid) {
  const own = (page.ui[`grid ${grid.put}`] ??= { id: `sh-${Math.random().toString(36).slice(2)}`, column: 0, left: page.drafts.left(grid.label) });
  const line = grid.rows.find((one) => one.number === own.row);
  if (!line && own.row !== grid.header) {
    own.row = (grid.rows.find((one) => one.number > own.row) ?? grid.rows[0])?.number ?? grid.header;
  }
  own.column = Math.min(own.column, grid.columns.length - 1);
  const onRow = own.row !== grid.header;
  const add = (like) => {
    own.goTo = (now) => [now.rows.at(-1).number, 0];
    page.send(grid.add, [like]);
  };
  const arrive = (el) => {
    if (!own.goTo || page.waiting) return;
    const to = own.goTo(grid);
    own.goTo = undefined;
    focusCell(el, ...to);
  };
  const head = h("tr", h("th.sh-row", { scope: "col" }, String(grid.header)), grid.columns.map((column, at) => cell(page, grid, own, grid.header, at, column.heading)));
  const body = grid.rows.map(({ number, cells, was, fresh }) =>
    h(
      "tr",
      { key: number, class: number === own.row && "sh-here" },
      h("th.sh-row", { scope: "row", class: fresh && "sh-changed" }, String(number)),
      cells.map((value, at) => cell(page, grid, own, number, at, value, was[at])),
    ),
  );
  return h(
    "div.sh",
    { ...dropTarget(page, { action: grid.load, limit: grid.limit }), hook: arrive },
    grid.problems.length > 0 && problemList(page, grid, own),
    h("div.sh-frame", about(grid, own), h("div.sh-scroll", h("table.sh-grid", { "aria-label": grid.label }, h("thead", head), h("tbody", body)))),
    grid.columns.map((column, at) => h("datalist", { id: `${own.id}-${at}` }, column.choices.map((value) => h("option", { value })))),
    h(
      "div.tt-row",
      h("button.tt-button", { onclick: () => add(null) }, "Add a row"),
      h("button.tt-button", { disabled: !onRow, onclick: () => add(own.row) }, onRow ? `Copy row ${own.row}` : "Copy row"),
      h("button.tt-button", { disabled: !onRow, onclick: () => page.send(grid.remove, [own.row]) }, onRow ? `Remove row ${own.row}` : "Remove row"),
      drawBlocks(page, grid.tools),
    ),
  );
}
