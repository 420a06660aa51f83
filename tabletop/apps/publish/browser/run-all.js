// In the editor: an address with `run` opens its notebook live, as if Run All had been chosen.

const asked = new URLSearchParams(location.search);

if (asked.has("run")) {
  const waiting = setInterval(() => {
    const app = /** @type {any} */ (globalThis).jupyterapp;
    const panel = app?.shell.currentWidget;
    const ready = panel?.context?.path === asked.get("path") && panel.context.isReady;
    if (!ready || panel.sessionContext.session?.kernel?.status !== "idle") return;
    clearInterval(waiting);
    app.commands.execute("notebook:run-all-cells");
  }, 200);
}
