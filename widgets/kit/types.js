// The types of what page.py and blocks.py send. They are for tsc: no page loads this file.

/**
 * What `h` in dom.js makes.
 * @typedef {{ tag: string, attrs: Record<string, unknown>, children: unknown[] }} Element
 */

/**
 * What a module draws. Strings become text, and false, null and undefined draw nothing.
 * @typedef {Element | string | number | false | null | undefined} Child
 * @typedef {Child | (Child | Child[])[]} Nodes
 */

/**
 * The name of a Python function, for `page.send`.
 * @typedef {string} Action
 */

/** @typedef {{ share: number, running: boolean }} Job */

/** @typedef {{ name: string, p: number, fraction: string }} Odds */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} reading What it shows, in a sentence.
 * @property {number} height
 * @property {Record<string, string | number | null>[]} table Its numbers.
 * @property {Record<string, unknown>[]} data plotly's traces.
 * @property {Record<string, unknown>} layout
 */

/**
 * The blocks of blocks.py. A custom one also has the fields that its own module declares.
 * @typedef {{ type: "heading", text: string, level: number }
 *   | { type: "text", text: string, tone: string }
 *   | { type: "prose", html: string }
 *   | { type: "row" | "columns", items: Blocks }
 *   | { type: "stack", items: Blocks, boxed: boolean }
 *   | { type: "fold", label: string, items: Blocks, opened: boolean }
 *   | { type: "figure", label: string, value: string, note: string }
 *   | { type: "table", rows: Chart["table"], caption: string }
 *   | { type: "chart", chart: Chart }
 *   | { type: "odds", odds: Odds[] }
 *   | { type: "link", label: string, to: string }
 *   | { type: "button", label: string, action: Action | null, primary: boolean, single: boolean }
 *   | { type: "seen", action: Action }
 *   | { type: "top" }
 *   | { type: "progress", job: Job, label: string, stop: Action }
 *   | { type: "upload", label: string, action: Action, accept: string, limit: number }
 *   | Control<"slider", number> & { low: number, high: number, step: number }
 *   | Control<"switch", boolean>
 *   | Control<"choice", string> & { options: string[] }
 *   | Control<"entry", string> & { hint: string, lines: number, draft?: string, typing?: Action }
 *   | { type: "custom", script: string }} Block
 */

/** @typedef {(Block | null)[]} Blocks */

/**
 * @template {string} Kind
 * @template Value
 * @typedef {{ type: Kind, label: string, value: Value, action: Action }} Control
 */

/**
 * One widget in the browser, as page.js hands it to every module.
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {boolean} inLab
 * @property {boolean} waiting For an answer from Python.
 * @property {Map<string, any>} modules
 * @property {import("./drafts.js").Drafts} drafts
 * @property {Record<string, any>} ui What only this browser needs to know.
 * @property {(action: Action, args?: unknown[], buffers?: ArrayBuffer[]) => void} send
 * @property {(changes: Record<string, unknown>) => void} set Changes `ui`, and redraws.
 * @property {(message: string) => void} fail
 * @property {() => void} redraw
 */

export {};
