// The pitch: each team's unplayed cards in their zones, and the ball between the two top cards.

import { h } from "../../kit/dom.js";
import { oneStop } from "../../kit/focus.js";
import { token, ZONES } from "./players.js";

const HOME_ZONES = { keeper: "defence", defender: "defence", midfielder: "midfield", striker: "attack" };
const SHOTS = ["shoot", "long-shot"];
const NET = 49.5; // how far a goal is from the centre spot, as a percentage of the pitch's length
const KEEPER = 41;
const THIRD = 29;

/** The side that attacks to the right. It stays put when two people share the screen. */
export const leftSide = (t) => (t.people.length === 1 ? (t.people[0] ?? 0) : 0);

export const facesShot = (view, side) => side !== view.active && SHOTS.includes(view.action?.kind);

/** Whether a card may be wanted now: it fits the ball's zone, or is the keeper who faces a shot. */
export function wanted(view, face, side) {
  return facesShot(view, side) ? face.kind === "keeper" : face.zones.includes(view.zones[side]);
}

const direction = (t, side) => (side === leftSide(t) ? 1 : -1);
/** From 0 on the left to 2 on the right, for a zone as `side` names it. */
const column = (t, side, zone) => 1 + direction(t, side) * (ZONES.indexOf(zone) - 1);
const keeperOf = (view, side) => view.teams[side].find((face) => face.kind === "keeper");
const place = (along) => `${50 + along}%`;

function standing(t, face, side, more = {}) {
  const { view, focus, ui } = t;
  const looked = ui.look?.face.name === face.name && ui.look.side === side;
  const resting = view.phase !== "draft" && !view.over && !wanted(view, face, side);
  const picked = looked || (focus?.card === face.name && side === view.to_move);
  return token(face, side, {
    key: `${side} ${face.name}`,
    class: [resting && "so-resting", picked && "so-picked", more.class],
    onclick: () => t.set({ look: looked ? undefined : { face, side, top: more.top } }),
  });
}

/** A two-zone player stands in the ball's zone if they can. */
const station = (view, face, side) => (view.phase !== "draft" && face.zones.includes(view.zones[side]) ? view.zones[side] : HOME_ZONES[face.kind]);

function zone(t, at) {
  const { view } = t;
  const left = leftSide(t);
  const here = (face, side) => column(t, side, station(view, face, side)) === at;
  const waiting = (side) =>
    h(
      "div.so-rank",
      view.teams[side]
        .filter((face) => here(face, side))
        .map((face) => standing(t, face, side, { class: face.kind === "keeper" && `so-keeper so-end-${at}` })),
    );
  const onPitch = (side) => {
    const top = view.piles[side].at(-1);
    return h("div.so-spot", top && here(top, side) && standing(t, top, side, { class: "so-top", top: true }));
  };
  const live = view.phase !== "draft" && column(t, 0, view.zones[0]) === at;
  return h("div.so-zone", { class: live && "so-live" }, waiting(1 - left), h("div.so-lane", onPitch(left), onPitch(1 - left)), waiting(left));
}

function ballAt(t) {
  const { view } = t;
  const way = direction(t, view.possession);
  if (view.phase === "draft") return 0;
  if (view.carrier === keeperOf(view, view.possession).name) return -way * KEEPER;
  return (column(t, 0, view.zones[0]) - 1) * THIRD - (view.carrier ? way * 0.8 : 0);
}

/** Where the action in focus, or the one that awaits a reaction, would send the ball. */
function aim(t) {
  const { kind, target } = t.view.action ?? t.focus ?? {};
  const way = direction(t, t.view.possession);
  if (SHOTS.includes(kind)) return way * NET;
  if (kind === "long-pass") return way * THIRD;
  return kind === "pass" ? way * (target - 1) * THIRD : undefined;
}

function football(along, net) {
  const patches = "M10 6l3.8 2.8-1.5 4.4H7.7L6.2 8.8zM10 6V1M13.8 8.8l4.8-1.6M12.3 13.2l3 4.1M7.7 13.2l-3 4.1M6.2 8.8L1.4 7.2";
  return h(
    "svg.so-ball",
    { key: "ball", viewBox: "0 0 20 20", class: net && "so-scored", style: { "--along": place(along), rotate: `${along * 14}deg`, "--net": net && place(net) } },
    h("circle", { cx: 10, cy: 10, r: 9.2 }),
    h("path", { d: patches }),
  );
}

export function pitch(t) {
  const { view } = t;
  const [from, to] = [ballAt(t), aim(t)];
  const shot = t.fresh.findLast((entry) => entry.kind === "goal" || entry.kind === "save");
  const scored = shot?.kind === "goal";
  const where = view.phase === "draft" ? "The teams so far" : `${view.names[view.possession]} has the ball in ${view.zones[view.possession]}`;
  return h(
    "div.so-pitch",
    { role: "group", "aria-label": where, ...oneStop(".so-token") },
    h("div.so-lines", h("i.so-circle"), [0, 2].map((end) => h("i.so-box", { class: `so-end-${end}` }))),
    [0, 1, 2].map((at) => zone(t, at)),
    to !== undefined && h("i.so-arrow", { class: to < from && "so-leftwards", style: { left: place(Math.min(from, to)), width: `${Math.abs(to - from)}%` } }),
    football(from, scored && direction(t, shot.active) * NET),
    shot && h("b.so-shout", { key: shot.id, class: scored && "so-goal", "aria-hidden": true }, scored ? "GOAL!" : "Saved!"),
  );
}
