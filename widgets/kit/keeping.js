// The fold at a page's foot: where its work is kept, and one file that holds all of it.
// Work on the kernel's disk goes in and out through records.py.

import { h } from "./dom.js";
import { download } from "./files.js";
import { attempt, FORMAT, parse } from "./records.js";

/** @import { Page } from "./types.js" */
/** @import { Orders, Shelf, Stored } from "./records.js" */

const KIND = "tabletop work";
const MAX_BYTES = 10e6;
const OURS = /^tabletop[: ](?!theme$)/;
const FIELDS = {
  shelf: "string",
  name: "string",
  revision: "string",
  at: "number",
  about: "object",
  text: "string",
};

/** @param {string} owner */
function keysOf(owner) {
  /** @type {string[]} */
  let keys = [];
  attempt(() => {
    keys = Object.keys(localStorage);
  });
  return keys.filter((key) => key.startsWith(owner) && OURS.test(key.slice(owner.length)));
}

/** @param {string} owner */
export function recordsOf(owner) {
  return keysOf(owner).flatMap((key) => {
    const found = parse(localStorage.getItem(key));
    if (found?.format !== FORMAT || !key.endsWith(`/${found.name}`)) return [];
    const { name, revision, at, about, text } = found;
    return [{ shelf: key.slice(owner.length, -name.length - 1), name, revision, at, about, text }];
  });
}

/**
 * @param {string} text
 * @returns {(Stored & { shelf: string })[]}
 */
function recordsIn(text) {
  /** @type {any} */
  const file = parse(text);
  if (file?.kind !== KIND) throw new Error("That is not a file from “Export all my work”.");
  if (file.format > FORMAT) throw new Error("That file is from a newer release.");
  const sound = (/** @type {any} */ record) =>
    Object.entries(FIELDS).every(([field, kind]) => typeof record?.[field] === kind) &&
    record.shelf.startsWith("tabletop:");
  if (!Array.isArray(file.records) || !file.records.every(sound)) {
    throw new Error("That file is damaged, so nothing was imported.");
  }
  return file.records;
}

/**
 * Of two records with one name, the later keeps it, and the other gets a new one.
 * @param {string} prefix
 * @param {Stored} record
 */
function takeIn(prefix, record) {
  const put = (/** @type {Stored} */ one) =>
    localStorage.setItem(prefix + one.name, JSON.stringify({ ...one, format: FORMAT }));
  const there = parse(localStorage.getItem(prefix + record.name));
  const content = (/** @type {Stored} */ one) => JSON.stringify([one.text, one.about]);
  if (!there) return put(record);
  if (content(there) === content(record)) return;
  const [older, later] = record.at > there.at ? [there, record] : [record, there];
  put({ ...older, name: `${older.name} ${older.revision}` });
  put(later);
}

/**
 * @param {Page} page
 * @param {Orders} orders
 * @param {Shelf} shelf
 */
export function keeping(page, { owner, folder }, shelf) {
  /** @param {string} news */
  function changed(news) {
    shelf.stale = true;
    page.set({ keepingNews: news });
    page.send("report");
  }

  function exportAll() {
    const name = `tabletop-work-${new Date().toISOString().slice(0, 10)}.json`;
    if (folder) return page.send("export work", [name]);
    download(name, JSON.stringify({ kind: KIND, format: FORMAT, records: recordsOf(owner) }));
  }

  /** @param {{ target: HTMLInputElement }} event */
  async function importAll({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    const text = file.size > MAX_BYTES ? "" : await file.text();
    target.value = "";
    try {
      if (file.size > MAX_BYTES) throw new Error(`A file may have ${MAX_BYTES / 1e6} MB at most.`);
      const records = recordsIn(text);
      if (folder) page.send("import work", [records]);
      const troubles = folder
        ? []
        : records.map(({ shelf, ...record }) => attempt(() => takeIn(`${owner}${shelf}/`, record)));
      const refused = troubles.filter(Boolean).length;
      const rest = refused ? ` This browser had no room for ${refused}, so keep the file.` : "";
      changed(`Imported ${records.length - refused} of ${records.length}.${rest}`);
    } catch (error) {
      page.set({ keepingNews: error instanceof Error ? error.message : String(error) });
    }
  }

  // On a JupyterHub, earlier releases did not note whose work they kept.
  const unclaimed = owner ? keysOf("") : [];
  function claim() {
    for (const key of unclaimed) {
      const text = localStorage.getItem(key) ?? "";
      const record = parse(text);
      const trouble = attempt(() => {
        if (record?.name) takeIn(owner + key.slice(0, -record.name.length), record);
        else localStorage.setItem(owner + key, text);
      });
      if (!trouble) localStorage.removeItem(key);
    }
    shelf.carried = false;
    changed("That work is now yours. Open this page again to see all of it.");
  }

  const where = folder
    ? `Your games, lessons and lab work are kept in ${folder}, whatever this page's address.`
    : "Your games, lessons and lab work are kept in this browser, for this address. A browser may clear them, as Safari does after a week away, so export what matters.";
  const open = Boolean(page.ui.keeping);
  const ontoggle = (/** @type {{ target: HTMLDetailsElement }} */ { target }) =>
    page.set({ keeping: target.open });
  return h(
    "details.tt-keeping",
    { key: "keeping", ontoggle, open },
    h("summary", "Where work is kept", unclaimed.length > 0 && " · some here may be yours"),
    open &&
      h(
        "div.tt-stack",
        h("p", where),
        h(
          "div.tt-row",
          h("button.tt-button", { onclick: exportAll }, "Export all my work"),
          h(
            "label.tt-button.tt-upload",
            "Import work",
            h("input.tt-unseen", { type: "file", accept: ".json", onchange: importAll }),
          ),
        ),
        unclaimed.length > 0 &&
          h(
            "div.tt-row",
            h("p", "This browser also has older work, with nobody's name on it."),
            h("button.tt-button", { onclick: claim }, "It is mine"),
          ),
        h("p", { role: "status" }, String(page.ui.keepingNews ?? "")),
      ),
  );
}
