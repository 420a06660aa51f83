// Typing that Python has not had yet. Each keystroke goes to the tab's own storage, which outlives
// a reload, and Python is told after a short pause.

import { attempt } from "./records.js";

/** @import { Action } from "./types.js" */

const PAUSE = 300; // ms
const PREFIX = "tabletop:draft ";

export class Drafts {
  /** @param {(action: Action, args: unknown[]) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {Map<string, { value: string, action: Action | null }>} The action is null once sent. */
    this.held = new Map();
    this.timer = 0;
    this.owner = "";
  }

  /**
   * @param {string} key
   * @param {Action} action
   * @param {string} value
   */
  type(key, action, value) {
    this.held.set(key, { value, action });
    attempt(() => sessionStorage.setItem(this.owner + PREFIX + key, value));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), PAUSE);
  }

  /**
   * What an entry should show, if that is not what Python has.
   * @param {string} key
   * @param {Action} action
   */
  recall(key, action) {
    if (!this.held.has(key)) {
      attempt(() => {
        const left = sessionStorage.getItem(this.owner + PREFIX + key);
        if (left !== null) this.type(key, action, left);
      });
    }
    return this.held.get(key)?.value;
  }

  /**
   * Typing that Python must not have until it is finished. With no `typing`, it is forgotten.
   * @param {string} key
   * @param {unknown} [typing]
   */
  hold(key, typing) {
    const item = `${this.owner}${PREFIX}unfinished ${key}`;
    if (typing === undefined) attempt(() => sessionStorage.removeItem(item));
    else attempt(() => sessionStorage.setItem(item, JSON.stringify(typing)));
  }

  /** What `hold` had when the page was reloaded. @param {string} key */
  left(key) {
    let typing = null;
    attempt(() => {
      typing = JSON.parse(
        sessionStorage.getItem(`${this.owner}${PREFIX}unfinished ${key}`) ?? "null",
      );
    });
    return typing;
  }

  flush() {
    for (const draft of this.held.values()) {
      const { action, value } = draft;
      draft.action = null;
      if (action) this.send(action, [value]);
    }
  }

  /** Python has answered all that it was sent. */
  settle() {
    for (const [key, { action }] of this.held) {
      if (action) continue;
      this.held.delete(key);
      attempt(() => sessionStorage.removeItem(this.owner + PREFIX + key));
    }
  }
}
