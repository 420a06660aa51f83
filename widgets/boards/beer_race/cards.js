// Confrontation cards, characters and objectives.

import { h } from "../../kit/dom.js";
import { card } from "../../kit/pieces.js";
import { disc, icon } from "./icons.js";

const TINTS = { helpful: "#17694a", harmful: "#a3302a" };

export function confrontation(t, face, key, { move, why } = {}) {
  const body = [h("p.br-when", face.when), [face.strength, face.weakness, face.lasts].filter(Boolean).map((text) => h("p", text))];
  const look = { key, body, why, tint: TINTS[face.kind], art: icon(face.moment, t), kind: face.kind === "helpful" ? "helps" : "hinders" };
  return card(face, look, t.move(move, move && `${move.label}. ${face.text}`));
}

export function character(t, face, seat, move) {
  const body = [
    face.strength && h("p.br-strength", h("b", "▲ "), face.strength),
    face.weakness && h("p.br-weakness", h("b", "▼ "), face.weakness),
    face.majority && h("p.br-bonus", face.majority),
    face.goal && h("p.br-bonus", face.goal),
  ];
  const foot = !move && face.steps > 0 && `${t.view.names[seat]}'s goal: ${face.progress[seat]} of ${face.steps}`;
  return card(face, { key: seat + face.name, body, foot, tint: `var(--tt-seat-${seat})` }, t.move(move, move && `${move.label}. ${face.text}`));
}

function objective(t, face) {
  const progress = face.progress.map((done, seat) =>
    h("span", disc(t, seat), h("span.tt-unseen", t.view.names[seat]), done === face.steps ? "✓" : `${done}/${face.steps}`),
  );
  return h("li.br-objective", { key: face.name }, h("b.br-prize", `${face.points} VP`), h("p", h("b", `${face.name}. `), face.goal), h("div.br-progress", progress));
}

export function objectives(t) {
  const { objectives: open, queue, day, days } = t.view;
  const list = (faces) => h("ul.br-objectives", faces.map((face) => objective(t, face)));
  return h(
    "div.br-goals",
    h("b.br-title", day === days.length ? ["Objectives", h("small", "scored at the end")] : ["Objectives", h("small", "first come, first served")]),
    list(open),
    queue.length > 0 && h("details.tt-fold", h("summary", `${queue.length} more in the queue`), list(queue)),
  );
}

export function printed(face, notes) {
  const t = { notes, move: () => ({}) };
  if (face.kind in TINTS) return confrontation(t, face, face.name);
  if (face.kind === "character") return character(t, face, 0);
  return card(face, { corner: face.points ? `${face.points} VP` : undefined });
}
