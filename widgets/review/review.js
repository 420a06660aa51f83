// Draws a review from frames.py: the board at one step, beside the chance of winning.

import { h } from "../kit/dom.js";
import { drawBlocks } from "../kit/blocks.js";
import { drawChart } from "../kit/charts.js";
import { colourOf } from "../table/scene.js";

const who = (review, seat) => ({ "--who": colourOf(review, seat) });

/** The step to show. Only one request is out at a time, so a dragged slider never queues up. */
function seeker(page, review) {
  const own = (page.ui.review ??= {});
  if (own.sent === review.step) own.sent = undefined;
  if (own.sent === undefined && own.wanted === review.step) own.wanted = undefined;
  const ask = () => {
    if (own.wanted !== undefined && own.sent === undefined) page.send(review.go, [(own.sent = own.wanted)]);
  };
  const go = (step) => {
    own.wanted = Math.max(0, Math.min(review.last, step));
    page.redraw();
  };
  return { at: own.wanted ?? review.step, go, ask };
}

function stepper({ at, go }, last) {
  const button = (label, text, to, off) =>
    h("button.tt-button", { "aria-label": label, "aria-disabled": off, onclick: () => go(to) }, text);
  const oninput = ({ target }) => go(Number(target.value));
  return h(
    "div.rv-stepper",
    button("Back one move", "‹ Back", at - 1, at === 0),
    button("Next move", "Next ›", at + 1, at === last),
    h("input", { type: "range", min: 0, max: last, value: at, oninput, "aria-label": "Move" }),
    h("b", `Move ${at} of ${last}`),
  );
}

function part({ name, size, text }) {
  const width = Math.min(50, 160 * Math.abs(size));
  const style = { width: `${width}%`, left: `${size < 0 ? 50 - width : 50}%` };
  return [h("span", name), h("span.rv-scale", h("i", { class: size < 0 && "rv-loss", style })), h("b", text)];
}

function momentCard(review) {
  const { moment } = review;
  return h(
    "div.tt-box.rv-moment",
    { key: "moment", role: "status", style: who(review, moment.mover) },
    h("b", moment.title),
    h("p", `${moment.whose}: ${moment.before} → `, h("b", moment.after)),
    h("div.rv-parts", moment.parts.map(part)),
    moment.verdict && h("p", { class: `tt-${moment.tone}` }, moment.verdict),
  );
}

function marked(chart, step) {
  const line = { type: "line", x0: step, x1: step, yref: "paper", y0: 0, y1: 1, line: { color: "#f2b705", width: 3 }, layer: "below" };
  return { ...chart, layout: { ...chart.layout, shapes: [...(chart.layout.shapes ?? []), line] } };
}

function list(review, seek, title, entries, otherwise) {
  const entry = ({ step, seat, title, text, letter }) => {
    const onclick = ({ target }) => {
      seek.go(step);
      target.closest(".rv-review").scrollIntoView({ block: "start", behavior: "smooth" });
    };
    const attrs = { style: who(review, seat), "aria-current": step === seek.at, onclick };
    return h("button.rv-entry", attrs, h("b", letter && h("span.rv-letter", letter), `Move ${step}. ${title}`), h("span", text));
  };
  return h("div.rv-list", h("h3.tt-heading", title), entries?.length ? entries.map(entry) : h("p.tt-quiet", otherwise));
}

function findings(page, seek, review) {
  const { measure, totals, turning, costliest } = review.findings;
  const total = ({ seat, name, luck, margin, decisions }) =>
    h("div.tt-figure.rv-total", { style: who(review, seat) }, h("span", `${name}: total luck`), h("b", luck, h("small", margin)), h("small", decisions));
  return h(
    "div.tt-columns",
    { key: "findings" },
    h(
      "div.rv-list",
      h("h3.tt-heading", "Luck and skill"),
      h("div.rv-totals", totals.map(total)),
      h("p.tt-quiet", `${measure} Luck is how much better the dice and draws fell than they do on average. ± is the 95% sampling error.`),
      drawChart(page, marked(review.luck, review.step)),
    ),
    list(review, seek, "Turning points", turning, "Nothing has swung the game yet."),
    list(review, seek, "Costliest decisions", costliest, costliest ? "No clearly better move was found." : "Still weighing the decisions…"),
  );
}

export default function draw(page, review) {
  const seek = seeker(page, review);
  const { job } = review;
  return h(
    "div.tt-stack.rv-review",
    { "data-step": review.step, "aria-busy": Boolean(job?.running), hook: seek.ask },
    stepper(seek, review.last),
    h(
      "div.rv-main",
      { key: "main" },
      drawBlocks(page, [review.scene]),
      h(
        "div.tt-stack.rv-side",
        review.moment && momentCard(review),
        review.chances && h("div.tt-box", { key: "chances" }, drawChart(page, marked(review.chances, review.step))),
        job?.running && h("label.tt-progress", { key: "job" }, "Reviewing…", h("progress", { max: 1, value: job.share })),
        review.tools && h("div.tt-row", { key: "tools" }, drawBlocks(page, review.tools)),
      ),
    ),
    review.findings && findings(page, seek, review),
  );
}
