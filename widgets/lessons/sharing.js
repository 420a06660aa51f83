// What passes between a teacher and a class: the link to a lesson, and the codes of results.

import { linkTo } from "../kit/blocks.js";
import { h } from "../kit/dom.js";
import { copier } from "../kit/sharing.js";

export const code = (page, block) => h("div.ls-code", h("code", block.code), h("div.tt-row", copier(page, "Copy my code", block.code)));

// A link to another lesson differs only after its #, so the browser would not open it.
addEventListener("hashchange", () => location.hash.startsWith("#lesson=") && location.reload());

const NO_LINK =
  "Pupils cannot open this address, as it is yours alone. Run tabletop serve --classroom, or publish the lessons with tabletop site.";

export function pupilLink(page, block) {
  const link = linkTo(page, block.to);
  // Python may not have heard yet of a seed that was typed just before the click.
  const seed = () => {
    const typed = page.root.querySelector(".tt-entry input")?.value.trim() ?? "";
    return /^-?\d+$/.test(typed) ? typed : block.seed;
  };
  const own = (chosen) => {
    const address = new URL(link.href, location.href);
    address.searchParams.set("seed", chosen);
    if (block.lesson) address.searchParams.set("lesson", block.lesson);
    address.hash = block.fragment;
    return address.href;
  };
  const published = Boolean(globalThis.tabletopAddress);
  const local = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const shared = () => (block.shared ? block.shared.replace("%3DSEED", `%3D${seed()}`) : own(seed()));
  const canShare = block.shared || published || !(local || block.private || page.inLab);
  const follow = ({ currentTarget }) => (currentTarget.href = own(seed()));
  return h(
    "div.tt-row.ls-link",
    page.inLab && block.to === "lesson.ipynb"
      ? null
      : page.inLab
      ? h("a.tt-button", link, "Open the pupils' notebook")
      : h("a.tt-button", { href: own(block.seed), target: "_blank", onclick: follow }, "Open the pupils' page"),
    canShare ? copier(page, "Copy the pupils' link", shared) : h("p.tt-quiet", NO_LINK),
  );
}

export function paste(page, block) {
  const onsubmit = (event) => {
    event.preventDefault();
    const { value } = event.target.elements.codes;
    if (value.length > block.limit) return page.fail(`Paste at most ${block.limit.toLocaleString("en")} characters at a time.`);
    page.send(block.add, [value]);
    event.target.reset(); // a chat log has names in it, and this page is projected
  };
  const box = h("textarea", { name: "codes", rows: 2, placeholder: "One code, a list, or a whole chat log" });
  return h("form.ls-paste", { onsubmit }, h("label.tt-field", h("span", "Paste pupils' codes"), box), h("button.tt-button", "Add these codes"));
}
