// The panel beside the map, which holds whatever is being decided.

import { h, merge } from "../../kit/dom.js";
import { percent, signed } from "../../kit/numbers.js";
import { character, confrontation } from "./cards.js";
import { SORTS, icon, sortIcon } from "./icons.js";
import { offers, placeAt, routeRow, routesFrom, traveller } from "./routes.js";

const title = (...words) => h("b.br-title", words);
const ofKind = (t, kind) => t.moves.filter((move) => move.kind === kind);

function pastime(t, move, picture, words, why) {
  const label = move && `${move.label}. ${move.note}`;
  return h(
    "span.br-ticket",
    merge({ key: move?.key ?? words, class: [!move && why && "br-closed", move?.risky && "br-risky"] }, t.move(move, label)),
    h("b", picture, words),
    move?.risky && icon("warning"),
    h("small", move ? `${move.time} TU, ${signed(move.gain)} VP` : why),
  );
}

function pastimes(t) {
  const { barred } = t.notes;
  const buys = ofKind(t, "buy");
  return h(
    "div.br-pastimes",
    pastime(t, t.find({ kind: "taste" }), icon("taste", t), "Taste", barred.taste),
    pastime(t, t.find({ kind: "cheese" }), icon("cheese"), "Cheese", barred.cheese),
    buys.length ? buys.map((move) => pastime(t, move, icon("buy"), `Buy ${move.amount}`)) : pastime(t, null, icon("buy"), "Buy", barred.buy),
  );
}

function wayHome(t) {
  const { home, places, numbers } = t.notes;
  if (!home) return null;
  const lead = home.chance === 0 ? "Too far from home! " : home.warn ? "Head for home! " : "";
  const way = home.time === null ? `Every way to the ${places[0].name} is closed` : `The ${places[0].name} is about ${home.time} TU away`;
  const route = home.warn && home.legs.length > 0 && ` The quickest way: ${home.legs.join(", then ")}.`;
  const cost = home.warn && ` Ending elsewhere costs ${numbers["away penalty"]} VP.`;
  return h(
    "p.br-home",
    { class: home.warn && "br-warning", role: "status" },
    icon(home.warn ? "warning" : "home"),
    h("span", h("b", lead), `${way}, with ${home.left} left. Chance of making it: ${percent(home.chance)}.`, route, cost),
  );
}

function onTheRoad(t) {
  const at = placeAt(t, traveller(t).place);
  const place = t.notes.places[at];
  const rest = t.find({ kind: "rest" });
  const last = t.view.day === t.view.days.length;
  const stop = last ? (at === 0 ? "Finish the race" : `Finish here, for −${t.notes.numbers["away penalty"]} VP`) : "Stop for the day";
  return [
    title(`${t.notes.who === t.seat ? "You are" : `${t.view.names[t.notes.who]} is`} at ${at ? "" : "the "}${place.name}`, at > 0 && h("small", sortIcon(place.sort), t.notes.sorts[place.sort])),
    rest && at > 0 && pastimes(t),
    h("div.br-routes", routesFrom(t, at).map((route) => routeRow(t, route, true))),
    offers(t),
    rest && h("span.br-chip.br-rest", t.move(rest, stop), icon("rest"), stop),
  ];
}

function cardWindow(t) {
  const { action, active, names, hand } = t.view;
  const playable = ofKind(t, "play").map((move) => confrontation(t, hand.find(({ name }) => name === move.card), move.key, { move }));
  return [
    title(`${active === t.seat ? "You set" : `${names[active]} sets`} out to ${action.text}.`),
    t.atHand(h("div.tt-actions", t.button(t.find({ kind: "pass" })))),
    !t.narrow && h("div.tt-cards", playable),
  ];
}

function aboard(t) {
  const taste = (move) => pastime(t, move, sortIcon(SORTS[move.amount]), t.notes.sorts[SORTS[move.amount]]);
  return [
    title(`On the way to ${traveller(t).place}, taste from your backpack?`),
    h("div.br-pastimes.br-wide", ofKind(t, "taste").map(taste)),
    t.button(t.find({ kind: "pass" })),
  ];
}

/** A row for each sort to give, and in it a button for each sort to take. */
function exchange(t) {
  const { swaps, partner, names } = t.view;
  const { sorts } = t.notes;
  const row = (give) => {
    const moves = ofKind(t, "exchange").filter((move) => move.give === give);
    const take = (move) => h("span.br-chip", { key: move.key, ...t.move(move) }, sortIcon(move.take), sorts[move.take]);
    return moves.length > 0 && h("div.br-swap", h("p", "Give a ", sortIcon(give), h("b", sorts[give]), " for:"), moves.map(take));
  };
  return [
    title(`Exchange with ${names[partner]}`, h("small", `${swaps.length} of up to 3 made`)),
    SORTS.map(row),
    t.button(t.find({ kind: "done" })),
  ];
}

const PHASES = {
  character: (t) => [title("Keep one character"), h("div.tt-cards", t.view.offer.map((face) => character(t, face, t.seat, t.find({ card: face.name }))))],
  start: (t) => [title("Where will you start?"), h("p.tt-quiet", `Click any ringed ${t.notes.words.stop}. Its number is what it scores.`), t.narrow && t.atHand(h("div.tt-cards", t.moves.map((move) => t.button(move))))],
  partner: (t) => [title("Several rivals are here. Exchange with which?"), t.moves.map((move) => t.button(move))],
  window: cardWindow,
  aboard,
  exchange,
};

export function desk(t) {
  const { phase } = t.view;
  // While others decide, or a pass is automatic, the routes stay up so that nothing flickers.
  const deciding = t.moves.length > 0 && PHASES[phase];
  return h("div.br-desk", wayHome(t), (deciding || onTheRoad)(t));
}
