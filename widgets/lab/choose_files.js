// A button for several files at once. They are sent in as many messages as their size needs.

import { h } from "../kit/dom.js";
import { sendFiles } from "../kit/files.js";

/**
 * @param {import("../kit/types.js").Page} page
 * @param {{ label: string, accept: string, action: string, limit: number }} block
 */
export default function draw(page, block) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = async ({ target }) => {
    /** @type {File[][]} */
    const lots = [[]];
    let size = 0;
    for (const file of target.files ?? []) {
      size += file.size;
      if (size > block.limit * 0.9) {
        lots.push([]);
        size = file.size;
      }
      lots.at(-1)?.push(file);
    }
    for (const lot of lots) await sendFiles(page, block, lot);
    target.value = "";
  };
  const input = h("input.tt-unseen", {
    type: "file",
    multiple: true,
    accept: block.accept,
    onchange,
  });
  return h("label.tt-button.tt-upload", block.label, input);
}
