// What passes between a teacher and a class: the link to a lesson, and the codes of results.

import { linkTo } from "../kit/blocks.js";
import { h } from "../kit/dom.js";

/** A classroom's pages are not served securely, so there may be no `navigator.clipboard`. */
async function copy(page, text, name) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const box = page.root.appendChild(Object.assign(document.createElement("textarea"), { value: text, className: "tt-unseen" }));
    box.select();
    const done = document.execCommand("copy");
    box.remove();
    if (!done) return page.fail("This browser would not copy it. Select it and copy it yourself.");
  }
  page.set({ [name]: text });
}

function copier(page, label, text) {
  return [h("button.tt-button.tt-primary", { onclick: () => copy(page, text, label) }, label), h("span", { role: "status" }, page.ui[label] === text && "✓ Copied")];
}

export const code = (page, block) => h("div.ls-code", h("code", block.code), h("div.tt-row", copier(page, "Copy my code", block.code)));

export function pupilLink(page, block) {
  const link = linkTo(page, block.to);
  if (page.inLab) return h("div.tt-row", h("a.tt-button", link, "Open the pupils' notebook"));
  const address = new URL(link.href, location.href);
  address.searchParams.set("seed", block.seed);
  return h(
    "div.tt-row.ls-link",
    h("a.tt-button", { href: address.href, target: "_blank" }, "Open the pupils' page"),
    copier(page, "Copy the pupils' link", address.href),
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
