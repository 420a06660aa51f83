// The map of Belgium and its inset of Brussels: routes, trails, places and racers.

import { h, merge, once } from "../../kit/dom.js";
import { BELGIUM, HEIGHT, SEA, WALLONIA, WIDTH, project } from "./belgium.js";
import { SORTS, WAYS, initials, shape, sortIcon, strokes, tint } from "./icons.js";
import { inForce } from "./racers.js";
import { offers, placeAt, routeRow, routesFrom, sellsCheese, traveller, tripsTo, worth } from "./routes.js";

const INSET = 220;
const RING = 74; // from the middle of the inset to its furthest place
const WEDGE = "M7 5l7-4q3 1 3 4v4H7z";
const FLAG = "M-9-4V-19l-9 4 9 4";
// Where a name goes from its place, if the usual spot below is crowded.
const NAME_AT = { Bruges: [0, -15], Roeselare: [0, -15], Westmalle: [0, -15], Molenbeek: [-14, 23], Schaerbeek: [10, 23], Kortrijk: [-14, 23], Westvleteren: [22, 23], "Sint-Niklaas": [-8, 23] };
const DASHES = ["none", "9 4", "1 6", "12 4 1 4"];

const inBrussels = (place) => place.region === "Brussels";
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Where each place is on the map, where Brussels is one spot, and in the inset. */
function layout(places) {
  const spots = places.map((place) => project(place.east / 1000, place.north / 1000));
  const city = spots.filter((_, at) => inBrussels(places[at]));
  const hub = city.length ? [0, 1].map((axis) => mean(city.map((spot) => spot[axis]))) : null;
  const far = (spot) => Math.hypot(spot[0] - hub[0], spot[1] - hub[1]);
  const zoom = RING / Math.max(1, ...city.map(far));
  // A place outside the city lies just past the inset's rim, so that routes lead off towards it.
  const magnify = (spot, at) => spot.map((n, axis) => INSET / 2 + (n - hub[axis]) * (inBrussels(places[at]) ? zoom : INSET / 1.6 / far(spot)));
  return { hub, map: spots.map((spot, at) => (inBrussels(places[at]) ? hub : spot)), inset: hub && spots.map(magnify) };
}

/** An express line, with no road beside it, bows so as to miss the towns on the way. */
function course(t, spots, one, other) {
  const [from, to] = [Math.min(one, other), Math.max(one, other)];
  const [[x1, y1], [x2, y2]] = [spots[from], spots[to]];
  const times = t.notes.routes.find(({ ends }) => ends[0] === from && ends[1] === to)?.times ?? [1];
  const bow = times[0] || times[2] ? 0 : x2 < x1 ? 0.24 * Math.sign(y1 - y2) : -0.16 * Math.sign(y1 - y2);
  return `M${x1} ${y1}Q${(x1 + x2) / 2 - bow * (y2 - y1)} ${(y1 + y2) / 2 + bow * (x2 - x1)} ${x2} ${y2}`;
}

function lines(t, spots, shown) {
  const here = placeAt(t, t.view.racers[t.view.active].place);
  const going = WAYS.includes(t.focus?.kind) ? t.focus.target : t.view.action?.to ? placeAt(t, t.view.action.to) : t.ui.place;
  const routes = t.notes.routes.filter(({ ends }) => shown(...ends));
  const draw = (name, some) => h(`path.${name}`, { d: some.filter((ends) => shown(...ends)).map((ends) => course(t, spots, ...ends)).join("") });
  const steps = (stops) => stops.slice(1).map((at, n) => [stops[n], at]);
  const trail = ({ trail: legs }, seat) => {
    const stops = [...(legs[0]?.by === "start" ? [] : [0]), ...legs.map(({ to }) => placeAt(t, to))];
    const shift = 3.5 * (seat - (t.view.racers.length - 1) / 2);
    const look = { transform: `translate(${shift} ${shift * 0.8})`, "stroke-dasharray": DASHES[seat], style: tint(seat) };
    return h("g", look, draw("br-trail", steps(stops)));
  };
  const having = (test) => routes.filter(test).map(({ ends }) => ends);
  return h(
    "g",
    draw("br-homeward", steps(t.notes.home?.warn ? t.notes.home.path : [])),
    draw("br-chosen", having(({ ends }) => ends.includes(here) && ends.includes(going) && here !== going)),
    draw("br-road", having(({ times }) => !times[1])),
    draw("br-rail", having(({ times }) => times[1])),
    draw("br-sleepers", having(({ times }) => times[1])),
    t.view.racers.map(trail),
  );
}

/** The places that open objectives and the racer's character still ask for. */
function wanted(t) {
  const racer = traveller(t);
  const offered = t.view.offer.filter(({ name }) => t.focus?.card === name);
  const goals = [...t.view.objectives, ...offered, racer.character].filter(Boolean);
  return goals.flatMap(({ places }) => places).filter((name) => !racer.visited.includes(name));
}

function about(t, at) {
  const { name, sort, region } = t.notes.places[at];
  if (at === 0) return `${name}: the race ends here.`;
  const points = worth(t, at) ? `+${worth(t, at)} VP to visit` : "visited";
  return `${name}, ${region}: ${t.notes.sorts[sort]}${sellsCheese(t, at) ? " and cheese" : ""}, ${points}.`;
}

function marker(t, at, [x, y], flagged) {
  const place = t.notes.places[at];
  const [start, trips] = [t.find({ kind: "start", target: at }), tripsTo(t, at)];
  const look = () => t.set({ place: t.ui.place === at ? undefined : at });
  let action = { onclick: (event) => (event.stopPropagation(), look()) };
  // An open pop-up may cover other places, so they stop counting as moves until it closes.
  if (start) action = t.move(start, `Start in ${about(t, at)}`);
  else if (trips.length && t.ui.place === undefined) action = t.step(`Go to ${about(t, at)}`, { place: at }, trips);
  const seen = traveller(t).visited.includes(place.name);
  return h(
    "g.br-place",
    merge({ key: at, transform: `translate(${x} ${y})`, "data-place": place.name, class: [seen && "br-seen", `br-on-${place.sort}`] }, action),
    h("title", about(t, at)),
    h("circle.br-ring", { r: 16, class: (start || trips.length > 0) && "br-open" }),
    at === 0 ? [h("circle.br-square", { r: 13 }), strokes("home", { transform: "translate(-9 -10) scale(0.75)" })] : shape(place.sort),
    at > 0 && h("text.br-worth", { y: 4 }, seen ? "✓" : String(worth(t, at))),
    sellsCheese(t, at) && h("path.br-wedge", { d: WEDGE }),
    flagged && h("path.br-flag", { d: FLAG }),
  );
}

function pawns(t, spots, shown, hub) {
  const lined = t.view.racers.map(({ place }, seat) => ({ seat, at: placeAt(t, place) })).filter(({ at }) => shown(at));
  return lined.map(({ seat, at }) => {
    const crowd = lined.filter((other) => String(spots[other.at]) === String(spots[at]));
    const shift = 17 * (crowd.findIndex((other) => other.seat === seat) - (crowd.length - 1) / 2);
    const style = { ...tint(seat), transform: `translate(${spots[at][0] + shift}px, ${spots[at][1] + (spots[at] === hub ? 13 : -8)}px)` };
    return h("g.br-pawn", { key: seat, style }, h("path", { d: "M0 0L-7-10A9.5 9.5 0 1 1 7-10z" }), h("text", { y: -13 }, initials(t, seat)));
  });
}

function sheet(t, spots, shown, routed) {
  const flags = wanted(t);
  const here = placeAt(t, traveller(t).place);
  const near = [here, ...routesFrom(t, here).map(({ to }) => to)];
  const label = (name, at) => {
    const [x, y] = spots[at];
    const [dx, dy] = Object.hasOwn(NAME_AT, name) ? NAME_AT[name] : [0, 23];
    const far = !near.includes(at) && !flags.includes(name);
    return h("text", { x: x + dx, y: y + dy, class: far && "br-far", style: { "--side": Math.sign(dy) } }, name);
  };
  const places = t.notes.places.map((place, at) => ({ ...place, at })).filter(({ at }) => shown(at));
  return [
    lines(t, spots, routed),
    h("g", places.map(({ name, at }) => marker(t, at, spots[at], flags.includes(name)))),
    h("g.br-names", places.map(({ name, at }) => label(name, at))),
  ];
}

/** A place's details: the ways to get there or, if it is further off, its own routes. */
function popUp(t, spots) {
  const at = t.ui.place;
  const here = placeAt(t, traveller(t).place);
  const direct = routesFrom(t, here).find(({ to }) => to === at);
  const close = () => t.set({ place: undefined });
  // It opens away from the racer, to leave the route in sight.
  const [x, y] = spots[at];
  const below = direct ? y >= spots[here][1] : y < HEIGHT / 2;
  const style = { "--x": `${(100 * x) / WIDTH}%`, [below ? "top" : "bottom"]: `calc(${(100 * (below ? y : HEIGHT - y)) / HEIGHT}% + 20px)` };
  const enter = once((el) => el.querySelector(".tt-move, button").focus({ preventScroll: true }));
  return h(
    "div.br-pop",
    { key: at, style, role: "group", "aria-label": t.notes.places[at].name, hook: enter, onkeydown: (event) => event.key === "Escape" && close() },
    h("p", about(t, at)),
    direct ? [routeRow(t, direct, true, false), direct.times[2] > 0 && offers(t)] : routesFrom(t, at).map((route) => routeRow(t, route, at === here)),
    h("button.br-close", { onclick: close, "aria-label": "Close" }, "×"),
  );
}

function legend(t) {
  const sample = (...paths) => h("svg.br-sample", { viewBox: "0 0 24 8", "aria-hidden": true }, paths.map((name) => h(`path.${name}`, { d: "M0 4H24" })));
  const badge = (name, d, viewBox) => h("svg.br-icon", { viewBox, "aria-hidden": true }, h(`path.${name}`, { d }));
  return h(
    "div.br-legend",
    SORTS.map((sort) => h("span", sortIcon(sort), t.notes.sorts[sort].split(" ")[0])),
    h("span", badge("br-wedge", WEDGE, "6 0 12 10"), "cheese"),
    h("span", badge("br-flag", FLAG, "-20 -20 14 17"), "goal"),
    h("span", sample("br-rail", "br-sleepers"), "public transport"),
    h("span", sample("br-road"), "road only"),
  );
}

export function map(t) {
  const { places } = t.notes;
  const spots = layout(places);
  const city = (at) => inBrussels(places[at]);
  const [x] = spots.map[placeAt(t, traveller(t).place)];
  // Enlarged on a phone, the map is wider than the page, and follows the racer.
  const follow = (el) => {
    const at = `${x} ${el.clientWidth} ${el.scrollWidth}`;
    if (el.ttAt !== at) [el.ttAt, el.scrollLeft] = [at, (el.scrollWidth * x) / WIDTH - el.clientWidth / 2];
  };
  const onclick = () => t.ui.place !== undefined && t.set({ place: undefined });
  const caption = (text, east, north) => h("text.br-caption", { transform: `translate(${project(east, north)})` }, text);
  const country = h(
    "svg.br-country",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": "Map of Belgium", onclick },
    h("path.br-sea", { d: SEA }),
    h("path.br-flanders", { d: BELGIUM }),
    h("path.br-wallonia", { d: WALLONIA }),
    h("path.br-border", { d: BELGIUM }),
    [caption("North Sea", 2.82, 51.44), caption("Flanders", 5.98, 51.33), caption("Wallonia", 6.15, 49.93)],
    sheet(t, spots.map, (at) => !city(at), (one, other) => !(city(one) && city(other))),
    spots.hub && h("g.br-hub", { transform: `translate(${spots.hub})` }, h("circle", { r: 15 }), strokes("home", { transform: "translate(-9 -10) scale(0.75)" }), h("text", { y: 27 }, "Brussels")),
    h("g", pawns(t, spots.map, () => true, spots.hub)),
  );
  const inset =
    spots.hub &&
    h(
      "svg.br-inset",
      { viewBox: `0 0 ${INSET} ${INSET}`, role: "group", "aria-label": "Map of Brussels", onclick },
      sheet(t, spots.inset, city, (one, other) => city(one) || city(other)),
      h("text.br-caption", { x: 8, y: 16 }, "Brussels"),
      h("g", pawns(t, spots.inset, city)),
    );
  const pop = t.ui.place !== undefined && popUp(t, spots.map);
  return h(
    "div.br-map",
    h("label.tt-switch.br-enlarge", h("input", { type: "checkbox", onchange: () => t.set({}) }), "Enlarge the map, with every name"),
    h("div.br-paper", h("div.br-pan", { hook: follow, tabindex: 0, role: "group", "aria-label": "The map" }, country), inset, pop),
    legend(t),
    inForce(t),
  );
}
