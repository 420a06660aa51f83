// A move is made by clicking its parts: a card, some tokens, or a card and then a square.

/** @import { Move, Scene } from "./types.js" */

/** A part's name, as places.py gives it. @param {string} key @param {number} entry @param {unknown} thing */
export const partOf = (key, entry, thing) => JSON.stringify([key, entry, String(thing)]);

/** @param {Move} move @returns {string[]} */
const partsOf = (move) =>
  (move.parts ?? []).map((/** @type {unknown} */ one) => JSON.stringify(one));

/** @param {string[]} list @param {string} part */
const times = (list, part) => list.filter((one) => one === part).length;

/** @param {Scene} t @param {string[]} picked */
function leadingOn(t, picked) {
  return t.moves.filter((move) => {
    const parts = partsOf(move);
    return picked.every((part) => times(parts, part) >= times(picked, part));
  });
}

/** What has been clicked so far, for one drawing of the board. @param {Scene} t */
export function picking(t) {
  /** @type {string[]} */
  const picked = t.ui.picked ?? [];
  /** @type {string[]} */
  const met = [];

  /** @param {string[]} next @param {string} name */
  function leadTo(next, name) {
    const moves = leadingOn(t, next);
    const [first] = moves;
    const sure = moves.length === 1 && partsOf(first).length === next.length;
    if (sure && !first.confirm) return { attrs: t.move(first), move: first };
    return { attrs: moves.length ? t.step(name, { picked: next }, moves) : {} };
  }

  return {
    picked,
    /** The moves that need no more parts. */
    ready: leadingOn(t, picked).filter((move) => partsOf(move).length === picked.length),
    /**
     * What a click on one piece does. A `stack` of tokens can be picked more than once.
     * @param {string} part @param {string} name
     * @returns {{ attrs: object, move?: Move, count: number }}
     */
    on(part, name, stack = false) {
      met.push(part);
      const count = stack ? times(picked, part) : Number(times(met, part) <= times(picked, part));
      if ((stack || !count) && leadingOn(t, [...picked, part]).length)
        return { ...leadTo([...picked, part], name), count };
      if (!count) return { ...leadTo([part], name), count };
      const rest = picked.filter(
        (one, at) => one !== part || (!stack && at > picked.indexOf(part)),
      );
      return { attrs: t.step(`Put back ${name}`, { picked: rest }), count };
    },
  };
}

/** @typedef {ReturnType<typeof picking>} Picking */
