// Draws an essay's saved charts, with no Python. plotly.js is fetched when one comes into sight.

const { kit = "", plotly = "" } = document.getElementById("site-charts")?.dataset ?? {};
const { loader, modules } = await (await fetch(kit)).json();
const widget = await import(URL.createObjectURL(new Blob([loader], { type: "text/javascript" })));

for (const el of document.querySelectorAll("[data-charts]")) {
  /** @type {Record<string, unknown>} */
  const traits = { modules, frame: `[{},${el.getAttribute("data-charts")}]` };
  /** @type {Record<string, (message: object, buffers: ArrayBuffer[]) => void>} */
  const listeners = {};
  const model = {
    get: (/** @type {string} */ name) => traits[name],
    on: (/** @type {string} */ event, /** @type {() => void} */ listener) => {
      listeners[event] = listener;
    },
    async send() {
      const script = await fetch(plotly, { cache: "force-cache" });
      listeners["msg:custom"]({ plotly: true }, [await script.arrayBuffer()]);
    },
  };
  el.replaceChildren();
  await widget.default.render({ model, el });
}
