// Voila ends a page's kernel when the page closes, but the request is refused without this cookie.
if (!/(^|; )_xsrf=/.test(document.cookie)) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${token}; path=/; SameSite=Lax`;
}

// A page that Back brings from memory would show the last person's work, with no kernel behind it.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Tells the widgets when the line to their kernel breaks, and when it is mended.
globalThis.WebSocket = class extends WebSocket {
  constructor(url, protocols) {
    super(url, protocols);
    if (!String(url).includes("/channels")) return;
    const tell = (lost) => () => dispatchEvent(new CustomEvent("tabletop:connection", { detail: { lost } }));
    this.addEventListener("open", tell(false));
    this.addEventListener("close", tell(true));
    // The server's own word, when a teacher pairs the class. Jupyter must not try to read it.
    this.addEventListener("message", (event) => {
      if (typeof event.data !== "string" || !event.data.startsWith('{"call":')) return;
      event.stopImmediatePropagation();
      location.assign(JSON.parse(event.data).call);
    });
  }
};

// ipywidgets waits 2 s for a widget's model, which a busy server or a slow device can pass.
{
  const PATIENCE = 60000;
  let app;
  function waitForModels(started) {
    app = started;
    const manager = app.widgetManager;
    const get = manager?.get_model.bind(manager);
    if (!get) return;
    const until = performance.now() + PATIENCE;
    manager.get_model = async (id) => {
      while (!manager.has_model(id) && performance.now() < until) await new Promise((go) => setTimeout(go, 10));
      return get(id);
    };
  }
  Object.defineProperty(globalThis, "jupyterapp", { get: () => app, set: waitForModels });
}

// Voila's own text counts cells, which means nothing to a player.
addEventListener("DOMContentLoaded", () => document.getElementById("loading_text")?.replaceChildren("Setting up…"));
