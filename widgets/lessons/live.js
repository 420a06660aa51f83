// Draws the parts of a live class: for the teacher, the projector and the pupil.

import { drawBlocks } from "../kit/blocks.js";
import { h } from "../kit/dom.js";
import { copier, qrCode } from "../kit/sharing.js";

/** @import { Action, Blocks, Nodes, Page } from "../kit/types.js" */

/**
 * @param {Page} page
 * @param {{ address: string, code: string, link: string, squares: string[], large: boolean }} block
 */
function invitation(page, { address, code, link, squares, large }) {
  return h(
    "div.ls-invitation",
    { class: large && "ls-large" },
    qrCode(squares, "A QR code to join the class"),
    h(
      "div",
      h("p", "Scan the square, or go to ", h("b", address), " and type"),
      h("b.ls-class-code", code),
      !large && h("div.tt-row", copier(page, "Copy the class's link", link)),
    ),
  );
}

/**
 * @typedef {{ name: string, held: boolean, pupils: Named[] }} Column
 * @typedef {{ name: string, stuck: boolean, open: Action }} Named
 * @typedef {Named & { why: string, helped: Action | null }} Stuck
 * @param {Page} page
 * @param {{ steps: Column[], stuck: Stuck[] }} block
 */
function roster(page, { steps, stuck }) {
  const named = (/** @type {Named} */ { name, open }) =>
    h("button.ls-name", { title: "Open their work", onclick: () => page.send(open) }, name);
  const column = (/** @type {Column} */ { name, held, pupils }) =>
    h(
      "section",
      { key: name, class: held && "ls-held", "data-step": name },
      h("h3", h("span", name, held && " (held)"), h("b", String(pupils.length))),
      h(
        "ul",
        { tabindex: pupils.length ? 0 : undefined, "aria-label": `At ${name}` },
        pupils.map((one) =>
          h("li", { key: one.name, class: one.stuck && "ls-stuck" }, one.stuck && "⚠ ", named(one)),
        ),
      ),
    );
  const call = (/** @type {Stuck} */ { name, why, helped, open }) =>
    h(
      "li",
      { key: name },
      h("span", h("b", named({ name, open, stuck: true })), `: ${why}`),
      helped && h("button.tt-button", { onclick: () => page.send(helped) }, "Helped"),
    );
  return [
    h(
      "div.ls-calls",
      h("b", stuck.length ? `⚠ ${stuck.length} stuck` : "Nobody seems to be stuck."),
      h("ul", stuck.map(call)),
    ),
    h("div.ls-roster", steps.map(column)),
  ];
}

/**
 * @typedef {object} Tally
 * @property {number} number
 * @property {string} question
 * @property {boolean} marked
 * @property {number} tried
 * @property {number} right
 * @property {number} first_time
 * @property {[string, number][]} mistakes
 * @param {Page} _page
 * @param {{ tallies: Tally[], large: boolean }} block
 */
function tallies(_page, block) {
  const card = (
    /** @type {Tally} */ { number, question, marked, tried, right, first_time, mistakes },
  ) =>
    h(
      "section.tt-box",
      { key: number },
      h("h3", `Question ${number}: `, marked ? `${right} of ${tried} right` : `${tried} answered`),
      marked &&
        h("progress", { max: tried, value: right, "aria-label": `Right at question ${number}` }),
      h("p.tt-quiet", marked && `${first_time} right first time. `, !block.large && question),
      h(
        "ul",
        mistakes.map(([name, count]) => h("li", { key: name }, `${name}: `, h("b", String(count)))),
      ),
    );
  return h("div.ls-tallies", { class: block.large && "ls-far" }, block.tallies.map(card));
}

/**
 * @typedef {{ name: string, words: string, projected: string, project: Action }} Reply
 * @param {Page} page
 * @param {{ replies: Reply[] }} block
 */
function replies(page, block) {
  const reply = (/** @type {Reply} */ { name, words, projected, project }) => {
    const button = (/** @type {string} */ label, /** @type {string} */ text) =>
      h("button.tt-button", { key: label, onclick: () => page.send(project, [text]) }, label);
    const stale = projected && projected !== words;
    return h(
      "li.tt-box",
      { key: name, class: projected && "ls-projected" },
      h("p", words),
      stale && h("p.tt-quiet", `The projector has their earlier words: ${projected}`),
      h(
        "div.tt-row",
        h("span.tt-quiet", name, projected && " · ✓ projected"),
        projected !== words && words.trim() && button("Project", words),
        projected && button("Take down", ""),
      ),
    );
  };
  return h("ul.ls-replies", block.replies.map(reply));
}

/**
 * @param {Page} _page
 * @param {{ quotes: string[] }} block
 */
function quotes(_page, block) {
  return h(
    "div.ls-quotes",
    block.quotes.map((words) => h("blockquote", words)),
  );
}

/**
 * @param {Page} _page
 * @param {{ title: string, text: string, again?: boolean }} block
 */
function curtain(_page, { title, text, again }) {
  return h(
    "div.ls-curtain.tt-box",
    { role: "status" },
    h("h2", title),
    h("p", text),
    again && h("a.tt-button", { href: "/" }, "Join a class"),
  );
}

/**
 * The server takes this form, as it counts wrong codes.
 * @param {Page} _page
 * @param {{ label: string }} block
 */
function personalCode(_page, { label }) {
  const box = { type: "text", name: "code", maxlength: 40, required: true, autocomplete: "off" };
  return h(
    "form.tt-row",
    { method: "post", action: "/" },
    h("label.tt-field", h("span", label), h("input", box)),
    h("button.tt-button", "Bring my work here"),
  );
}

/**
 * @param {Page} page
 * @param {{ items: Blocks }} block
 */
const badge = (page, block) => h("div.ls-badge", drawBlocks(page, block.items));

/**
 * @param {Page} _page
 * @param {{ label: string, to: string }} block
 */
const opener = (_page, { label, to }) => h("a.tt-button", { href: to, target: "_blank" }, label);

/**
 * A box that is emptied once it is sent, and is never stored in the browser.
 * @param {Page} page
 * @param {{ label: string, hint: string, button: string, send: Action, limit?: number }} block
 */
function sender(page, { label, hint, button, send, limit }) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    page.send(send, [new FormData(form).get("words")]);
    form.reset();
  };
  const box = h("textarea", { name: "words", rows: 2, placeholder: hint, maxlength: limit });
  return h(
    "form.ls-paste",
    { key: send, onsubmit },
    h("label.tt-field", h("span", label), box),
    h("button.tt-button", button),
  );
}

/**
 * It stays in sight until it has been read.
 * @param {Page} page
 * @param {{ words: string }} block
 */
function comment(page, { words }) {
  const unread = page.ui.commentRead !== words;
  return h(
    "p.tt-note",
    { role: "status", class: unread && "ls-comment" },
    h("b", "From your teacher: "),
    `${words} `,
    unread && h("button.tt-button", { onclick: () => page.set({ commentRead: words }) }, "OK"),
  );
}

// The teacher's code must not stay in an address that may be projected, or reached by Back.
function forgetCode() {
  const address = new URL(location.href);
  if (!address.searchParams.has("join")) return null;
  address.searchParams.delete("join");
  history.replaceState(null, "", address);
  return null;
}

/** @type {Record<string, (page: Page, block: any) => Nodes>} */
const PARTS = {
  invitation,
  roster,
  tallies,
  replies,
  quotes,
  curtain,
  personalCode,
  badge,
  opener,
  sender,
  comment,
  forgetCode,
};

/**
 * @param {Page} page
 * @param {{ part: string }} block
 */
export default function draw(page, block) {
  return PARTS[block.part](page, block);
}
