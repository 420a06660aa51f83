import { h } from "../../kit/dom.js";
import { character, confrontation, objectives } from "./cards.js";
import { desk } from "./desk.js";
import { map } from "./map.js";
import { days, mats, timeTrack } from "./racers.js";

function draft(t) {
  const { packet, picks_left: picks } = t.view;
  const cards = packet.map((face, at) => confrontation(t, face, `${face.name} ${at}`, { move: t.find({ kind: "draft", card: face.name }) }));
  const title = t.moves.length ? `Keep ${picks}, and pass the rest on` : "Your packet";
  return packet.length > 0 && h("div.br-draft", h("b.br-title", title), h("div.tt-cards", cards));
}

export function board(t) {
  // The notebook's own title is the browser tab's, and it does not follow the theme.
  const hook = () => {
    if (/^The Belgian \w+ Race$/.test(document.title)) document.title = t.notes.title;
  };
  return h(
    "div.br-board",
    { hook },
    days(t),
    draft(t),
    timeTrack(t),
    mats(t),
    h("div.br-field", { key: "field", class: `br-${t.moves.length ? t.view.phase : "act"}-phase` }, map(t), desk(t), objectives(t)),
  );
}

export function hand(t) {
  const { hand: held, racers, phase } = t.view;
  const cards = held.map((face, at) => {
    const move = t.find({ kind: "play", card: face.name });
    return confrontation(t, face, `${face.name} ${at}`, { move, why: phase === "window" && t.moves.length > 0 && !move && "Not its moment" });
  });
  const cast = racers.map((racer, seat) => racer.character && character(t, racer.character, seat)).filter(Boolean);
  return h(
    "div.br-hand",
    cards.length > 0 && t.atHand(h("div.br-held", h("b.br-title", "Your cards", h("small", "1 VP each, if never played")), h("div.tt-cards", cards))),
    cast.length > 0 && h("div.br-cast", h("b.br-title", "Characters"), h("div.tt-cards", cast)),
  );
}

export const STAND_INS = "The map, the base game and the cards are stand-ins of our own.";

export { printed } from "./cards.js";
