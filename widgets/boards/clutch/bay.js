// One of the explorer's two cars, with its dials.

import { h } from "../../kit/dom.js";
import { car, dials, seatColour } from "./art.js";

export default function draw(page, bay) {
  return h("div.cl-bay", car(bay.stage, seatColour(bay.seat)), dials(bay));
}
