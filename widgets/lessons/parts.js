// Draws the blocks in parts.py.

import { drawBlocks } from "../kit/blocks.js";
import { h } from "../kit/dom.js";
import { die } from "../kit/pieces.js";
import { grid, tree } from "./diagrams.js";
import { code, paste, pupilLink } from "./sharing.js";

const button = (label, onclick, attrs = {}) => h("button.tt-button", { key: label, type: "button", onclick, ...attrs }, label);

function frame(page, block) {
  return h(
    "div.ls-page.tt-stack.tt-fitted.tt-one-decision",
    h("header", h("p.ls-kicker", block.kicker), h("h1", block.title)),
    drawBlocks(page, block.items),
  );
}

const step = (page, block) => h("div.tt-stack", { key: block.name }, drawBlocks(page, block.items));

function tabs(page, block) {
  // A new step starts at its top, for the eye and for the keyboard.
  const hook = (el) => {
    const moved = el.ttCurrent !== undefined && el.ttCurrent !== block.current;
    el.ttCurrent = block.current;
    const elsewhere = document.activeElement !== document.body && !page.root.contains(document.activeElement);
    if (!moved || elsewhere || block.remote) return;
    el.querySelector("[aria-current]").focus({ preventScroll: true });
    if (el.getBoundingClientRect().top < 0) el.scrollIntoView();
  };
  const tab = ({ name, locked }, at) =>
    h(
      "button.tt-tab",
      { key: name, disabled: locked, "aria-current": name === block.current ? "step" : undefined, onclick: () => page.send(block.go, [name]) },
      block.numbered && h("i", { "aria-hidden": true }, String(at + 1)),
      h("span", name),
    );
  return h("nav.tt-tabs", { "aria-label": block.label, hook }, block.tabs.map(tab));
}

const bullets = (page, block) => h("div.ls-bullets", h("b", block.title), h("ul", block.lines.map((line) => h("li", line))));

const terms = (page, block) => h("dl.ls-terms", block.entries.map(([term, text]) => [h("dt", term), h("dd", text)]));

const split = (page, block) =>
  h("div.ls-split", ["narrow", "wide", "under"].map((area) => h(`div.tt-stack.ls-${area}`, drawBlocks(page, block[area]))));

function options(page, block) {
  const option = (label, at) =>
    h(
      "label.ls-option",
      h("input", { type: "radio", name: block.group, checked: block.chosen === at, onchange: () => page.send(block.choose, [at]) }),
      label,
    );
  return h("fieldset.ls-options", h("legend", block.ask), block.options.map(option));
}

const typedIn = (page, block) => page.drafts.recall(block.key, block.draft) ?? block.value;

/** A box and its button. What is typed is kept as it is typed, and judged only on submitting. */
function answerBox(page, block, label, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    event.target.elements.answer.ttTyped = false;
    page.send(block.submit, [event.target.elements.answer.value]);
  };
  const box = h("input", {
    type: "text",
    name: "answer",
    key: block.key,
    value: typedIn(page, block),
    maxlength: 100,
    autocomplete: "off",
    autocapitalize: "off",
    inputmode: block.whole ? "numeric" : undefined,
    placeholder: block.hint,
    "aria-label": label,
    oninput: ({ target }) => {
      target.ttTyped = true;
      page.drafts.type(block.key, block.draft, target.value);
      page.redraw();
    },
  });
  return h("form.ls-answer.tt-field", { onsubmit }, box, block.unit && h("span", block.unit), submit);
}

function guess(page, block) {
  const submit = h("button.tt-button.tt-primary", "Lock in my prediction");
  return h("div.ls-guess", h("b", block.ask), answerBox(page, block, block.ask, submit));
}

function choices(page, block) {
  const chosen = typedIn(page, block);
  const choose = (label) => {
    page.drafts.type(block.key, block.draft, label);
    page.redraw();
  };
  const option = (label) =>
    h("label.ls-option", h("input", { type: "radio", name: block.key, checked: chosen === label, onchange: () => choose(label) }), label);
  return [
    h("fieldset.ls-options", { "aria-label": `Answer to question ${block.number}` }, block.choices.map(option)),
    button("Check", () => page.send(block.submit, [typedIn(page, block)])),
  ];
}

function freeText(page, block) {
  const oninput = ({ target }) => {
    target.ttTyped = true;
    page.drafts.type(block.key, block.draft, target.value);
    page.redraw();
  };
  const about = { key: block.key, rows: 3, maxlength: block.limit, placeholder: block.hint, "aria-label": `Answer to question ${block.number}` };
  return [
    h("div.tt-field", h("textarea", { ...about, value: typedIn(page, block), oninput })),
    button("Hand it in", () => page.send(block.submit, [typedIn(page, block)])),
  ];
}

const number = (page, block) => answerBox(page, block, `Answer to question ${block.number}`, h("button.tt-button", "Check"));
const ANSWERS = { number, choice: choices, text: freeText };

function question(page, block) {
  const mark = typedIn(page, block).trim() === block.value.trim() && block.mark;
  const [tone, sign] = mark?.right ? ["tt-good", "✓ "] : mark?.tried ? ["tt-bad", "✗ "] : ["tt-note", ""];
  return h(
    "section.ls-question.tt-box",
    { key: block.submit, class: mark?.right && "ls-right" },
    h("b.ls-number", String(block.number)),
    h(
      "div.tt-stack",
      h("p", block.text),
      ANSWERS[block.kind](page, block),
      h("div", { role: "status" }, mark && h("p", { class: tone }, sign, mark.feedback)),
      block.working && h("details.tt-fold", h("summary", "Worked solution"), h("div.tt-stack", h("p.ls-working", block.working), drawBlocks(page, block.more))),
    ),
  );
}

function tally(page, block) {
  const chip = (text, at) => h("li", { key: at, class: [!text && "ls-to-come"] }, text || h("span.tt-unseen", "to come"));
  const plan = ({ name, results, total }) => h("div.ls-plan", h("p", h("b", name), h("span", total)), h("ol", results.map(chip)));
  return h("div.ls-tally", block.plans.map(plan));
}

/** Says what to do next, and stays in sight however tall the board is. */
function prompt(page, block) {
  const act = (action, args) => () => page.waiting || page.send(action, args);
  const face = (number) => h("button.ls-face", { key: number, "aria-label": `I rolled ${number}`, onclick: act(block.roll, [number]) }, die(number));
  return h(
    "div.ls-prompt",
    { "data-next": "button" },
    h("p", { role: "status" }, h("small", block.progress), h("b", block.text)),
    h(
      "div.tt-row",
      block.roll && h("span.ls-faces", [1, 2, 3, 4, 5, 6].map(face)),
      block.buttons.map(({ label, action }) => button(label, act(action), { class: !block.roll && "tt-primary" })),
    ),
  );
}

const status = (page, block) => h("p.tt-quiet", block.text);

const column = (page, block) => h("div.tt-stack.ls-column", drawBlocks(page, block.items));

const editor = (page, block) => h("div.tt-stack.ls-editor", drawBlocks(page, block.items));

const luck = (page, block) => h("ol.ls-luck", { "aria-label": "What came up" }, block.shown.map((face) => h("li", face)));

const PARTS = { column, editor, luck, frame, step, tabs, bullets, terms, split, options, guess, question, tally, prompt, code, pupilLink, paste, status, grid, tree };

export default (page, block) => PARTS[block.part](page, block);
