// A page of the static site: starts Python, runs the notebook's cells and shows their outputs.

import { makeOutputs } from "./outputs.mjs";

const DOWNLOADS = 0.7; // of the progress bar

const { code, said, ...settings } = JSON.parse(document.getElementById("settings").textContent);
const root = new URL(document.body.dataset.root, location.href).href;
const cells = document.getElementById("rendered_cells");
const areas = [...cells.querySelectorAll(".jp-OutputArea")];
const loading = document.getElementById("site-loading");

globalThis.tabletopAddress = (notebook) => notebook.replace(/\.ipynb(?=$|[?#])/, ".html");

// A widget's prose links to notebooks as well.
new MutationObserver(() => {
  for (const link of cells.querySelectorAll('a[href*=".ipynb"]:not([href*=":"])')) {
    link.setAttribute("href", tabletopAddress(link.getAttribute("href")));
  }
}).observe(cells, { childList: true, subtree: true });

async function plotly() {
  const response = await fetch(root + settings.plotly, { cache: "force-cache" });
  if (!response.ok) throw new Error(`${settings.plotly} is missing (${response.status}).`);
  return response.arrayBuffer();
}

function prefetch(path) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "prefetch", href: root + path }));
}

/** The start page was run when the site was built. Python downloads while the visitor chooses. */
async function replay() {
  const hear = makeOutputs({ deliver() {}, plotly });
  await Promise.all(said.flatMap((messages, at) => messages.map((message) => hear(message, areas[at]))));
  if (navigator.connection?.saveData) return;
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  Object.values(settings.packs).forEach((pack) => prefetch(pack.path));
}

function progress(text, share) {
  loading.querySelector("[role=status]").textContent = text;
  loading.querySelector("progress").value = share;
}

function fail(reason) {
  const notice = document.getElementById("site-failed");
  notice.querySelector("small").textContent = reason;
  notice.querySelector("button").onclick = () => location.reload();
  notice.hidden = false;
  loading.hidden = true;
}

async function run() {
  const worker = new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
  const hear = makeOutputs({ deliver: (content, buffers) => worker.postMessage({ content, buffers }), plotly });
  const mounting = [];
  let area, finish;
  function ask(message) {
    worker.postMessage(message);
    return new Promise((resolve) => (finish = resolve));
  }
  worker.onerror = (event) => fail(event.message ?? "Python's script did not load.");
  worker.onmessage = ({ data }) => {
    const [kind, content] = data;
    if (kind === "done") finish();
    else if (kind === "failed") fail(content);
    else if (kind === "stage") progress(content, 0.85);
    else if (kind === "progress") {
      const arrived = content.done === content.total;
      progress(arrived ? "Starting Python…" : "Downloading Python…", (DOWNLOADS * content.done) / content.total);
      if (arrived) prefetch(settings.plotly);
    } else if (area) {
      const mounted = hear(data, area);
      if (mounted) mounting.push(mounted);
    }
  };
  await ask({ settings: { ...settings, root } });
  progress("Setting up…", 0.95);
  for (const [at, source] of code.entries()) {
    area = areas[at];
    await ask({ code: source });
    await Promise.all(mounting); // so that a table's first request goes before the next cell
    if (area.childElementCount || at === code.length - 1) [loading.hidden, cells.hidden] = [true, false];
  }
  cells.removeAttribute("aria-busy");
}

if (said) replay();
else if (!globalThis.WebAssembly || !globalThis.DecompressionStream) fail("This browser is too old, or WebAssembly is turned off.");
else run().catch((error) => fail(error.message));
