import { h, merge } from "../../kit/dom.js";
import { plural } from "../../kit/numbers.js";
import { pile } from "../../kit/pieces.js";
import { car, dials, dollars, emblem, seatColour, stageColour } from "./art.js";
import { strip } from "./strip.js";

export { hand } from "./hand.js";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function fitted(t, face, own) {
  const move = own && (t.find({ kind: "remove", card: face.name }) ?? t.find({ kind: "pay", card: face.name }));
  const label = move?.kind === "pay" ? `Pay ${dollars(face.cash)}` : "✕";
  return h(
    "span.cl-part",
    { key: face.name, "data-piece": face.name, title: face.text, style: { background: stageColour(face.stage) } },
    face.name,
    h("small", face.text.replace(" each race", "").replace(/\.$/, "").replace(".", ",")),
    move && h("b", { title: move.label, ...t.move(move) }, label),
  );
}

function rebuildCounter({ rebuilding, forced_rebuild: longest }) {
  const marks = times(Math.max(longest, rebuilding), (at) => h("i", { class: at + 1 === rebuilding && "cl-nut" }, String(at + 1)));
  const label = rebuilding ? `Rebuilding, ${plural(rebuilding, "turn")} to skip` : "Not rebuilding";
  return h("span.cl-rebuild", { role: "img", "aria-label": label, title: label }, rebuilding ? h("b", "Rebuilding") : "Rebuild", marks.reverse());
}

function warning([top, bottom]) {
  return top > 0 && h("b.cl-warning", top === bottom ? "Will blow up in the next race" : `${top} in ${bottom} to blow up next race`);
}

function dashboard(t, driver, seat) {
  const { names, scores, goal, active, race, over } = t.view;
  const racer = race?.racers.find((one) => one.seat === seat);
  const own = seat === t.seat;
  const garage = `${driver.garage ?? "Garage"}: ${driver.stored} of ${driver.garage_size} stored`;
  return h(
    "section.cl-dash",
    { key: seat, "data-seat": seat, "aria-label": names[seat], class: [seat === active && !over && "cl-active", driver.rebuilding > 0 && "cl-in-the-pits"], style: { "--who": seatColour(seat) } },
    h(
      "header",
      h("b", names[seat], own && " (you)"),
      h("span.cl-flags", { "aria-hidden": true }, times(goal, (at) => h("i", { class: at < scores[seat] && "cl-won" }))),
      h("b", { title: "Races won" }, `${scores[seat]}/${goal}`),
    ),
    h(
      "div.cl-gauges",
      h("div.cl-ride", car(driver.car.stage, seatColour(seat)), h("b", driver.car.name), h("span", `Stage ${driver.car.stage} · ${driver.car.hp} HP`)),
      dials({ ...driver, top_hp: t.notes.top_hp, r: racer?.r ?? driver.r, max_r: driver.car.r }),
    ),
    h(
      "div.cl-kit",
      h(
        "div.cl-counters",
        h("span.cl-bays", { role: "img", "aria-label": garage, title: garage }, driver.garage ? "Adv. garage" : "Garage", times(driver.garage_size, (at) => h("i", { class: at < driver.stored && "cl-full" }))),
        h("span", `Hand ${driver.hand}`),
        rebuildCounter(driver),
        !racer && !over && !driver.rebuilding && warning(t.notes.risks[seat]),
      ),
      h("div.cl-parts", driver.upgrades.map((face) => fitted(t, face, own)), driver.garage_upgrades.map((face) => fitted(t, face, false))),
    ),
  );
}

/** Why the seat on screen cannot buy from a pile now. */
function barred(t, shelf) {
  const me = t.view.drivers[t.seat];
  if (!shelf.left) return "Sold out";
  if (!me) return `${shelf.left} left`;
  if (shelf.pile ? me.car.stage >= shelf.pile : me.garage) return shelf.pile && me.car.stage > shelf.pile ? "Below your car" : "You have one";
  if (t.view.buying === shelf.pile && t.view.active === t.seat) return `${dollars(t.view.owed)} to pay`;
  if (shelf.short) return `${dollars(shelf.short)} short`;
  if (t.view.active !== t.seat) return "On your turn";
  return t.view.acted ? "Action used" : "Not now";
}

function offer(t, shelf) {
  const [buy, pick] = ["buy", "pick-cash"].map((kind) => t.find({ kind, target: shelf.pile }));
  const range = ([low, high]) => (low === high ? low : `${low}–${high}`);
  const about = shelf.hp ? `${range(shelf.hp)} HP, ${range(shelf.r)} R` : shelf.pile ? "" : "Room, fast rebuilds";
  return h(
    "div.cl-offer",
    { key: shelf.pile, style: { "--tint": stageColour(shelf.pile) } },
    h(
      "div.cl-goods",
      merge({ title: shelf.text }, t.move(buy)),
      shelf.pile ? car(shelf.pile, stageColour(shelf.pile)) : emblem("garage"),
      h("b", shelf.pile ? `Stage ${shelf.pile} car` : "Advanced Garage"),
      h("small", about),
      h("span.cl-price", buy ? `Buy for ${dollars(shelf.price)}` : [dollars(shelf.price), h("i", barred(t, shelf))]),
    ),
    pick && h("span.cl-pick", t.move(pick), "Pick cash"),
  );
}

export function board(t) {
  const { drivers, shop, deck, races_in_deck: races } = t.view;
  return h(
    "div.cl-board",
    { class: [t.view.race_card && "cl-racing", drivers.length > 3 && !t.narrow && "cl-crowded"] },
    strip(t),
    h("div.cl-dashes", { class: `cl-of-${drivers.length}` }, drivers.map((driver, seat) => dashboard(t, driver, seat))),
    h("div.cl-shop", { role: "group", "aria-label": "The shop" }, shop.map((shelf) => offer(t, shelf)), pile(deck, `with ${plural(races, "race")}`)),
  );
}

export { printed } from "./hand.js";
