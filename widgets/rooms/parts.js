// Draws the parts of a room: who is there, invitations, a request and the clock.

import { drawBlocks } from "../kit/blocks.js";
import { h, once } from "../kit/dom.js";
import { copier, qrCode } from "../kit/sharing.js";
import { call, sound } from "./calling.js";

/** @import { Blocks, Nodes, Page } from "../kit/types.js" */

const HURRY = 10; // seconds

/**
 * @typedef {{ name: string, who: string, there: boolean, state: string, colour: number,
 *   waited: boolean }} Sitter
 * @param {Page} _
 * @param {{ seats: Sitter[], aside: string, yours: boolean }} block
 */
function company(_, { seats, aside, yours }) {
  const sitter = (/** @type {Sitter} */ seat) =>
    h(
      "li.rm-sitter",
      {
        class: [seat.waited && "rm-waited", !seat.there && "rm-away"],
        style: { "--who": `var(--tt-seat-${seat.colour})` },
      },
      h("b", seat.name),
      seat.state && h("i", ` · ${seat.state}`),
      h("span", ` ${seat.who}`),
    );
  return h(
    "ul.rm-company",
    { key: "company", "aria-label": "Who is here", hook: () => call(yours) },
    seats.map(sitter),
    aside && h("li.tt-quiet", aside),
  );
}

/**
 * @param {Page} page
 * @param {{ title: string, link: string, squares: string[], kind: string }} block
 */
function invitation(page, { title, link, squares, kind }) {
  return h(
    "div.rm-invitation",
    { key: link },
    qrCode(squares, `A QR code: ${title}`),
    h(
      "div",
      h("b", title),
      h(`a.tt-${kind}`, { href: link, target: "_blank" }, link),
      h("div.tt-row", copier(page, "Copy the link", link)),
    ),
  );
}

/**
 * @param {Page} page
 * @param {{ text: string, moves: string[], buttons: Blocks }} block
 */
function request(page, { text, moves, buttons }) {
  const hook = once((/** @type {Element} */ el) => el.scrollIntoView({ block: "nearest" }));
  return h(
    "div.rm-request",
    { key: "request", role: "alert", hook },
    h("p", text),
    moves.length > 0 &&
      h(
        "ul",
        { tabindex: 0 },
        moves.map((move) => h("li", move)),
      ),
    drawBlocks(page, buttons),
  );
}

/**
 * It counts from what was left when Python drew it, as the devices' own clocks may disagree.
 * @param {Page} page
 * @param {{ deadline: number, left: number }} block
 */
function clock(page, { deadline, left }) {
  if (page.ui.clock?.deadline !== deadline) {
    page.ui.clock = { deadline, end: performance.now() + 1000 * left };
  }
  const hook = once((/** @type {HTMLElement} */ el) => {
    const show = () => {
      if (!el.isConnected) return;
      const seconds = Math.max(0, Math.ceil((page.ui.clock.end - performance.now()) / 1000));
      const text = ` · ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (el.textContent !== text) el.textContent = text;
      el.toggleAttribute("data-hurry", seconds <= HURRY);
      setTimeout(show, 250);
    };
    show();
  });
  return h("span.rm-clock", {
    key: "clock",
    role: "timer",
    "aria-live": "off",
    opaque: true,
    hook,
  });
}

/**
 * @param {Page} page
 * @param {{ label: string, rows: { key: string, cells: string[], items: Blocks }[] }} block
 */
function list(page, { label, rows }) {
  return h(
    "ul.rm-list",
    { "aria-label": label },
    rows.map(({ key, cells, items }) =>
      h(
        "li",
        { key },
        h(
          "div",
          cells.map((cell, at) => h(at ? "span" : "b", cell)),
        ),
        h("div.tt-row", drawBlocks(page, items)),
      ),
    ),
  );
}

/**
 * @param {Page} page
 * @param {{ items: Blocks, status: string }} block
 */
function lobby(page, { items: [title, goal, ...rest], status }) {
  return h(
    "div.tt-stack.rm-lobby",
    { key: "lobby" },
    drawBlocks(page, [title, goal]),
    h("p.tt-note", { role: "status" }, status),
    drawBlocks(page, rest),
  );
}

/** @type {Record<string, (page: Page, block: any) => Nodes>} */
const PARTS = { company, invitation, request, clock, list, lobby, sound };

/**
 * @param {Page} page
 * @param {{ part: string }} block
 */
export default function draw(page, block) {
  return PARTS[block.part](page, block);
}
