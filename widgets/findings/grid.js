// Charts side by side, as many as fit.

import { h } from "../kit/dom.js";
import { drawBlocks } from "../kit/blocks.js";

export default (page, { items }) => h("div.tt-chart-grid", drawBlocks(page, items));
