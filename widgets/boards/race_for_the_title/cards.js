// A card, upright as in a Line-Up or on its side as in the Marketplace, and a player as a shirt.

import { h, merge } from "../../kit/dom.js";
import { card } from "../../kit/pieces.js";
import { badge, booking, picture, shirt, tint } from "./art.js";

const TINTS = { action: "#6b3fa8", income: "#24485c", stadium: "#0e6a7c", formation: "#8a2f62", incident: "#8a3b12" };
const POSITIONS = ["goalkeeper", "defender", "midfielder", "forward"];

const rank = (face) => (face.position ? POSITIONS.indexOf(face.position) : face.kind === "action" ? 5 : 4);
/** From the keeper forward, and then the cards that are not players. */
export const inTeamOrder = (faces) => faces.toSorted((one, other) => rank(one) - rank(other));

const scores = (face) => [face.attack_now ?? face.attack, face.defence_now ?? face.defence];

/** A card in words. */
export function spoken(face) {
  const [attack, defence] = scores(face);
  const words = {
    player: `${face.club} ${face.position}, attack ${attack}, defence ${defence}${face.income ? `, ${face.income} money` : ""}.`,
    income: `${face.income} money.`,
    stadium: `Stadium: gate receipts of ${face.income}.`,
    formation: `Formation: attack ${face.attack}, defence ${face.defence}.`,
  };
  return [words[face.kind]?.trim() ?? face.text, face.knocks?.join(", ")].filter(Boolean).join(" ");
}

function numbers(face) {
  const [attack, defence] = scores(face);
  const plays = face.kind === "player" || face.kind === "formation";
  return h("span.rt-numbers", plays && [badge("attack", attack), badge("defence", defence)], face.income > 0 && badge("money", face.income));
}

function knocks({ knocks = [] }) {
  const off = knocks.includes("sent off");
  return h("span.rt-knocks", (off || knocks.includes("booked")) && booking(off), knocks.includes("injured") && h("b.rt-cross", "+"));
}

function caption(face, club) {
  if (face.knocks?.length) return h("b.rt-hurt", face.knocks.at(-1));
  if (face.kind !== "player") return { income: "to spend", stadium: "gate receipts", formation: "every match" }[face.kind];
  if (face.club !== club) return face.position;
  if (face.attack_now !== undefined) return h("b.rt-bonus", "with club +1");
  return h("b.rt-bonus", face.position === "goalkeeper" ? "+1 defence for you" : "+1 each for you");
}

/** `look` is the kit's, with `club`, whose bonus applies, and `wide`. */
export function footballCard(face, look = {}, attrs = {}) {
  const body = face.text ? h("p", face.text.replace(/([+−]\d+) /g, "$1\u00a0")) : [numbers(face), h("small", caption(face, look.club))];
  const colour = face.kind === "player" ? tint(face.club) : TINTS[face.kind];
  const own = { class: ["rt-card", look.wide && "rt-wide"], title: `${face.name}. ${spoken(face)}` };
  const kind = look.wide ? face.club || face.kind : face.club;
  return card(face, { tint: colour, art: [picture(face, look.club), knocks(face)], body, kind, ...look }, merge(own, attrs));
}

/** A rival's card, seen from across the pitch, where every player wears their `owner`'s kit. */
export function token(face, owner, key) {
  const label = `${face.name}. ${spoken(face)}`;
  const [attack, defence] = scores(face);
  const figure =
    face.kind === "player"
      ? [badge("attack", attack), shirt(owner, face.position === "goalkeeper"), badge("defence", defence), knocks(face)]
      : h("span.rt-chip", { style: { "--tint": TINTS[face.kind] } }, picture(face));
  return h(
    "div.rt-token",
    { key, "data-piece": face.name, title: label, role: "img", "aria-label": label, class: face.kind !== "player" && "rt-aside" },
    h("span.rt-figure", figure),
    h("span.rt-name", face.name.replace(/^(Youth|Reserve) /, "")),
  );
}

export const printed = (face) => footballCard(face, { corner: face.cost || undefined, kind: face.club || face.kind });
