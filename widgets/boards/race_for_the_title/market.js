// The Marketplace, and the questions that take its place until they are answered.

import { h } from "../../kit/dom.js";
import { pile } from "../../kit/pieces.js";
import { ink } from "./art.js";
import { footballCard, inTeamOrder, spoken } from "./cards.js";
import { near } from "./pitch.js";

const KNOCKS = { yellow: "book", injury: "injure", red: "send off" };

const offered = (t, move, face) => t.move(move, move && `${move.label}. ${spoken(face)}`);

function whyNot({ view, moves }, face) {
  if (!moves.length) return undefined;
  if (view.phase === "spend") return `need ${face.cost - view.money} more`;
  if (view.phase === "sign") return face.kind === "player" ? "too dear" : "not a player";
  return undefined;
}

function stall(t, face, at) {
  if (!face) return h("div.rt-gap", { key: at }, "Empty");
  const move = t.find({ kind: "buy", card: face.name }) ?? t.find({ kind: "sign", card: face.name });
  const look = { key: `${at} ${face.name}`, wide: true, corner: h("span", { title: `Costs ${face.cost}` }, String(face.cost)), club: t.view.clubs[near(t)].club };
  const early = t.view.phase === "match" && t.moves.length > 0 && { onclick: () => t.set({ early: true }) };
  return footballCard(face, { ...look, why: !move && whyNot(t, face) }, early || offered(t, move, face));
}

export function market(t) {
  const row = ({ name, left, cards }) =>
    h("div.rt-stalls", { role: "group", "aria-label": `Marketplace: ${name}` }, pile(left, name), cards.map((face, at) => stall(t, face, at)));
  const early = t.ui.early && h("p.rt-early", { role: "status" }, "Buying comes after the match. Play one, or skip it.");
  return h("div.rt-market", { key: "market" }, t.view.market.map(row), early);
}

function choices(t, heading, faces, fields, club, style) {
  const cards = faces.map((face, at) => footballCard(face, { key: `${at} ${face.name}`, club }, offered(t, t.find({ ...fields, card: face.name }), face)));
  return h("div.rt-choices", h("b", { style }, heading), h("div.tt-cards", cards));
}

/** The cards to choose among, when those are neither on the pitch nor for sale. */
export function question(t) {
  const { phase, clubs } = t.view;
  if (!t.moves.length) return undefined;
  const ours = clubs[near(t)];
  let rows;
  if (phase === "release") {
    rows = choices(t, "Your Changing Room: click a card to scrap it", ours.changing_room.filter((face) => t.find({ card: face.name })), { kind: "scrap" }, ours.club);
  } else if (phase === "keep") {
    const [fresh] = ours.arrivals;
    rows = choices(t, `You can have one ${fresh.kind}: click the one to keep`, [ours[fresh.kind], fresh], { kind: "keep" }, ours.club);
  } else if (phase in KNOCKS) {
    rows = clubs.map((club, target) => {
      const players = inTeamOrder(club.line_up).filter((face) => t.find({ target, card: face.name }));
      return players.length > 0 && choices(t, `Click a ${club.name} player to ${KNOCKS[phase]}`, players, { target }, club.club, { color: ink(club.club) });
    });
  }
  return rows && h("div.rt-question", { key: "question" }, rows);
}
