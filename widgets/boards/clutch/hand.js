// The hand, the cards in the garage, and the buttons that end a turn or a step of a race.

import { h } from "../../kit/dom.js";
import { plural } from "../../kit/numbers.js";
import { card } from "../../kit/pieces.js";
import { plainCard } from "../../table/plain_card.js";
import { dollars, emblem, stageColour } from "./art.js";

const ORDER = ["cash", "upgrade", "garage-upgrade", "boost", "sabotage"];
const TINTS = { cash: "#2d6a3e", boost: "#0369a1", sabotage: "#9f1239" };
const VERBS = { play: "Play", upgrade: "Fit it", repair: "Repair now", pay: "Pay", discard: "✕ Discard", fetch: "Take out" };

const says = (face, phrase) => face.effect.toLowerCase().includes(phrase);

function art(face) {
  if (face.kind === "cash") return h("span.cl-note", dollars(face.cash));
  if (face.kind === "upgrade") return [emblem("upgrade"), h("b", `Stage ${face.stage}`)];
  if (face.kind !== "boost") return emblem(face.kind === "sabotage" ? "sabotage" : "garage");
  return emblem(says(face, "no damage") ? "shield" : says(face, "repair") ? "repair" : "boost");
}

/** Why a card in the hand has no move now. */
function why(t, face) {
  const { phase, acted, drivers } = t.view;
  const me = drivers[t.seat];
  if (phase === "draw") return false;
  if (face.kind === "cash") return phase !== "turn" && "Not in a race";
  if (phase === "pay") return "No cash value";
  if (face.kind.endsWith("upgrade")) {
    if (phase !== "turn") return "Not in a race";
    if (face.stage && face.stage !== me.car.stage) return "Not your stage";
    if ([...me.upgrades, ...me.garage_upgrades].some(({ name }) => name === face.name)) return "Already fitted";
    return acted && "Action used";
  }
  if (phase === "gift") return face.kind === "boost" && "Cannot be given";
  if (phase === "rival") return "Not yet";
  if (phase === "duel") return "Before the dice only";
  if (phase === "launch") return "After the dice";
  return phase === "turn" && says(face, "repair") ? "Your R is full" : "Keep for a race";
}

/** Each card once, with its number of copies, in a steady order. */
function grouped(faces) {
  const groups = new Map();
  for (const face of faces) groups.set(face.name, { face, copies: 1 + (groups.get(face.name)?.copies ?? 0) });
  const rank = ({ face }) => 1e7 * ORDER.indexOf(face.kind) + 1e6 * face.stage + face.cash;
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || a.face.name.localeCompare(b.face.name));
}

function drawCard(t, { face, copies }, move, reason) {
  const look = {
    small: true,
    tint: TINTS[face.kind] ?? stageColour(face.stage),
    kind: face.kind.split("-")[0],
    corner: copies > 1 ? `×${copies}` : undefined,
    art: art(face),
    body: [face.text.replace(/(?<=\d) (?=HP|R)/g, "\u00a0"), face.stage > 0 && face.cash > 0 && h("p", h("b", `Or ${dollars(face.cash)}.`))],
    foot: move && (move.verdict || VERBS[move.kind]),
    why: !move && t.moves.length > 0 && reason,
  };
  return card(face, look, t.move(move));
}

function giving(t, face) {
  const gifts = t.moves.filter((move) => move.kind === "gift" && move.card === face.name);
  const to = (move) =>
    h("span.tt-button", { key: move.key, ...t.move(move) }, `To ${t.view.names[move.target]}`, move.verdict && h("small", move.verdict));
  if (t.view.phase === "gift" || t.ui.giving === face.name) return gifts.map(to);
  return gifts.length > 0 && h("span.tt-button", t.step(`Give away ${face.name}`, { giving: face.name }, gifts), "Give");
}

/** The log names a drawn card only to the seat that drew it. */
function justDrawn(t, name) {
  const mine = t.log.filter(({ kind, seat, turn }) => kind === "draw" && seat === t.seat && turn > t.view.turns);
  return mine.some(({ text }) => text.endsWith(`draws ${name}.`) || text.endsWith(`(${name}).`));
}

function held(t, group) {
  const { name } = group.face;
  const move = ["play", "upgrade", "repair", "pay", "discard"].map((kind) => t.find({ kind, card: name })).find(Boolean);
  const store = t.find({ kind: "store", card: name });
  const extras = [store && h("span.tt-button", t.move(store), "Store"), giving(t, group.face)];
  const usable = move || t.find({ card: name });
  return h(
    "div.cl-held",
    { key: name, class: !usable && "cl-idle-card" },
    justDrawn(t, name) && h("b.cl-new", "New"),
    drawCard(t, group, move, why(t, group.face)),
    h("div.cl-extras", extras),
  );
}

function garage(t) {
  const { stored, phase, drivers } = t.view;
  const parked = (group) => {
    const move = t.find({ kind: phase === "pay" ? "pay" : "fetch", card: group.face.name });
    const reason = phase === "turn" ? "Until next turn" : phase === "pay" ? "No cash value" : phase !== "draw" && "Out of reach";
    return drawCard(t, group, move, reason);
  };
  const label = `Your garage: ${stored.length} of ${drivers[t.seat].garage_size}`;
  return stored.length > 0 && h("div.cl-parked", { key: "garage" }, grouped(stored).map(parked), h("small", label));
}

function controls(t) {
  const { hand: cards, hand_size: limit, cash, drivers } = t.view;
  const main = ["draw", "end", "roll", "pass"].map((kind) => t.find({ kind })).find(Boolean);
  return h(
    "div.cl-controls",
    h("p", h("b", `Your hand: ${cards.length}`), ` (limit ${limit}) · `, h("b", dollars(cash)), " to spend"),
    t.button(t.find({ kind: "rebuild" }), `Rebuild: skip ${plural(drivers[t.seat].voluntary_rebuild, "turn")}`),
    t.button(t.find({ key: "draw:1" })),
    main && h("span.tt-button.tt-primary", { key: "main", ...t.move(main) }, main.label),
  );
}

export function hand(t) {
  if (t.seat === null) return null;
  return t.atHand([controls(t), h("div.tt-cards.cl-cards", { class: t.view.race_card && "cl-in-a-race" }, grouped(t.view.hand).map((group) => held(t, group)), garage(t))]);
}

/** Cars, garages and races are never in a hand, so they are printed plainly. */
export function printed(face) {
  if (ORDER.includes(face.kind)) return drawCard({ moves: [], move: () => ({}) }, { face, copies: 1 });
  const shown = Object.entries(face).filter(([, value]) => value !== 0);
  const named = shown.map(([key, value]) => [{ hp: "HP", r: "R" }[key] ?? key, value]);
  return plainCard(Object.fromEntries(named), {}, { style: face.stage ? { "--tint": stageColour(face.stage) } : {} });
}
