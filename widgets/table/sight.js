// Keeps the next move in sight on a board that is taller than the window.

const MOVES = ".tt-play .tt-move:not(.tt-dock *)"; // those in the dock never leave the window
const MARGIN = 8; // px
const CAPTION = 48; // px above the first move, where its board says what is being decided
const inSight = new WeakSet(); // tables, as they stood before their latest change

/** @param {Element} game */
function clearTop(game) {
  // Where the ticker's lower edge is once it has stuck to the top of the window.
  const ticker = game.querySelector(".tt-ticker");
  const frame = game.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect().top ?? 0;
  if (!ticker) return frame;
  return (
    frame + Number.parseFloat(getComputedStyle(ticker).top) + ticker.getBoundingClientRect().height
  );
}

/** @param {Element} game */
function survey(game) {
  const frame = game.closest(".jp-WindowedPanel-outer");
  const dock = game.querySelector(".tt-dock")?.getBoundingClientRect().height ?? 0;
  const [top, bottom] = [
    clearTop(game) + MARGIN,
    (frame?.getBoundingClientRect().bottom ?? innerHeight) - dock - MARGIN,
  ];
  const moves = [...game.querySelectorAll(MOVES)]
    .map((el) => ({ key: el.getAttribute("data-move") ?? el, box: el.getBoundingClientRect() }))
    .filter(({ box }) => box.height);
  /** @param {typeof moves} some A move that is drawn twice counts once. */
  const count = (some) => new Set(some.map(({ key }) => key)).size;
  /** @param {number} by How far the page would scroll down. */
  const seen = (by) =>
    count(
      moves.filter(({ box }) => box.top - by >= top - MARGIN && box.bottom - by <= bottom + MARGIN),
    );
  const shifts = [0, ...moves.flatMap(({ box }) => [box.top - top, box.bottom - bottom])];
  const [least] = shifts.sort(
    (one, other) => seen(other) - seen(one) || Math.abs(one) - Math.abs(other),
  );
  const best = least < 0 && seen(least - CAPTION) === seen(least) ? least - CAPTION : least;
  const area = game.querySelector(".tt-scene")?.getBoundingClientRect();
  const watched = area !== undefined && area.bottom > top && area.top < bottom;
  return { frame, best, watched, now: seen(0), most: seen(best), all: count(moves) };
}

/**
 * Scrolls as little as will show the most moves.
 * @param {Element} game
 */
export function showMoves(game) {
  const { frame, best } = survey(game);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  (frame ?? window).scrollBy({ top: best, behavior: still ? "instant" : "smooth" });
}

/**
 * A board that has become shorter would leave the window, and take the hand at its foot along.
 * @param {Element} game
 */
function returnToBoard(game) {
  const area = game.querySelector(".tt-scene:has(.tt-dock .tt-hand)")?.getBoundingClientRect();
  if (!area) return;
  const frame = game.closest(".jp-WindowedPanel-outer");
  const spare = (frame?.getBoundingClientRect().bottom ?? innerHeight) - area.bottom;
  const hidden = (game.querySelector(".tt-top")?.getBoundingClientRect().bottom ?? 0) - area.top;
  if (spare > 0 && hidden > 0) (frame ?? window).scrollBy(0, -Math.min(spare, hidden));
}

/**
 * At a new decision, unless the person has scrolled away to read something else.
 * @param {Element} game
 */
export function followMoves(game) {
  if (inSight.has(game)) returnToBoard(game);
  const { watched, now, most, all } = survey(game);
  if (watched && now < most && (most === all || 2 * now < most)) showMoves(game);
}

/**
 * Marks the table with the way to its moves while none is in sight, for a button to follow.
 * @param {HTMLElement} game
 */
export function pointToMoves(game) {
  const { watched, now, most, best } = survey(game);
  if (watched) inSight.add(game);
  else inSight.delete(game);
  game.dataset.moves = watched && now === 0 && most > 0 ? (best > 0 ? "below" : "above") : "";
}

addEventListener(
  "onscrollend" in window ? "scrollend" : "scroll",
  () => {
    for (const game of document.querySelectorAll(".tt-game")) {
      if (game instanceof HTMLElement) pointToMoves(game);
    }
  },
  { capture: true, passive: true },
);
