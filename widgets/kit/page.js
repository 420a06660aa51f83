// One widget in the browser: draws its blocks, sends its actions, and keeps its jobs ticking.

import { h, patch } from "./dom.js";
import { drawBlocks } from "./blocks.js";
import { receivePlotly } from "./charts.js";
import { Drafts } from "./drafts.js";
import { download } from "./files.js";
import { keepingFocus } from "./focus.js";
import { keeping, recordsOf } from "./keeping.js";
import { Lifeline } from "./lifeline.js";
import { Shelf } from "./records.js";
import { heldTheme, holdTheme } from "./theme.js";

const PATIENCE = 10000; // ms without an answer before the page says so
const STALLED = "The browser was too busy to start this in time. Run its cell again.";

const NOT_KEPT = {
  full: "This browser's storage is full, so a reload would lose your latest work. Delete something old, or save to a file.",
  disk: "The disk is full or cannot be written, so a reload would lose your latest work. Make room, or save to a file.",
  blocked: "This browser blocks storage, so a reload would lose your work. Save it to a file before you leave.",
};
const QUIET = ["tick", "report"]; // sent by the page itself

export function mount({ model, el, modules, load }) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "tt";
  // JupyterLab would take keys as notebook commands, and Enter as a wish to edit the cell.
  // Some of its shortcuts look for this mark on the element in focus alone.
  root.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
  root.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("beforeinput", (event) => event.stopPropagation(), true);
  const client = Math.random().toString(36).slice(2);
  // Voila and the static site give a page an address of its own. Any other is its notebook host's.
  const inLab = !document.getElementById("rendered_cells");
  let query = inLab ? "" : location.search;
  let about, blocks, ticker, watchdog, sent = 0, drawing = false, open = true, lost = false;
  let shelf;
  let loadedFor = model.get("modules");

  const page = {
    root,
    inLab,
    modules,
    ui: {}, // what only this browser needs to know
    waiting: false, // for an answer
    silent: false,
    localError: "",
    drafts: new Drafts((action, args) => page.send(action, args)),

    /** Asks Python to run an action. Its answer is a new frame. */
    send(action, args = [], buffers = []) {
      if (!QUIET.includes(action)) page.drafts.flush();
      wait(true);
      if (!QUIET.includes(action)) page.localError = "";
      clearTimeout(ticker);
      watchdog ??= setTimeout(() => page.set({}, (page.silent = true)), about?.patience ?? PATIENCE);
      page.post({ id: `${client} ${++sent}`, action, args, report: report() }, buffers);
    },

    post(message, buffers) {
      try {
        model.send(message, undefined, buffers);
      } catch {
        page.silent = true;
        page.redraw();
      }
    },

    set(changes) {
      Object.assign(page.ui, changes);
      page.redraw();
    },

    fail(message) {
      page.localError = message;
      page.redraw();
    },

    redraw() {
      // Removing a focused element fires its listeners in the middle of a patch.
      if (drawing) return queueMicrotask(page.redraw);
      drawing = true;
      try {
        // The address or the storage can change the page, so do not show what is about to be replaced.
        const early = (about.records || query) && about.arrived === false;
        const nodes = [notices(), h("div.tt-stack", early ? "Setting up…" : drawBlocks(page, blocks))];
        if (shelf && !early) nodes.push(keeping(page, about.records, shelf));
        keepingFocus(root, () => patch(root, nodes));
      } finally {
        drawing = false;
      }
    },
  };

  const lifeline = new Lifeline((message) => page.post(message));

  // Marked on the root, since sending does not redraw.
  function wait(waiting) {
    page.waiting = waiting;
    root.classList.toggle("tt-waiting", waiting);
  }

  function report() {
    if (!shelf || !about.records.folder || shelf.carried) return shelf?.report();
    shelf.carried = true;
    return { ...shelf.report(), carried: recordsOf(about.records.owner) };
  }

  function notices() {
    const error = page.localError || about.error;
    const unkept = about.records?.trouble || shelf?.trouble;
    const kept = !shelf || unkept ? "" : page.waiting ? " Your work is kept, but perhaps not the last thing that you did." : " Your work is kept.";
    const dismiss = () => page.send("dismiss");
    return h(
      "div.tt-notices",
      { role: "alert" },
      error && h("div.tt-error", h("p", error), h("button.tt-button", { onclick: dismiss }, "Close")),
      unkept && page.ui.warned !== unkept &&
        h("div.tt-unkept", h("p", NOT_KEPT[unkept]), h("button.tt-button", { onclick: () => page.set({ warned: unkept }) }, "Close")),
      (page.silent || lost) &&
        h(
          "div.tt-error.tt-lost",
          h("p", lost ? `The connection to the server is lost.${about.live ? " The game is safe, and this page will rejoin it." : kept}` : "Python is not answering. It is busy, or the connection is lost."),
          h("button.tt-button", { onclick: () => location.reload() }, "Reload and continue"),
        ),
    );
  }

  async function refresh() {
    if (loadedFor !== model.get("modules")) {
      const wanted = model.get("modules");
      page.modules = await load(wanted);
      loadedFor = wanted;
      return refresh();
    }
    if (!open) return;
    [about, blocks] = JSON.parse(model.get("frame") || "[{},[]]");
    clearTimeout(watchdog);
    clearTimeout(ticker);
    watchdog = undefined;
    page.silent = false;
    if (page.localError === STALLED) page.localError = "";
    // anywidget drops every message to a widget whose script was slow to start.
    if (!model.get("frame")) watchdog = setTimeout(() => page.fail(STALLED), PATIENCE);
    const [asker, number] = String(about.answered).split(" ");
    if (page.waiting) wait(asker === client ? Number(number) < sent : !about.answered);
    keep();
    if (!page.waiting) page.drafts.settle();
    page.redraw();
    if (page.waiting) return;
    if (about.arrived === false) {
      page.send("arrive", [query, { inLab, fragment: inLab ? "" : location.hash, theme: inLab ? "" : heldTheme() }]);
    } else if (shelf?.stale) {
      page.send("report");
    } else if (typeof about.tick === "number") {
      ticker = setTimeout(() => page.send("tick"), about.tick);
    }
  }

  function keep() {
    if (!inLab) holdTheme(about.theme);
    lifeline.hold(Boolean(about.live));
    if (!inLab && typeof about.address === "string" && about.address !== query) {
      query = about.address;
      history.replaceState(null, "", location.pathname + query);
      shelf = undefined; // each address has its own open record
    }
    if (about.records?.writer !== shelf?.writer) shelf = about.records ? new Shelf(about.records, query) : undefined;
    shelf?.carryOut(about.records);
    page.drafts.owner = about.records?.owner ?? "";
  }

  function receive(message, buffers) {
    if (message.beat) lifeline.answered();
    if (message.plotly) receivePlotly(buffers[0]);
    if (message.download) download(message.download, buffers[0]);
  }

  // One notice is enough for a page of several widgets.
  function connection({ detail }) {
    lost = detail.lost && root === document.querySelector(".tt");
    if (detail.lost) lifeline.broke();
    if (!detail.lost && page.waiting) page.send("dismiss"); // the answer may have gone astray
    page.redraw();
  }

  // A tab out of sight catches up when it is shown, unless it has work to rescue.
  function catchUp(event) {
    if (event.type === "storage") shelf?.notice(event);
    else if (shelf && about.records.folder) shelf.stale = true; // a disk sends no news
    if (shelf?.stale && !page.waiting && (!document.hidden || shelf.refused.size)) page.send("report");
  }

  addEventListener("storage", catchUp);
  addEventListener("visibilitychange", catchUp);
  addEventListener("tabletop:connection", connection);
  model.on("change:frame", refresh);
  model.on("msg:custom", receive);
  refresh();
  return () => {
    open = false;
    lifeline.hold(false);
    clearTimeout(ticker);
    clearTimeout(watchdog);
    removeEventListener("storage", catchUp);
    removeEventListener("visibilitychange", catchUp);
    removeEventListener("tabletop:connection", connection);
    model.off("change:frame", refresh);
    model.off("msg:custom", receive);
  };
}
