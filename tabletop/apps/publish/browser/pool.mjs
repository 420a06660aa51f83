// More Pythons, one for each core, for the lab's games. web_workers.py is their other end.

/**
 * @typedef {{ task: Uint8Array, share: number, ended: boolean, answer: Promise<Uint8Array>,
 *   resolve: (answer: Uint8Array) => void, reject: (error: Error) => void, drop: () => void }} Call
 * @typedef {{ worker: Worker, call?: Call, leaving?: number }} Core
 */

const IDLE = 120000; // ms after which a worker with nothing to do goes

/** @param {object} settings What a worker starts its Python from. */
export function makePool(settings) {
  const most = navigator.hardwareConcurrency ?? 1;
  /** @type {Call[]} */
  let waiting = [];
  /** @type {Set<Core>} */
  const cores = new Set();

  /** @param {Core} core */
  function end(core) {
    core.worker.terminate();
    cores.delete(core);
  }

  function start() {
    /** @type {Core} */
    const core = {
      worker: new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" }),
    };
    /** @param {string} reason */
    const fail = (reason) => {
      end(core);
      core.call?.reject(new Error(reason));
      giveOut();
    };
    core.worker.onerror = (event) => fail(event.message);
    core.worker.onmessage = ({ data: [kind, content] }) => {
      const call = core.call;
      if (kind === "failed") fail(content);
      if (kind === "share" && call) call.share = content;
      if (kind !== "answer" || !call) return;
      call.ended = true;
      call.resolve(content);
      core.call = undefined;
      core.leaving = setTimeout(() => end(core), IDLE);
      giveOut();
    };
    core.worker.postMessage({ settings });
    cores.add(core);
    return core;
  }

  function giveOut() {
    while (waiting.length) {
      const core = [...cores].find((one) => !one.call) ?? (cores.size < most && start());
      if (!core) return;
      clearTimeout(core.leaving);
      core.call = waiting.shift();
      core.worker.postMessage({ task: core.call?.task });
    }
  }

  /** @param {Uint8Array} task */
  function call(task) {
    const made = /** @type {Call} */ ({ task, share: 0, ended: false });
    made.answer = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
    made.drop = () => {
      made.reject(new Error("It was dropped."));
      waiting = waiting.filter((one) => one !== made);
      for (const core of cores) if (core.call === made) end(core);
      setTimeout(giveOut); // once the rest of its run is dropped too, as another may be waiting
    };
    waiting.push(made);
    giveOut();
    return made;
  }

  return { cores: most, call, blocks: !("Suspending" in WebAssembly) };
}
