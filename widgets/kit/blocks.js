// Draws each kind of block in blocks.py.

import { h, once } from "./dom.js";
import { drawChart } from "./charts.js";
import { dropTarget, sendFile } from "./files.js";
import { focusFrom } from "./focus.js";
import { numberTable, oddsBars } from "./numbers.js";

export function drawBlocks(page, blocks) {
  return blocks.filter(Boolean).map((block) => BLOCKS[block.type](page, block));
}

/** The attributes of a link to another notebook, for the kind of page that this is. */
export function linkTo(page, notebook) {
  if (!page.inLab) return { href: globalThis.tabletopAddress?.(notebook) ?? notebook };
  // JupyterLab has the open notebook in its path, and JupyterLite in its query.
  const here = location.pathname.split("/tree/")[1] ?? new URLSearchParams(location.search).get("path") ?? "";
  const path = decodeURIComponent(new URL(notebook, `file:///${here}`).pathname.slice(1));
  return {
    href: notebook,
    "data-commandlinker-command": "docmanager:open",
    "data-commandlinker-args": JSON.stringify({ path }),
  };
}

/** Keyed, or a block that appears above would take its element, with what is being typed in it. */
function custom(page, block) {
  const drawn = page.modules.get(block.script).default(page, block);
  for (const node of [drawn].flat(Infinity)) {
    if (node?.tag) node.attrs.key ??= block.script;
  }
  return drawn;
}

function field(block, control, extra) {
  return h(`label.tt-field.tt-${block.type}`, { key: block.action }, h("span", block.label, extra), control);
}

function upload(page, block) {
  const choose = async ({ target }) => {
    await sendFile(page, block, target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
  return h(
    "label.tt-button.tt-upload",
    { key: block.action, ...dropTarget(page, block) },
    block.label,
    h("input.tt-unseen", { type: "file", accept: block.accept, onchange: choose }),
  );
}

/** The attributes of an input or a textarea that edits an entry block. */
export function entryAttributes(page, block) {
  const { draft, typing } = block;
  return {
    value: (draft && page.drafts.recall(draft, typing)) ?? block.value ?? "",
    placeholder: block.hint,
    autocomplete: "off",
    oninput: ({ target }) => {
      target.ttTyped = true;
      if (draft) page.drafts.type(draft, typing, target.value);
    },
    onchange: ({ target }) => {
      target.ttTyped = false;
      page.send(block.action, [target.value]);
    },
  };
}

function entry(page, block) {
  const attrs = { key: block.draft, ...entryAttributes(page, block) };
  if (block.lines > 1) return field(block, h("textarea", { ...attrs, rows: block.lines }));
  return field(block, h("input", { ...attrs, type: "text" }));
}

function slider(page, block) {
  const { action, low: min, high: max, step } = block;
  const value = page.ui[action] ?? block.value;
  const oninput = ({ target }) => page.set({ [action]: Number(target.value) });
  const onchange = ({ target }) => {
    delete page.ui[action];
    page.send(action, [Number(target.value)]);
  };
  return field(block, h("input", { type: "range", min, max, step, value, oninput, onchange }), h("b", ` ${value}`));
}

function whenSeen(page, block) {
  const hook = (el) => {
    el.ttAction = block.action;
    if (el.ttWatcher) return;
    el.ttWatcher = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      el.ttWatcher.disconnect();
      page.send(el.ttAction);
    });
    el.ttWatcher.observe(el);
  };
  return h("span.tt-seen", { key: `seen ${block.action}`, hook });
}

function top(page, block) {
  const hook = once((el) => {
    el.scrollIntoView({ block: "start" });
    focusFrom(el);
  });
  return h("span.tt-seen", { key: `top ${block.of}`, hook });
}

const BLOCKS = {
  heading: (page, block) => h(`h${block.level}.tt-heading`, block.text),
  text: (page, block) => h("p", { class: block.tone && `tt-${block.tone}` }, block.text),
  prose: (page, block) => h("div.tt-prose", { html: block.html }),
  row: (page, block) => h("div.tt-row", drawBlocks(page, block.items)),
  columns: (page, block) => h("div.tt-columns", drawBlocks(page, block.items)),
  stack: (page, block) =>
    h("div.tt-stack", { class: block.boxed && "tt-box" }, drawBlocks(page, block.items)),
  fold: (page, block) =>
    h("details.tt-fold", { key: block.label, hook: block.opened && once((el) => (el.open = true)) }, h("summary", block.label), h("div.tt-stack", drawBlocks(page, block.items))),
  figure: (page, block) =>
    h("div.tt-figure", h("span", block.label), h("b", block.value), h("small", block.note)),
  table: (page, block) => numberTable(block.rows, block.caption),
  chart: (page, block) => drawChart(page, block.chart),
  odds: (page, block) => oddsBars(block.odds),
  link: (page, block) => h("a.tt-button", linkTo(page, block.to), block.label),
  custom,
  button: (page, block) =>
    h(
      "button.tt-button",
      {
        key: block.label,
        class: block.primary && "tt-primary",
        disabled: !block.action,
        "data-asks": block.asks,
        onclick: ({ detail }) => (block.single && detail > 1) || page.send(block.action),
      },
      block.label,
    ),
  progress: (page, block) =>
    h(
      "div.tt-row.tt-progress",
      h("label", block.label, h("progress", { max: 1, value: block.job.share })),
      h("button.tt-button", { onclick: () => page.send(block.stop) }, "Stop"),
    ),
  switch: (page, block) =>
    h(
      "label.tt-switch",
      { key: block.action },
      h("input", {
        type: "checkbox",
        checked: block.value,
        onchange: ({ target }) => page.send(block.action, [target.checked]),
      }),
      block.label,
    ),
  choice: (page, block) =>
    field(
      block,
      h(
        "select",
        { value: block.value, onchange: ({ target }) => page.send(block.action, [target.value]) },
        block.options.map((label) => h("option", { key: label, value: label }, label)),
      ),
    ),
  seen: whenSeen,
  top,
  upload,
  entry,
  slider,
};
