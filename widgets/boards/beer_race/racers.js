// The days, the time track, and each racer's mat.

import { h } from "../../kit/dom.js";
import { plural } from "../../kit/numbers.js";
import { SORTS, disc, icon, sortIcon, tint } from "./icons.js";

const upTo = (n) => Array.from({ length: Math.max(0, n) }, (_, at) => at);

export function days(t) {
  const { days: lengths, day, events } = t.view;
  const one = (length, at) =>
    h(
      "li.br-day",
      { class: [at + 1 === day && "br-today", at + 1 < day && "br-past"], "aria-current": at + 1 === day ? "step" : undefined },
      h("b.br-date", `Day ${at + 1}`, h("small", `${length} TU`)),
      h("p", events[at] ? [h("b", `${events[at].name}. `), events[at].text] : at + 1 === lengths.length && `Ends at the ${t.notes.places[0].name}.`),
    );
  return h("ol.br-days", lengths.map(one));
}

export function timeTrack(t) {
  const { days: lengths, day, racers, order, names } = t.view;
  const length = lengths[day - 1];
  const along = (time) => `${(100 * (Math.min(time, length) + 0.5)) / (length + 1)}%`;
  const token = ({ time }, seat) => {
    const stack = order.filter((other) => racers[other].time === time);
    const lift = 7 * (stack.indexOf(seat) - (stack.length - 1) / 2);
    return disc(t, seat, { key: seat, style: { left: along(time), translate: `calc(-50% + ${lift}px) ${-lift}px`, "z-index": stack.indexOf(seat) + 1 } });
  };
  // A card that lasts some TU has a token on the track, as it would on the table.
  const expiries = racers.flatMap(({ time, in_force: cards }, seat) =>
    cards.filter((card) => time + card.tu_left <= length).map((card) => h("i.br-expiry", { title: `${card.name} ends`, style: { ...tint(seat), left: along(time + card.tu_left) } })),
  );
  const label = `Time track. ${racers.map(({ time }, seat) => `${names[seat]} has used ${time}`).join(", ")} of ${length} TU.`;
  const space = (time) => h("span", { class: time % 4 > 0 && "br-minor" }, time === length ? icon("rest") : String(time));
  return h("div.br-time", { role: "img", "aria-label": label }, h("div.br-spaces", upTo(length + 1).map(space)), expiries, racers.map(token));
}

function gauge(t, racer, preview) {
  const { numbers, words } = t.notes;
  const limit = racer.rules["bike limit"];
  const cell = (at) =>
    h("i", { class: [at < racer.level && "br-full", at >= racer.level && at < preview && "br-coming", at + 1 > limit && "br-no-bike", at + 1 >= numbers["late level"] && "br-late", at + 1 === limit && "br-limit"] });
  const label = `${words.level} level ${racer.level}. Cycling needs ${limit} or less, ${numbers["late level"]} at night means a late start, and ${numbers["top level"]} ends the day.`;
  return h("div.br-line", { role: "img", title: label, "aria-label": label }, h("span", `${words.level} `, h("b", String(racer.level))), h("span.br-gauge", upTo(numbers["top level"]).map(cell)));
}

function backpack(t, racer) {
  const held = SORTS.flatMap((sort) => upTo(racer.backpack[sort]).map(() => sort));
  const contents = SORTS.filter((sort) => racer.backpack[sort]).map((sort) => `${racer.backpack[sort]} ${t.notes.sorts[sort]}`);
  const label = `Backpack, with room for ${racer.rules.backpack}: ${contents.join(", ") || "empty"}.`;
  const slots = upTo(racer.rules.backpack - held.length).map(() => h("i"));
  return h("div.br-line", { role: "img", title: label, "aria-label": label }, h("span", "Backpack"), h("span.br-pack", held.map(sortIcon), slots));
}

function mat(t, racer, seat) {
  const { names, scores, over, phase } = t.view;
  const active = ["character", "draft"].includes(phase) ? t.view.to_move : t.view.active;
  const count = (picture, n, label) => h("span", { role: "img", title: label, "aria-label": `${label}: ${n}` }, picture, String(n));
  const tasted = SORTS.map((sort) => count(sortIcon(sort), racer.tallies[`${sort} tastings`], `Tasted, ${t.notes.sorts[sort]}`));
  return h(
    "div.br-mat",
    { key: seat, "data-seat": seat, style: tint(seat), class: seat === active && !over && "br-active" },
    h("div.br-who", disc(t, seat), h("b", names[seat], seat === t.seat && h("span.br-you", " (you)")), racer.hand_size > 0 && h("div.br-counts", count(icon("cards"), racer.hand_size, "Cards in hand")), h("b.br-score", String(scores[seat]), h("small", " VP"))),
    gauge(t, racer, seat === t.seat ? t.focus?.level : undefined),
    backpack(t, racer),
    h(
      "div.br-counts",
      h("span", "Tasted"),
      tasted,
      count(icon("cheese"), racer.tallies.cheeses, "Cheeses"),
      count(icon("exchange"), Math.min(racer.tallies.meetings, t.notes.numbers["track length"]), t.notes.words.meetings),
    ),
  );
}

export function inForce(t) {
  const lasting = (card, seat) => {
    const left = card.tu_left === undefined ? plural(card.actions_left, "action") : card.tu_left ? `${card.tu_left} TU` : "about to end";
    const effects = [card.strength, card.weakness].filter(Boolean).join(" ");
    return h("p.br-lasting", { style: tint(seat) }, h("b", `${card.name} on ${t.view.names[seat]}`), ` (${left}). ${effects}`);
  };
  return t.view.racers.map(({ in_force: cards }, seat) => cards.map((card) => lasting(card, seat)));
}

export const mats = (t) => h("div.br-mats", { class: t.view.racers.length === 2 && "br-pair" }, t.view.racers.map((racer, seat) => mat(t, racer, seat)));
