// More Pythons, one for each core, for the lab's games. web_workers.py is their other end.

const IDLE = 120000; // ms after which a helper with nothing to do goes

export function makeHelpers(settings) {
  const cores = navigator.hardwareConcurrency ?? 1;
  const waiting = [];
  const helpers = new Set();

  function dismiss(helper) {
    helper.worker.terminate();
    helpers.delete(helper);
  }

  function hire() {
    const worker = new Worker(new URL("./worker.mjs", import.meta.url), { type: "module" });
    const helper = { worker };
    const fail = (reason) => {
      dismiss(helper);
      helper.call?.reject(new Error(reason));
      giveOut();
    };
    worker.onerror = (event) => fail(event.message);
    worker.onmessage = ({ data: [kind, content] }) => {
      if (kind === "failed") fail(content);
      if (kind === "share") helper.call.share = content;
      if (kind !== "answer") return;
      helper.call.ended = true;
      helper.call.resolve(content);
      helper.call = undefined;
      helper.leaving = setTimeout(() => dismiss(helper), IDLE);
      giveOut();
    };
    worker.postMessage({ settings });
    helpers.add(helper);
    return helper;
  }

  function giveOut() {
    while (waiting.length) {
      const helper = [...helpers].find((one) => !one.call) ?? (helpers.size < cores && hire());
      if (!helper) return;
      clearTimeout(helper.leaving);
      helper.call = waiting.shift();
      helper.worker.postMessage({ task: helper.call.task });
    }
  }

  function call(task) {
    const made = { task, share: 0, ended: false };
    made.answer = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
    made.drop = () => {
      made.reject(new Error("It was dropped."));
      if (waiting.includes(made)) waiting.splice(waiting.indexOf(made), 1);
      [...helpers].filter((one) => one.call === made).forEach(dismiss);
    };
    waiting.push(made);
    giveOut();
    return made;
  }

  return { cores, call, blocks: !("Suspending" in WebAssembly) };
}
