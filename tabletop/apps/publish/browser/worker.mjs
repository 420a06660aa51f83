// A page's Python, on a thread of its own, so that a thinking bot never freezes the page.

import { startKernel } from "./kernel.mjs";
import { makePool } from "./pool.mjs";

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

/** A zip file with no compression. Python's own zipfile takes ten times as long. */
function unpack(FS, archive, folder) {
  const view = new DataView(archive);
  for (let at = 0; view.getUint32(at, true) === 0x04034b50; ) {
    const name = new Uint8Array(archive, at + 30, view.getUint16(at + 26, true));
    const data = new Uint8Array(archive, at + 30 + name.length, view.getUint32(at + 18, true));
    const path = `${folder}/${new TextDecoder().decode(name)}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, data, { canOwn: true });
    at = data.byteOffset + data.length;
  }
}

/** Python's memory as it was once an earlier visit had done its imports, and a way to keep it. */
async function memory(root, packs) {
  const shelf = await globalThis.caches?.open(`tabletop ${root}`).catch(() => null);
  const name = `${root}memory?${[packs.wasm, packs.stdlib, packs.kernel, packs.games].map((pack) => pack.path)}`;
  const kept = await shelf?.match(name).then((found) => found?.arrayBuffer()).catch(() => null);
  async function keep(bytes) {
    for (const older of await shelf.keys()) await shelf.delete(older);
    await shelf.put(name, new Response(bytes));
  }
  return { kept, keep: shelf && keep, forget: () => shelf?.delete(name) };
}

let forgetMemory; // if this visit fails to start from it, so that the next starts afresh

async function start(settings) {
  const { root, runtime, lock, packs, wheels, plotly, game } = settings;
  const files = download(root, packs);
  const indexURL = `${root}${runtime}/`;
  const failure = Promise.all(Object.values(files)).then(() => new Promise(() => {}));
  const { kept, keep, forget } = await memory(root, packs);
  if (kept) forgetMemory = forget;
  const started = async () => {
    // Pyodide has no setting for where its WebAssembly comes from.
    const held = { [`${indexURL}pyodide.asm.wasm`]: files.wasm, [`${indexURL}python_stdlib.zip`]: files.stdlib };
    const fetchFromHost = fetch;
    globalThis.fetch = async (url, options) =>
      held[url] ? new Response(await held[url], { headers: { "Content-Type": "application/wasm" } }) : fetchFromHost(url, options);
    const script = async (file) => import(URL.createObjectURL(new Blob([await file], { type: "text/javascript" })));
    const [{ loadPyodide }, { default: create }] = await Promise.all([files.loader, files.script].map(script));
    const createPyodideModule = async (options) => {
      const made = await create(options);
      if (kept?.byteLength > made.HEAP8.length) made.growMemory(kept.byteLength); // which Pyodide forgets
      return made;
    };
    const snapshot = kept ? { _loadSnapshot: kept, _snapshotDeserializer: () => async () => {} } : { _makeSnapshot: true };
    return loadPyodide({ indexURL, createPyodideModule, lockFileContents: lock, packageBaseUrl: indexURL, ...snapshot });
  };
  const pyodide = await Promise.race([started(), failure]); // Pyodide itself would wait for ever
  tell("stage", "Starting the notebook…");
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [files.kernel, files.games, files.lessons].filter(Boolean)) unpack(pyodide.FS, await archive, extractDir);
  if (!kept) {
    pyodide.runPython(`import bridge; bridge.warm_up("${game ?? ""}")`);
    // What it holds of JavaScript only fetches packages, which a page does in its own way.
    keep?.(pyodide.makeMemorySnapshot({ serializer: () => "" })).catch(() => {});
  }
  const hear = (message) => postMessage(message);
  return startKernel(pyodide, { wheels, plotly, fetchNow: (path) => fetchNow(root + path), hear, pool: makePool(settings) });
}

let kernel;
let queue = Promise.resolve();

async function obey({ settings, code, content, buffers, task }) {
  if (settings) kernel = await start(settings).catch(async (error) => (await forgetMemory?.(), Promise.reject(error)));
  else if (task) return tell("answer", kernel.work(task, (share) => tell("share", share)));
  else if (content) return kernel.deliver(content, buffers);
  else await kernel.run(code);
  tell("done");
}

onmessage = ({ data }) => {
  queue = queue.then(() => obey(data)).catch((error) => tell("failed", String(error.message || error.type || error)));
};
