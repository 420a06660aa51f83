// The widget's own script. It stays tiny, because anywidget gives a widget 2 s to start.
// The real modules arrive in the `modules` trait, and all pages share one copy of each.

const loaded = (globalThis.tabletopModules ??= new Map());

function link([name, source, style], urls) {
  const code = source.replace(/"tt:([^"]+)"/g, (_, other) => `"${urls.get(other)}"`);
  if (!loaded.has(code + style)) {
    loaded.set(code + style, URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    if (style) document.head.appendChild(document.createElement("style")).textContent = style;
  }
  urls.set(name, loaded.get(code + style));
}

async function load(modules) {
  const urls = new Map();
  modules.forEach((module) => link(module, urls));
  const imports = [...urls].map(async ([name, url]) => [name, await import(url)]);
  return new Map(await Promise.all(imports));
}

export default {
  // So that JupyterLab's tabletop-stills can find even a widget that has never been in sight.
  initialize({ model }) {
    (globalThis.tabletopManagers ??= new Set()).add(model.widget_manager);
  },

  async render({ model, el }) {
    const modules = await load(model.get("modules"));
    return modules.get("kit/page.js").mount({ model, el, modules, load });
  },
};
