import { h } from "../kit/dom.js";

function reveal(el) {
  if (el.ttShown) return;
  el.ttShown = true;
  el.scrollIntoView({ block: "start" });
  el.nextElementSibling?.focus({ preventScroll: true });
}

export default () => h("span.tt-seen", { key: "top", hook: reveal });
