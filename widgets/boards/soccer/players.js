// A player, as a shirt on the pitch and as a card.

import { h, merge } from "../../kit/dom.js";
import { card } from "../../kit/pieces.js";

export const ZONES = ["defence", "midfield", "attack"];
const SHIRT = "M13 2L2 8l4 9 4-2v19h20V15l4 2 4-9-11-6c-2 5-12 5-14 0z";
const SHIELD = "M10 1l9 3v7c0 5-4 8-9 10-5-2-9-5-9-10V4z";
const STAR = "M20 9l2 4.3 4.6.6-3.4 3.2.9 4.6-4.1-2.3-4.1 2.3.9-4.6-3.4-3.2 4.6-.6z";

/** Side 0 plays in plain blue, side 1 in red stripes, and an unsigned player in grey. */
export function shirt(face, side) {
  return h(
    "svg.so-shirt",
    { viewBox: "0 0 40 36", "aria-hidden": true, class: [`so-side-${side}`, face.kind === "keeper" && "so-gloves"] },
    h("path.so-cloth", { d: SHIRT }),
    side === 1 && h("path.so-stripes", { d: "M15 8v25M25 8v25" }),
    face.star && h("path.so-star", { d: STAR }),
  );
}

export const shield = (number) =>
  h("svg.so-badge.so-shield", { viewBox: "0 0 20 22", "aria-hidden": true }, h("path", { d: SHIELD }), h("text", { x: 10, y: 15 }, String(number)));

export const roundel = (number) =>
  h("svg.so-badge.so-roundel", { viewBox: "0 0 20 22", "aria-hidden": true }, h("circle", { cx: 10, cy: 11, r: 9.3 }), h("text", { x: 10, y: 15.5 }, String(number)));

/** The small pitch on a card, which shows where the player can play. */
function zonesOf(face, mirrored) {
  const zone = (name, at) => h("rect", { x: 1 + 9 * (mirrored ? 2 - at : at), y: 1, width: 9, height: 16, class: face.zones.includes(name) && "so-on" });
  return h("svg.so-zones", { viewBox: "0 0 29 18", role: "img", "aria-label": `Plays in ${face.zones.join(" and ")}` }, ZONES.map(zone));
}

function nickname(face) {
  const words = face.name.split(" ");
  return words.at(-1).length > 8 ? words[0] : words.at(-1);
}

export function token(face, side, attrs) {
  const about = `${face.name}, ${face.star ? "star " : ""}${face.kind}. ${face.text} Plays in ${face.zones.join(" and ")}.`;
  return h(
    "button.so-token",
    merge({ title: about, "data-piece": face.name }, attrs),
    h("span.tt-unseen", about),
    h("span.so-kit", shield(face.defence), shirt(face, side), roundel(face.skill)),
    h("span.so-name", { "aria-hidden": true }, face.zones.length > 1 && "↔ ", nickname(face)),
  );
}

/** `look` is a card's, with `actions` to go under the numbers and `mirrored` for the small pitch. */
export function playerCard(face, side, look = {}, attrs = {}) {
  const numbers = h("div.so-numbers", h("span", shield(face.defence), h("i.tt-unseen", face.text), "defence"), h("span", roundel(face.skill), face.skill_name));
  return card(
    face,
    {
      tint: side === null ? undefined : `var(--tt-seat-${side})`,
      kind: `${face.star ? "★ " : ""}${face.kind}`,
      art: h("div.so-portrait", h("div.so-badges", shirt(face, side), zonesOf(face, look.mirrored)), numbers),
      body: h("div.so-actions", look.actions),
      ...look,
    },
    merge({ class: "so-card" }, attrs),
  );
}

export const printed = (face) => playerCard(face, null, { actions: face.effect && face.text });
