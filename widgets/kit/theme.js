// The chocolate theme holds in a browser once it is chosen or linked, until a link asks for beer.
// The page template's theme.js reads the same item, to word the title before any widget starts.

import { attempt } from "./records.js";

const KEY = "tabletop:theme";
const LASTING = "chocolate";

const linked = new URLSearchParams(location.search).get("theme")?.trim().toLowerCase();
let held = linked === LASTING ? LASTING : "";
if (linked === "beer") attempt(() => localStorage.removeItem(KEY));
else if (held) attempt(() => localStorage.setItem(KEY, held));
else {
  attempt(() => {
    held = localStorage.getItem(KEY) === LASTING ? LASTING : "";
  });
}

export const heldTheme = () => held;

/** @param {string | undefined} theme */
export function holdTheme(theme) {
  if (theme !== LASTING || held) return;
  held = theme;
  attempt(() => localStorage.setItem(KEY, theme));
}
