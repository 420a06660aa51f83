// Runs a page from offline.py. It stands in for the kernel, so the page's own modules run unchanged.

const bytes = (id) => Uint8Array.from(atob(document.getElementById(id).textContent), (c) => c.charCodeAt(0));
const unzipped = new Blob([bytes("packed")]).stream().pipeThrough(new DecompressionStream("gzip"));
const { content, parts, modules, loader } = await new Response(unzipped).json();

// A part refers only to parts before it. See _Packer in offline.py.
const unpacked = [];
const unpack = (value) => (Array.isArray(value) ? unpacked[value[0]] : value);
for (const part of parts.map((text) => JSON.parse(text))) {
  const entries = Object.entries(part).map(([key, value]) => [key, unpack(value)]);
  unpacked.push(Array.isArray(part) ? part.map(unpack) : Object.fromEntries(entries));
}
const { blocks: [first, ...rest], frames } = unpack(content);

const listeners = {};
let step = 0, answered;
const model = {
  get: (name) => (name === "modules" ? modules : JSON.stringify([{ answered }, [{ ...first, ...frames[step] }, ...rest]])),
  on: (event, listener) => (listeners[event] = listener),
  send({ id, action, args }) {
    if (action === "plotly") return listeners["msg:custom"]({ plotly: true }, [bytes("plotly")]);
    if (action === "go") [step] = args;
    answered = id;
    queueMicrotask(listeners["change:frame"]);
  },
};

if (matchMedia("(prefers-color-scheme: dark)").matches) document.documentElement.dataset.ttTheme = "dark";
const widget = await import(URL.createObjectURL(new Blob([loader], { type: "text/javascript" })));
await widget.default.render({ model, el: document.getElementById("drawn") });
