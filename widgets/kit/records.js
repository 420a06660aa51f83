// The browser's side of records.py. Each record is one item of localStorage, at "shelf/name".

/**
 * @typedef {{ name: string, revision: string, base: string | null, text: string | null }} Write
 * @typedef {{ shelf: string, slot: string, writer: string, open: string, writes: Write[],
 *   earlier: string, migrated: boolean, owner: string, folder: string, trouble: string }} Orders
 * @typedef {Write & { format: number, replaced: string | null, at?: any, about?: object }} Stored
 * @typedef {"" | "full" | "blocked"} Trouble
 */

export const FORMAT = 1;

let askedToPersist = false;

/** Or a browser that is short of space may clear the site. Some ask, so wait for a first click. */
function persist() {
  if (askedToPersist || navigator.userActivation?.hasBeenActive === false) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Runs something that uses storage, which a browser may refuse at any time.
 * @param {() => void} use
 * @returns {Trouble}
 */
export function attempt(use) {
  try {
    use();
    return "";
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError"
      ? "full"
      : "blocked";
  }
}

/**
 * @param {string | null} text
 * @returns {Stored | undefined}
 */
export function parse(text) {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Write} write
 * @param {Stored | undefined} there
 */
function verdict(write, there) {
  if (!there || there.revision === write.base) return "write";
  const [writer, count] = write.revision.split(" ");
  const [lastWriter, lastCount] = String(there.revision).split(" ");
  if (writer !== lastWriter) return "refuse";
  return Number(count) > Number(lastCount) ? "write" : "skip"; // two views of one widget
}

export class Shelf {
  /**
   * @param {Orders} orders
   * @param {string} query The page's address, as each address has its own open record.
   */
  constructor({ shelf, slot, writer, earlier, owner }, query) {
    this.earlier = earlier && owner + earlier;
    this.prefix = `${owner}${shelf}/`;
    this.writer = writer;
    this.bookmark = `${owner}${shelf} open ${slot} ${query}`;
    /** Whether Python, if it keeps work on its disk, has been given all that this browser has. */
    this.carried = false;
    /** @type {Trouble} */
    this.trouble = "";
    /** Whether Python's copy is out of date. */
    this.stale = true;
    /** Whether an earlier release's text is there, which goes once Python hears that it is kept. */
    this.migrating = false;
    /** @type {string[]} */
    this.done = [];
    /** @type {Set<string>} */
    this.refused = new Set();
    /** @type {Map<string, Stored>} */
    this.written = new Map();
  }

  /** @param {Orders} orders */
  carryOut({ open, writes, migrated }) {
    const before = this.trouble;
    const fresh = writes.filter((write) => !this.done.includes(write.revision));
    this.done = writes
      .map((write) => write.revision)
      .filter((revision) => this.done.includes(revision));
    // Deletions first, as they make room.
    fresh.sort((a, b) => Number(a.text !== null) - Number(b.text !== null));
    const troubles = fresh.map((write) => attempt(() => this.write(write)));
    this.trouble = troubles.find(Boolean) ?? "";
    this.stale ||= this.trouble !== before;
    if (migrated) attempt(() => localStorage.removeItem(this.earlier));
    this.stale ||= this.migrating && fresh.length > 0 && !this.trouble;
    this.migrating &&= !migrated;
    if (open) attempt(() => sessionStorage.setItem(this.bookmark, open));
  }

  /** @param {Write} write */
  write(write) {
    const key = this.prefix + write.name;
    const there = parse(localStorage.getItem(key));
    const what = verdict(write, there);
    if (what === "refuse") {
      this.refuse(write.name);
    } else if (what === "write" && write.text === null) {
      localStorage.removeItem(key);
    } else if (what === "write") {
      const record = { ...write, format: FORMAT, replaced: there?.revision ?? null };
      localStorage.setItem(key, JSON.stringify(record));
      this.written.set(write.name, record);
      persist();
    }
    this.done.push(write.revision);
  }

  /** @param {string} name */
  refuse(name) {
    this.written.delete(name);
    this.refused.add(name);
    this.stale = true;
  }

  /**
   * Another tab has changed the storage.
   * @param {StorageEvent} event
   */
  notice({ key, newValue }) {
    if (key !== null && !key.startsWith(this.prefix)) return;
    this.stale = true;
    // localStorage has no lock, so two tabs can replace the same revision at once. The loser
    // learns of it here.
    const theirs = parse(newValue);
    const mine = theirs && this.written.get(theirs.name);
    if (!key || !theirs || !mine || theirs.replaced !== mine.replaced) return;
    if (parse(localStorage.getItem(key))?.revision !== mine.revision) this.refuse(mine.name);
  }

  /** What Python has yet to hear. It goes with every message. */
  report() {
    const { writer, trouble, done, stale } = this;
    const report = { writer, trouble, done, refused: [...this.refused] };
    this.refused.clear();
    this.stale = false;
    return stale ? { ...report, ...this.contents() } : report;
  }

  contents() {
    /** @type {{ open?: string | null, all?: unknown[], earlier?: string | null }} */
    const found = {};
    attempt(() => {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      found.all = keys
        .map((key) => parse(localStorage.getItem(key)))
        .filter((record) => record?.format === FORMAT);
      found.earlier = this.earlier && localStorage.getItem(this.earlier);
      this.migrating = Boolean(found.earlier);
      found.open = sessionStorage.getItem(this.bookmark);
    });
    return found;
  }
}
