// The drag strip: the race under way, or else the last one.

import { h } from "../../kit/dom.js";
import { percent, plural, signed } from "../../kit/numbers.js";
import { die } from "../../kit/pieces.js";
import { car, seatColour, smoke } from "./art.js";

const STEPS = { rival: "Rival", launch: "Line up", dice: "Dice", duel: "Boost, sabotage", gift: "Gifts", result: "Result" };

const GOOD_DRIVER_RANGE = 5;

const value = ([top, bottom]) => top / bottom;
const exact = (chance) => percent(value(chance)) + (chance[1] > 1 ? ` (${chance.join("/")})` : "");

function steps(t, now) {
  const shown = Object.keys(STEPS).filter((step) => t.view.names.length > 2 || !["rival", "gift"].includes(step));
  const done = (at) => now !== "result" && at < shown.indexOf(now);
  return h("ol.cl-steps", shown.map((step, at) => h("li", { "aria-current": step === now && "step", class: done(at) && "cl-done" }, STEPS[step])));
}

const isOut = (racer) => racer.r <= 0 || racer.defeated;

/** How far down the strip a car is drawn, from 0 to 1. */
function progress(race, racer, other, over) {
  if (!race.rolled) return 0;
  if (isOut(racer)) return over ? 0.4 : 0.25;
  if (over) return race.leader === racer.seat ? 1 : 0.7;
  if (isOut(other)) return 0.7;
  const lead = racer.hp - other.hp;
  return 0.5 + (0.2 * lead) / (Math.abs(lead) + 6);
}

function readings(race, racer, other, blowup) {
  const landing = (face, tint) => h("span.tt-landing", die(face, { tint }));
  const extras = [
    racer.wear !== 0 && `${signed(-racer.wear)} upgrades`,
    racer.harm > 0 && `${signed(-racer.harm)} cards`,
    racer.factor > 1 && `damage ×${racer.factor}`,
    racer.factor === 0 && "no damage",
    racer.repaired > 0 && `${signed(racer.repaired)} repair`,
  ];
  const r = race.rolled ? `${racer.start_r}→${racer.r}`.replace("-", "−") : String(racer.start_r);
  const detail = race.rolled ? extras.filter(Boolean).join(", ") : `minus a die${racer.wear + racer.harm ? ` ${signed(-racer.wear - racer.harm)}` : ""}. Blow-up: ${exact(blowup)}`;
  const gap = other.hp - racer.hp;
  const within = !race.rolled && gap > 0 && gap <= GOOD_DRIVER_RANGE && h("small", "plus a die: Good Driver Bonus");
  return [
    h("span.cl-stat", h("b", String(racer.hp)), "HP", within, racer.bonus > 0 && [landing(racer.bonus, "#137a52"), h("small", "Good Driver Bonus")]),
    h("span.cl-stat", h("b", r), "R", racer.die > 0 && landing(racer.die), h("small", detail)),
  ];
}

function lane(t, race, at, over) {
  const [racer, other] = [race.racers[at], race.racers[1 - at]];
  const plays = race.plays.filter(({ seat, card }) => (seat === racer.seat) === (card.kind === "boost"));
  const flag = racer.r <= 0 ? (over ? "Blew up" : "Blowing up") : racer.defeated ? "Sabotaged" : over && race.leader === racer.seat && "Winner";
  return h(
    "div.cl-lane",
    { key: at },
    h("div.cl-readings", h("b.cl-tag", { style: { background: seatColour(racer.seat) } }, t.view.names[racer.seat]), readings(race, racer, other, race.chances?.[at ? "rival_blowup" : "blowup"])),
    h(
      "div.cl-tarmac",
      h("div.cl-plays", flag && h("b", flag), plays.map(({ card }) => h("span", { class: `cl-${card.kind}`, title: card.text }, card.name))),
      h(
        "div.cl-runner",
        { class: race.rolled && "cl-away", style: { "--at": progress(race, racer, other, over) } },
        car(racer.stage, seatColour(racer.seat)),
        racer.r <= 0 && smoke(),
      ),
    ),
  );
}

function chances(t, race) {
  const [one, other] = race.racers.map(({ seat }) => seat);
  const { win, loss, void: nobody } = race.chances;
  const part = (chance, background) => h("i", { style: { "flex-grow": value(chance), background } });
  return h(
    "div.cl-chances",
    h("span", `${t.view.names[one]} wins `, h("b", exact(win))),
    h("span", "Void ", h("b", exact(nobody))),
    h("span", `${t.view.names[other]} wins `, h("b", exact(loss))),
    h("div.cl-share", part(win, seatColour(one)), part(nobody, "#aab2c0"), part(loss, seatColour(other))),
  );
}

function standing(t, race, over) {
  const name = race.leader === t.seat ? "you" : t.view.names[race.leader];
  if (over) return race.void ? "Both cars lost, so it was void." : race.leader === t.seat ? "You won." : `${name} won.`;
  if (race.void) return "As it stands, both lose and the race is void.";
  return race.leader === null ? "As it stands, they are level and will roll off." : `As it stands, it goes to ${name}.`;
}

function rivals(t) {
  const option = ({ seat, chances: { win } }) =>
    h(
      "div.cl-rival",
      { key: seat, ...t.move(t.find({ kind: "race", target: seat })) },
      car(t.view.drivers[seat].car.stage, seatColour(seat)),
      h("b", t.view.names[seat]),
      h("small", `${t.view.active === t.seat ? "You win" : "Loses"} ${exact(win)}`),
    );
  return h("div.cl-rivals", t.view.rivals.map(option));
}

function emptyLanes(t) {
  const words = ["A race starts when anyone draws a race card.", `${plural(t.view.races_in_deck, "race card")} in a deck of ${t.view.deck}.`];
  const waiting = (seat) => h("div.cl-runner", { style: { "--at": 0 } }, car(t.view.drivers[seat].car.stage, seatColour(seat)));
  return words.map((text, key) => h("div.cl-lane.cl-idle", { key }, h("div.cl-tarmac", waiting(key), h("p", text))));
}

export function strip(t) {
  const { race: running, last_race: last, race_card: card, race_number: number, phase } = t.view;
  const race = running ?? last;
  const title = card ? `Race ${number}: ${card.name}` : last ? "The last race" : "The drag strip";
  const lights = ["amber", "amber", "green"].map((colour) => h("i", { class: card && (colour === "green") === Boolean(running?.rolled) && `cl-${colour}` }));
  const lanes = () => [
    [0, 1].map((at) => lane(t, race, at, !running)),
    running && !race.rolled ? chances(t, race) : h("p.cl-standing", standing(t, race, !running)),
  ];
  return h(
    "section.cl-strip",
    { "aria-label": title, class: card && "cl-live" },
    h("header", h("span.cl-lights", lights), h("b", { title: card?.text }, title), (card || last) && steps(t, card ? phase : "result")),
    phase === "rival" ? rivals(t) : race ? lanes() : emptyLanes(t),
  );
}
