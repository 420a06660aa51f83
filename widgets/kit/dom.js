// Describes elements as plain objects and patches the page to match, so that what stays keeps
// its focus and its CSS transitions. Strings always become text nodes.
//
// Special attributes: `key` keeps an element's identity in a list; `class` may be a list with
// gaps; `style` is an object; `on...` are listeners; `hook(el)` runs after every patch; `opaque`
// leaves the children to someone else; `html` is for our own trusted prose only.

const SVG = "http://www.w3.org/2000/svg";
const SPECIAL = new Set(["key", "hook", "opaque"]);

const present = (child) => child !== null && child !== undefined && child !== false && child !== "";

/** h("div.a.b", { title: "x" }, child, [children]). The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const given = first?.constructor === Object && !first.tag ? rest.shift() : {};
  const names = [...classes, given.class].flat(Infinity).filter(Boolean).join(" ");
  const attrs = { ...given, class: names || undefined };
  const children = rest.flat(Infinity).filter(present);
  // A button is called by the words that it shows, so that voice control can find it.
  if (attrs.role === "button" && attrs["aria-label"] && children.some(showsWords)) {
    if (attrs["aria-label"] !== children[0]) attrs["aria-description"] = attrs["aria-label"];
    delete attrs["aria-label"];
  }
  return { tag: tag || "div", attrs, children };
}

function showsWords(node) {
  if (!node.tag) return /[\p{L}\p{N}]/u.test(node);
  return node.tag !== "title" && !node.attrs["aria-hidden"] && node.children.some(showsWords);
}

/** Joins sets of attributes, keeping every class. */
export function merge(...sets) {
  return Object.assign({}, ...sets, { class: sets.map((set) => set?.class) });
}

/** A hook that runs only when its element first appears. */
export const once = (run) => (el) => {
  if (el.ttShown) return;
  el.ttShown = true;
  run(el);
};

function setAttribute(el, name, value, old) {
  if (name.startsWith("on")) {
    // The result is dropped, as a handler that happened to return false would cancel its event.
    el[name] = value ? (event) => void value(event) : null;
  } else if (name === "style") {
    for (const key in { ...old, ...value }) {
      if (old?.[key] !== value?.[key]) el.style.setProperty(key, value?.[key] ?? null);
    }
  } else if (name === "html") {
    el.innerHTML = value ?? "";
  } else if (name === "checked" || (name === "value" && /INPUT|TEXTAREA|SELECT/.test(el.tagName))) {
    el[name] = value ?? "";
  } else if (value === undefined || value === null || (value === false && !/^aria-/.test(name))) {
    el.removeAttribute(name);
  } else {
    el.setAttribute(name, value === true && !/^aria-/.test(name) ? "" : value);
  }
}

function update(el, node, hooks) {
  const old = el.ttNode?.attrs ?? {};
  const { attrs } = node;
  el.ttNode = node;
  if (!attrs.opaque && attrs.html === undefined) patchChildren(el, node.children, hooks);
  for (const name in { ...old, ...attrs }) {
    if (name !== "value" && !SPECIAL.has(name) && old[name] !== attrs[name]) {
      setAttribute(el, name, attrs[name], old[name]);
    }
  }
  // Last, as a slider's value depends on its limits. What is being typed is left alone.
  const typing = el === document.activeElement && el.ttTyped;
  if (old.value !== attrs.value && !typing) setAttribute(el, "value", attrs.value);
  if (attrs.hook) hooks.push(() => attrs.hook(el));
}

function identity(node) {
  if (!node?.tag) return "#text";
  const { key = "", type = "", opaque, html } = node.attrs;
  return `${node.tag} ${type} ${opaque || html !== undefined} ${key}`;
}

function patchChildren(parent, nodes, hooks) {
  const spare = new Map();
  for (const el of parent.childNodes) {
    const id = identity(el.ttNode);
    spare.has(id) ? spare.get(id).push(el) : spare.set(id, [el]);
  }
  const inSvg = parent.namespaceURI === SVG && parent.tagName !== "foreignObject";
  const elements = nodes.map((node) => {
    const el = spare.get(identity(node))?.shift();
    if (el) return el;
    if (!node.tag) return document.createTextNode("");
    if (inSvg || node.tag === "svg") return document.createElementNS(SVG, node.tag);
    return document.createElement(node.tag);
  });
  for (const left of spare.values()) left.forEach((el) => el.remove());
  let next = parent.firstChild;
  elements.forEach((el, at) => {
    // To move an element takes its focus away, so the others move round that one.
    if (el === next || el.contains(document.activeElement)) next = el.nextSibling;
    else parent.insertBefore(el, next);
    if (nodes[at].tag) update(el, nodes[at], hooks);
    else if (el.data !== String(nodes[at])) el.data = nodes[at];
  });
}

export function patch(parent, nodes) {
  const hooks = [];
  patchChildren(parent, [nodes].flat(Infinity).filter(present), hooks);
  hooks.forEach((hook) => hook());
}
