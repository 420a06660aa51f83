import { h } from "../../kit/dom.js";
import { oneStop } from "../../kit/focus.js";
import { percent, plural } from "../../kit/numbers.js";
import { pile } from "../../kit/pieces.js";
import { facesShot, leftSide, pitch, wanted } from "./pitch.js";
import { playerCard, roundel, shield, token, ZONES } from "./players.js";

const VERBS = { shoot: "Shoot", "long-shot": "Long shot", "long-pass": "Long pass", defend: "Tackle", receive: "Receive" };
const REACTIONS = { shoot: "Save", "long-shot": "Save", "long-pass": "Intercept", defend: "Hold off" };
const IDLE_TURNS = 4;

const mirrored = (t, side) => side !== leftSide(t);

function club(t, side) {
  const { view } = t;
  const forwards = ["midfielder", "striker"].map((kind) => plural(view.teams[side].filter((face) => face.kind === kind).length, kind));
  const room = [view.field_places[side] > 0 && plural(view.field_places[side], "player"), view.keeper_places[side] > 0 && "a keeper"].filter(Boolean);
  const drafting = view.phase === "draft";
  const status = drafting ? (room.length ? `Needs ${room.join(" and ")}` : "Complete") : `${forwards.join(", ")} left`;
  return h(
    "div.so-club",
    { "data-seat": side, style: { color: `var(--tt-ink-${side})` } },
    h("b", mirrored(t, side) && "← ", view.names[side], !mirrored(t, side) && " →"),
    h("small", { title: drafting ? undefined : "The match ends when the team on the ball has neither." }, status, !drafting && view.possession === side && h("span.so-has-ball", "has the ball")),
  );
}

function scoreboard(t) {
  const { scores, phase, over, turns } = t.view;
  const left = leftSide(t);
  const clock = over ? "Full time" : `Turn ${turns + 1}`;
  const middle = phase === "draft" ? h("b", "Draft") : [h("b", `${scores[left]} – ${scores[1 - left]}`), h("small", clock)];
  return h("div.so-scoreboard", club(t, left), h("div.so-score", middle), club(t, 1 - left));
}

/** The zones as the team on the left calls them, with the ball's picked out. */
function zoneNames(t) {
  const { phase, zones, names } = t.view;
  const left = leftSide(t);
  const whose = t.people.length === 1 ? "Your" : names[left];
  const name = (zone) => h("span", { class: phase !== "draft" && zones[left] === zone && "so-here" }, zone === "midfield" ? "Midfield" : `${whose} ${zone}`);
  return h("div.so-zone-names", ZONES.map(name));
}

export function board(t) {
  const key = h(
    "p.so-key",
    h("span", shield(""), "defence"),
    h("span", roundel(""), "long pass, long shots or shot power"),
    h("span", "↔ two zones"),
    h("span", h("i.so-patch"), "top of the pile"),
    h("span", "Click a shirt to see its card"),
  );
  return h("div.so-board", scoreboard(t), pitch(t), zoneNames(t), key);
}

function draft(t) {
  const { offer, deck, undrafted, to_move: side } = t.view;
  const offered = (face, at) => {
    const move = t.find({ card: face.name });
    const why = t.moves.length > 0 && !move && "Not alone: a team would be over its limit";
    const actions = move && h("span.so-action", "Take only this one");
    return playerCard(face, null, { key: `${deck} ${at}`, why, actions, mirrored: mirrored(t, side) }, t.move(move, move && `${move.label}, ${face.kind}. ${face.text}`));
  };
  const whole = (key, label) =>
    t.button(t.find({ key })) || h("button.tt-button", { disabled: true, title: t.moves.length ? "A team would be over its limit" : undefined }, label);
  const look = (face) => token(face, null, { onclick: () => t.set({ look: { face, side: null } }) });
  return [
    h("div.so-situation", h("p", `${t.view.names[side]} chooses. Whatever is left goes to ${t.view.names[1 - side]}.`)),
    t.atHand(h("div.tt-cards.so-draft", pile(deck, "to come"), offer.map(offered), h("div.so-choices", whole("take-both", "Take both"), whole("take-neither", "Take neither")), lookedAt(t))),
    undrafted.length > 0 && h("details.tt-fold", h("summary", "Who is still in the deck"), h("div.so-undrafted", oneStop(".so-token"), undrafted.map(look))),
  ];
}

/** Why a card has no move, at a decision of its team's. */
function whyNot(t, face, side, onTop) {
  const { zones, phase, possession } = t.view;
  if (facesShot(t.view, side)) return "Only the keeper stops a shot";
  if (!face.zones.includes(zones[side])) return `The ball is in ${zones[side]}, not ${face.zones.join(" or ")}`;
  if (phase === "second action") return "Only the tackler acts again";
  if (phase === "receive" && onTop) return "A new card must receive";
  return possession === side ? "Nobody left to pass to" : "A keeper never tackles";
}

function actionLabel(t, move) {
  const { action, zones, to_move: side } = t.view;
  if (move.kind === "pass") return move.target > ZONES.indexOf(zones[side]) ? "Pass forward" : "Pass back";
  const chance = move.odds[move.kind === "react" ? 1 : 0];
  return [move.kind === "react" ? REACTIONS[action.kind] : VERBS[move.kind], chance && h("b", ` ${percent(chance.p)}`)];
}

function teamCard(t, face, side, onTop) {
  // Of two copies of a card, the one on top acts and the unplayed one receives.
  const twinOnTop = !onTop && t.view.piles[side].at(-1)?.name === face.name;
  const moves = t.moves.filter((move) => move.card === face.name && (move.kind === "receive" ? !onTop : !twinOnTop));
  const spoken = (move) => `${move.label}. ${face.text}`;
  const lone = moves.length === 1 ? moves[0] : undefined;
  const actions = moves.map((move) => h("span.so-action", { key: move.key, ...(lone ? {} : t.move(move, spoken(move))) }, actionLabel(t, move)));
  const why = t.moves.length > 0 && moves.length === 0 && (twinOnTop ? "The same card is in play" : whyNot(t, face, side, onTop));
  const foot = onTop ? "Already in play" : face.kind === "keeper" && "Never used up";
  return playerCard(face, side, { key: `${face.name} ${onTop}`, actions, why, foot, mirrored: mirrored(t, side) }, t.move(lone, lone && spoken(lone)));
}

/** The card of a shirt that was clicked. */
function lookedAt(t) {
  const { look } = t.ui;
  if (!look) return undefined;
  const { face, side, top } = look;
  const barred = side !== null && t.view.phase !== "draft" && !wanted(t.view, face, side);
  const foot = top ? "Top of the pile" : side === null ? "In the deck" : "Unplayed";
  return playerCard(face, side, { key: `look ${face.name}`, foot, why: barred && whyNot(t, face, side), mirrored: side !== null && mirrored(t, side) });
}

function situation(t, side) {
  const { zones, action, names, idle_turns: idle } = t.view;
  if (facesShot(t.view, side)) return `${action.card.name} is shooting, and only the keeper can react.`;
  if (idle >= IDLE_TURNS / 2 && !action) return `Nobody is acting: the match ends after ${plural(IDLE_TURNS - idle, "more idle turn")}.`;
  const whose = side === t.seat ? "your " : `${names[side]}’s `;
  return `The ball is in ${zones[side] === "midfield" ? "" : whose}${zones[side]}, so only cards for that zone can play.`;
}

export function hand(t) {
  const { view } = t;
  if (view.phase === "draft") return draft(t);
  if (view.over) return t.ui.look && h("div.tt-cards", lookedAt(t));
  const side = t.seat ?? view.to_move;
  const fits = (face) => face && wanted(view, face, side);
  const top = view.piles[side].at(-1);
  const cards = [fits(top) && teamCard(t, top, side, true), view.teams[side].filter(fits).map((face) => teamCard(t, face, side, false))].flat().filter(Boolean);
  return t.atHand([
    h("div.so-situation", h("p", cards.length ? situation(t, side) : `${view.names[side]} has no card left for ${view.zones[side]}.`), t.button(t.find({ kind: "decline" }))),
    h("div.tt-cards.so-team", { class: cards.length > 6 && "so-crowd" }, cards, lookedAt(t)),
  ]);
}

export { printed } from "./players.js";
