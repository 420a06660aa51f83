// The lab's frame: the game, a place to drop a sheet, the tabs and the open panel.

import { h } from "../kit/dom.js";
import { drawBlocks } from "../kit/blocks.js";
import { dropTarget, sendFiles } from "../kit/files.js";

export default function draw(page, lab) {
  const tab = (name) =>
    h("button.tt-tab", { key: name, "aria-pressed": name === lab.tab, onclick: () => page.send(lab.show, [name]) }, name);
  const hover = (over) => page.ui.dropping !== over && page.set({ dropping: over });
  const addSaves = async ({ target }) => {
    await sendFiles(page, lab.saves, [...target.files]);
    target.value = "";
  };
  page.ui.faces = lab.faces; // for plain_card.js
  if (page.waiting) page.ui.dropping = false; // a control inside may have taken the file
  return h(
    "div.tt-lab",
    // A file may land anywhere on the lab, or the browser would leave the page to show it.
    dropTarget(page, { ...lab.drop, several: lab.several }, hover),
    h(
      "header.tt-lab-top",
      h("div.tt-stack", h("h1", "Playtest lab"), h("div.tt-row", drawBlocks(page, lab.game))),
      h(
        "div.tt-lab-drop",
        { class: page.ui.dropping && "tt-over" },
        h("p", h("b", "Drop a card sheet here"), "Your own cards become a game to play, test and print. Or change a game's own sheet, from Edit."),
        drawBlocks(page, [lab.drop]),
        h("label.tt-button.tt-upload", "Add people's saves", h("input.tt-unseen", { type: "file", multiple: true, accept: ".json,.zip", onchange: addSaves })),
      ),
    ),
    h("p.tt-lab-said", { role: "status" }, lab.said),
    drawBlocks(page, [lab.question]),
    lab.restore && h("div.tt-row", drawBlocks(page, [lab.restore])),
    h("nav.tt-tabs", { "aria-label": "The lab's tools" }, lab.tabs.map(tab)),
    h("div.tt-lab-progress", drawBlocks(page, [lab.progress])),
    h("div.tt-stack.tt-lab-panel", { key: lab.tab }, drawBlocks(page, lab.panel)),
  );
}
