import { h } from "../../kit/dom.js";
import { die } from "../../kit/pieces.js";
import { badge, CLUBS, minus, shirt, tint } from "./art.js";
import { footballCard, inTeamOrder, token } from "./cards.js";
import { league, sum } from "./league.js";
import { market, question } from "./market.js";
import { ground, near, pitch } from "./pitch.js";

const STEPS = [
  ["attack", "Play a match", "Your five cards add up to an attack. Add a die, and beat a rival’s defence and die. A win is 3 points."],
  ["money", "Spend your money", "Buy players, income, stadiums and formations. They join your deck, and turn up in later Line-Ups."],
  ["defence", "Draw five new cards", "They defend while your rivals play, and attack on your next turn. The rest of your deck waits."],
];

function chooseClub(t) {
  const offer = (name, target) => {
    const move = t.find({ kind: "club", target });
    const taken = t.view.clubs.some((club) => club.club === name);
    const { star, attack, defence } = t.notes.squads[name];
    return h(
      "div.rt-club",
      { key: name, ...t.move(move), style: { "--tint": tint(name) } },
      shirt(name),
      h("b", name),
      h("small", taken ? "Taken" : star ? `Star: ${star}` : "No players"),
      h("span.rt-numbers", { title: "All its players added up" }, badge("attack", attack), badge("defence", defence)),
    );
  };
  const step = ([score, title, text], at) => h("li", badge(score, at + 1), h("div", h("b", title), h("p", text)));
  return [
    ground(h("span", "Pick your club"), h("div.rt-clubs", CLUBS.map(offer)), h("p.rt-pitch-note", "Everyone starts with the same cards. Your own club’s players get +1 when you buy them.")),
    h("ol.rt-steps", { "aria-label": "A turn" }, STEPS.map(step)),
  ];
}

/** The money that a club has, and where it came from and went. */
function purse(t, club) {
  const { view } = t;
  const lines = club.working.income;
  if (view.phase !== "spend" || view.active !== near(t)) {
    const leader = view.clubs.some((other) => other.leader && other !== club);
    return [club.income, lines, `. A match adds ${club.gate}${leader ? `, or ${club.gate + 1} against the leader` : ""}.`];
  }
  const receipts = view.played ? t.log.findLast((entry) => entry.kind === "match").receipts : 0;
  const gate = Math.min(receipts, club.gate);
  const spent = Math.max(0, club.income + receipts) - view.money;
  const more = [{ from: "gate", n: gate }, { from: "for playing the leader", n: receipts - gate }, { from: "spent", n: -spent }];
  return [view.money, [...lines, ...more.filter(({ n }) => n)]];
}

function totals(t) {
  const club = t.view.clubs[near(t)];
  const total = (score, n, lines, more) =>
    h("div.rt-total", badge(score, n), h("p", h("b.rt-score", score), sum(lines), more));
  return [total("attack", club.attack, club.working.attack), total("defence", club.defence, club.working.defence), total("money", ...purse(t, club))];
}

function controls(t) {
  const scraps = t.moves.filter((move) => move.kind === "no-match" && move.card);
  const end = t.find({ kind: "end" });
  t.covers(t.ui.scrapping ? t.moves : scraps);
  if (t.ui.scrapping) {
    return [h("p", "Click a card to scrap it, and skip the match."), h("button.tt-button", { onclick: () => t.set({ scrapping: false }) }, "Cancel")];
  }
  return [
    t.narrow && t.moves.filter((move) => move.kind === "match").map((move) => t.button(move)),
    t.button(t.find({ key: "no-match" }), "Skip match"),
    scraps.length > 0 && h("span.tt-button", t.step("Scrap a card in place of the match", { scrapping: true }, scraps), "Scrap…"),
    t.button(t.find({ kind: "pass" })),
    end && h("span.tt-button", { key: "end", ...t.move(end, "End turn"), "data-last": t.view.phase === "spend" }, "End turn"),
  ];
}

function deck(t) {
  const club = t.view.clubs[near(t)];
  const faces = (cards) => h("div.tt-cards", cards.map((face, at) => footballCard(face, { key: `${at} ${face.name}`, club: club.club })));
  const part = (title, cards) => cards.length > 0 && [h("b", title), faces(cards)];
  const bench = club.bench.map((name) => t.notes.bench[name]);
  return h(
    "details.tt-fold.rt-deck",
    { key: "deck" },
    h("summary", `The rest of the ${club.name} deck: ${bench.length} on the Bench, ${club.changing_room.length} in the Changing Room`),
    h("div.tt-stack", part("The Bench: the next cards to be drawn, in no order", bench), part("The Changing Room: shuffled when the Bench runs out", club.changing_room), part("Used this turn", club.used)),
  );
}

/** In the solo game Dynamo plays and redraws at once, so its match stays up until yours. */
function dynamosMatch(t) {
  const at = t.log.findLastIndex((entry) => entry.kind === "line-up");
  const [fielded, match] = [t.log[at], t.log[at + 1]];
  if (!fielded || !match || match !== t.log.findLast((entry) => entry.kind === "match")) return undefined;
  const [them, us] = [match.seat, match.away].map((seat) => t.view.clubs[seat]);
  const total = (side) => [` ${minus(match.totals[side])} + `, die(match.dice[side]), ` = ${minus(match.totals[side] + match.dice[side])}`];
  const verdict = { win: `${them.name} won`, draw: "a draw", loss: `${us.name} won` }[match.result];
  return h(
    "section.rt-away",
    { key: "away", "aria-label": `${them.name}’s match` },
    h("p", h("b", `${them.name}’s match: ${verdict}. `), "Their attack", total(0), ", your defence", total(1), t.view.over ? "." : ". They have since drawn the Line-Up on the pitch below."),
    h("div.rt-far", inTeamOrder(fielded.cards).map((face, n) => token(face, them.club, n))),
  );
}

export function board(t) {
  const { phase, clubs } = t.view;
  const attrs = { style: { "--home": tint(clubs[near(t)].club) } };
  if (phase === "club") return h("div.rt-board", attrs, chooseClub(t));
  return h(
    "div.rt-board",
    attrs,
    dynamosMatch(t),
    h("div.rt-matchday", { key: "matchday" }, pitch(t), league(t)),
    h("div.rt-desk", { key: "desk" }, totals(t), t.atHand(h("div.rt-controls", controls(t)))),
    question(t) ?? market(t),
    deck(t),
  );
}

export { printed } from "./cards.js";
