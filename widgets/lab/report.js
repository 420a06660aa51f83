// Draws a saved report's charts. It stands in for the kernel, so the page's modules run unchanged.

const decoded = (id) => Uint8Array.from(atob(document.getElementById(id).textContent), (c) => c.charCodeAt(0));
if (matchMedia("(prefers-color-scheme: dark)").matches) document.documentElement.dataset.ttTheme = "dark";

const stream = new Blob([decoded("charts")]).stream().pipeThrough(new DecompressionStream("gzip"));
const { blocks, modules, loader } = await new Response(stream).json();
const listeners = {};
const model = {
  get: (name) => (name === "modules" ? modules : JSON.stringify([{}, blocks])),
  on: (event, listener) => (listeners[event] = listener),
  send: () => listeners["msg:custom"]({ plotly: true }, [decoded("plotly")]), // all that a chart asks for
};
const widget = await import(URL.createObjectURL(new Blob([loader], { type: "text/javascript" })));
await widget.default.render({ model, el: document.getElementById("drawn") });
