// Routes as a departure board: a row a destination, with the time and risk of each way there.

import { h, merge } from "../../kit/dom.js";
import { WAYS, WAY_NAMES, icon, sortIcon } from "./icons.js";

export const placeAt = (t, name) => t.notes.places.findIndex((place) => place.name === name);

export const traveller = (t) => t.view.racers[t.notes.who];

export const sellsCheese = (t, at) => at > 0 && Boolean(t.notes.places[at].cheese || traveller(t).cheese_anywhere);

export const tripsTo = (t, at) => t.moves.filter((move) => WAYS.includes(move.kind) && move.target === at);

export function routesFrom(t, at) {
  return t.notes.routes.filter(({ ends }) => ends.includes(at)).map(({ ends, times }) => ({ to: ends[0] + ends[1] - at, times }));
}

/** What arriving would score for the racer on screen. */
export function worth(t, at) {
  const [place, racer] = [t.notes.places[at], traveller(t)];
  if (at === 0 || racer.visited.includes(place.name)) return 0;
  const first = t.view.racers.every(({ visited }) => !visited.includes(place.name));
  return Math.max(0, place.points + racer.rules["visit points"]) + (first ? Math.max(0, racer.rules["first points"]) : 0);
}

function ticket(t, { to, times }, way, live) {
  if (!times[way]) return h("span.br-ticket.br-none", h("span", { "aria-hidden": true }, "·"), h("span.tt-unseen", `${WAY_NAMES[way]}: none`));
  const offer = WAYS[way] === "hitchhike" ? (t.ui.offer ?? 0) : 0;
  const move = live && t.find({ kind: WAYS[way], target: to, offer });
  const { risk, closed } = t.notes.ways[way];
  // A lesson may offer only some of the legal moves, and then never the one to stop for the day.
  const why = closed || (live && !move && t.find({ kind: "rest" }) ? "no time" : "");
  const label = move && `${move.label}: ${move.time} TU, ${move.risk}.${move.risky ? " It risks the way home." : ""}`;
  return h(
    "span.br-ticket",
    merge({ class: [why && "br-closed", move?.risky && "br-risky"] }, t.move(move, label)),
    h("span.tt-unseen", WAY_NAMES[way]),
    h("b", icon(WAYS[way]), `${times[way]} TU`),
    h("small", why || (move ? move.risk : risk)),
    move?.risky && icon("warning"),
  );
}

/** `live` is for a route that starts where the racer stands. */
export function routeRow(t, route, live, named = true) {
  const place = t.notes.places[route.to];
  const points = worth(t, route.to);
  const about = route.to === 0 ? "start and finish" : points ? `+${points} VP` : "visited";
  const name = h(
    "span.br-to",
    h("b", place.name),
    h("small", route.to > 0 && sortIcon(place.sort), about, sellsCheese(t, route.to) && icon("cheese")),
  );
  return h("div.br-route", { key: route.to, class: !named && "br-unnamed" }, named && name, WAYS.map((_, way) => ticket(t, route, way, live)));
}

/** How much of the backpack to offer a driver. It changes every hitchhiking ticket. */
export function offers(t) {
  const lifts = t.moves.filter((move) => move.kind === "hitchhike");
  const amounts = [...new Set(lifts.map((move) => move.offer))];
  if (amounts.length < 2) return null;
  const choice = (offer) => {
    const moves = lifts.filter((move) => move.offer === offer);
    const step = t.step(`Offer a driver ${offer}`, { offer }, moves);
    return h("span.br-chip", { ...step, "aria-pressed": offer === (t.ui.offer ?? 0) }, String(offer), h("small", moves[0].risk));
  };
  return h("div.br-offers", icon("hitchhike"), h("span", `Offer a driver ${t.notes.words.goods.toLowerCase()}, for a surer lift`), amounts.map(choice));
}
