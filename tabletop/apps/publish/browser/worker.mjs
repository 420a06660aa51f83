// A page's Python, on a thread of its own, so that a thinking bot never freezes the page.

import { startKernel } from "./kernel.mjs";

const tell = (kind, content) => postMessage([kind, content, []]);

/** Each pack, unpacked as it arrives. Their names change with their content, so any copy will do. */
function download(root, packs) {
  const total = Object.values(packs).reduce((sum, pack) => sum + pack.size, 0);
  let done = 0;
  async function one({ path }) {
    const response = await fetch(root + path, { cache: "force-cache" }).catch(() => null);
    // A refusal may have been kept too, so ask the host itself before giving up.
    const answer = response?.ok ? response : await fetch(root + path, { cache: "reload" });
    if (!answer.ok) throw new Error(`${path} is missing (${answer.status}).`);
    const count = new TransformStream({
      transform(chunk, out) {
        tell("progress", { done: (done += chunk.length), total });
        out.enqueue(chunk);
      },
    });
    return new Response(answer.body.pipeThrough(count).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  return Object.fromEntries(Object.entries(packs).map(([name, pack]) => [name, one(pack)]));
}

/** Python's `import` cannot wait for a promise. */
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} is missing (${request.status}).`);
  return new Uint8Array(request.response);
}

async function start({ root, runtime, lock, packs, wheels, plotly }) {
  const files = download(root, packs);
  const indexURL = `${root}${runtime}/`;
  const failure = Promise.all(Object.values(files)).then(() => new Promise(() => {}));
  const started = async () => {
    // Pyodide has no setting for where its WebAssembly comes from.
    const held = { [`${indexURL}pyodide.asm.wasm`]: files.wasm, [`${indexURL}python_stdlib.zip`]: files.stdlib };
    const fetchFromHost = fetch;
    globalThis.fetch = async (url, options) =>
      held[url] ? new Response(await held[url], { headers: { "Content-Type": "application/wasm" } }) : fetchFromHost(url, options);
    const script = async (file) => import(URL.createObjectURL(new Blob([await file], { type: "text/javascript" })));
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([files.loader, files.script].map(script));
    return loadPyodide({ indexURL, createPyodideModule, lockFileContents: lock, packageBaseUrl: indexURL });
  };
  const pyodide = await Promise.race([started(), failure]); // Pyodide itself would wait for ever
  tell("stage", "Starting the notebook…");
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [files.kernel, files.games]) pyodide.unpackArchive(await archive, "zip", { extractDir });
  const hear = (message) => postMessage(message);
  return startKernel(pyodide, { wheels, plotly, fetchNow: (path) => fetchNow(root + path), hear });
}

let kernel;
let queue = Promise.resolve();

async function obey({ settings, code, content, buffers }) {
  if (settings) kernel = await start(settings);
  else if (content) return kernel.deliver(content, buffers);
  else await kernel.run(code);
  tell("done");
}

onmessage = ({ data }) => {
  queue = queue.then(() => obey(data)).catch((error) => tell("failed", String(error.message || error.type || error)));
};
