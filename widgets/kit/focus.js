// Keeps a keyboard's place when a redraw removes or disables the control that had the focus.
//
// The focus goes to the control that took its place. Inside an element with `data-next`, a CSS
// selector, it goes to the first match there, and waits on that element until there is one.

const CONTROLS = ":is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled, [tabindex='-1'])";

let byKeyboard = false, waiting;
addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

const shown = (el) => el.checkVisibility?.() ?? el.getClientRects().length > 0;
const usable = (el) => el.isConnected && el.matches(CONTROLS) && shown(el);
const controls = (el) => [...el.querySelectorAll(CONTROLS)];

function ancestors(el) {
  return el ? [el, ...ancestors(el.parentElement)] : [];
}

function waitOn(el) {
  waiting = el;
  el.tabIndex = -1;
  el.focus({ preventScroll: true });
  el.onblur = () => document.activeElement !== el && el.removeAttribute("tabindex");
}

function successor(root, before, lost) {
  const now = controls(root).filter(shown);
  const kept = before.slice(0, before.indexOf(lost)).findLast((el) => now.includes(el));
  return now[now.indexOf(kept) + 1] ?? kept;
}

export function keepingFocus(root, redraw) {
  const held = document.activeElement;
  if (!byKeyboard || !root.contains(held)) return redraw();
  const [before, around] = [controls(root), ancestors(held)];
  redraw();
  if (![held, document.body].includes(document.activeElement)) return; // a hook has placed it
  if (usable(held)) return held.focus({ preventScroll: true }); // moving an element blurs it
  if (held !== waiting && !before.includes(held)) return;
  const scope = around.find((el) => el.isConnected && "next" in el.dataset);
  if (!scope?.dataset.next) return successor(root, before, held)?.focus();
  const next = [...scope.querySelectorAll(scope.dataset.next)].find(usable);
  next ? next.focus() : waitOn(scope);
}

/** If the focus is lost, gives it to the first control in or after `el`. */
export function focusFrom(el) {
  if (document.activeElement !== document.body) return;
  const follows = (control) => el.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
  controls(el.closest(".tt")).find(follows)?.focus({ preventScroll: true });
}

/** Attributes that make many controls one stop for Tab. Arrows move among them, `across` to a row. */
export function oneStop(selector, across = 1) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
  const hook = (el) => {
    const all = [...el.querySelectorAll(selector)];
    const stop = all.includes(el.ttStop) ? el.ttStop : all[0];
    all.forEach((control) => (control.tabIndex = control === stop ? 0 : -1));
  };
  const onkeydown = (event) => {
    if (!steps[event.key] || event.altKey) return;
    event.preventDefault();
    const el = event.currentTarget;
    const all = [...el.querySelectorAll(selector)];
    el.ttStop = all[all.indexOf(event.target) + steps[event.key]] ?? event.target;
    hook(el);
    el.ttStop.focus();
  };
  return { hook, onkeydown };
}
