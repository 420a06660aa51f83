// Cards and pieces move from where they were to where they are.
//
// Each is known by its `data-piece`. One that was not on show comes from the `data-seat` of whoever
// moved, or from a pile, and one that is no longer on show goes to that seat.

const TIMING = { duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const FAR = 6; // px. Less is only the layout settling

/** @typedef {{ el: HTMLElement, name: string | undefined, box: DOMRect }} Lying */

/** @param {Element} scene @returns {Lying[]} */
function pieces(scene) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (scene.querySelectorAll("[data-piece]"))]
    .filter((el) => !el.closest("details:not([open])"))
    .map((el) => ({ el, name: el.dataset.piece, box: el.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0);
}

/** @param {DOMRect} from @param {DOMRect} to @param {number} zoom */
function between(from, to, zoom) {
  const across = (to.x + to.width / 2 - from.x - from.width / 2) / zoom;
  const down = (to.y + to.height / 2 - from.y - from.height / 2) / zoom;
  return { translate: `${across}px ${down}px`, far: Math.hypot(across, down) > FAR };
}

/** The piece itself has left the page, so it is its likeness that flies. @param {HTMLElement} layer @param {Lying} piece @param {DOMRect} to @param {number} zoom */
function sendAway(layer, { el, box }, to, zoom) {
  const likeness = document.createElement("div");
  const [origin, colours] = [layer.getBoundingClientRect(), el.style.getPropertyValue("--tint")];
  likeness.textContent = el.dataset.piece ?? "";
  if (colours) likeness.style.background = colours;
  const { x, y, width, height } = box;
  const place = { left: x - origin.x, top: y - origin.y, width, height };
  for (const [side, px] of Object.entries(place))
    likeness.style.setProperty(side, `${px / zoom}px`);
  const { translate } = between(box, to, zoom);
  const flight = layer
    .appendChild(likeness)
    .animate({ translate, scale: 0.3, opacity: 0.3 }, TIMING);
  flight.onfinish = () => likeness.remove();
}

/**
 * Call it before the page is patched, and what it gives afterwards.
 * @param {HTMLElement} layer An empty element in the scene.
 * @param {number | undefined} mover
 * @param {boolean} own Whether that is the seat on screen.
 */
export function departures(layer, mover, own) {
  const scene = /** @type {HTMLElement} */ (layer.parentElement);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
  const before = pieces(scene);
  return () => {
    const zoom = scene.getBoundingClientRect().width / scene.offsetWidth;
    const boxOf = (/** @type {string} */ css) => scene.querySelector(css)?.getBoundingClientRect();
    const [seat, pile] = [boxOf(`[data-seat="${mover}"]`), boxOf(".tt-back")];
    const source = own ? (pile ?? seat) : (seat ?? pile);
    const now = pieces(scene);
    /** @param {(one: Lying) => boolean} fits */
    const take = (fits) => {
      const at = before.findIndex(fits);
      return at < 0 ? undefined : before.splice(at, 1)[0].box;
    };
    const stayed = now.map(({ el, name }) => take((one) => one.el === el && one.name === name));
    now.forEach(({ el, name, box }, at) => {
      const from = stayed[at] ?? take((one) => one.name === name) ?? source;
      const { translate, far } = between(box, from?.width ? from : box, zoom);
      if (far) el.animate({ translate: [translate, "0 0"], zIndex: [8, 8] }, TIMING);
    });
    if (seat?.width) for (const piece of before) sendAway(layer, piece, seat, zoom);
  };
}
