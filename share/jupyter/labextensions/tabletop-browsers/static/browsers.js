// Runs before any widget: inline under Voila and on the static site, and as an extension in
// JupyterLab. It must parse in the browsers that it turns away, so its syntax is that of 2015.
// Voila includes it as a template, so it has no doubled braces.
(() => {
  const NEEDS = "Safari or iPadOS 16.4, Firefox 121, or Chrome or Edge 117";

  /**
   * anywidget needs this, and Safari before 17.4 lacks it.
   * @param {Iterable<AbortSignal>} signals
   */
  function any(signals) {
    const controller = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) controller.abort(signal.reason);
      const follow = () => controller.abort(signal.reason);
      signal.addEventListener("abort", follow, { signal: controller.signal });
    }
    return controller.signal;
  }

  function isNewEnough() {
    const styles = [
      "selector(:has(a))",
      "(color: color-mix(in srgb, red, blue))",
      "(container-type: inline-size)",
      "(grid-template-rows: subgrid)",
    ];
    // Safari gained DecompressionStream together with lookbehinds, which the pages use too.
    return "DecompressionStream" in window && styles.every((style) => CSS.supports(style));
  }

  function sayTooOld() {
    const message = document.createElement("p");
    message.id = "tt-too-old";
    message.setAttribute("role", "alert");
    message.textContent = `This browser is too old for the games and lessons, which need ${NEEDS}. Update it, or open this page in another. Tap here to hide this.`;
    message.style.cssText =
      "position: fixed; top: 0; left: 0; right: 0; z-index: 99999; margin: 0; padding: 16px;" +
      "background: #fff3cd; color: #1d2433; font: 16px/1.4 sans-serif; cursor: pointer";
    message.addEventListener("click", () => message.remove());
    document.body.appendChild(message);
  }

  /** Whether a container query measures a zoomed element on the screen, as WebKit's do. */
  function queriesSeeZoom() {
    const probe = document.createElement("div");
    probe.style.cssText = "zoom: 0.5; width: 200px; container: tt-probe / inline-size";
    const rule = probe.appendChild(document.createElement("style"));
    rule.textContent = "@container tt-probe (max-width: 150px) { i { order: 1; } }";
    const inside = probe.appendChild(document.createElement("i"));
    document.body.appendChild(probe);
    const shrunken = getComputedStyle(inside).order === "1";
    probe.remove();
    return shrunken;
  }

  /** On a tablet, where kit/page.css zooms a game out, a copy of a style has its widths to scale. */
  function scaleQueries() {
    const tablet = "(min-width: 1000px) and (max-width: 1180px)";
    /** @param {string} query */
    const scaled = (query) => query.replace(/\d+(?=px)/g, (px) => `${Number(px) * 0.85}`);
    for (const style of document.head.querySelectorAll("style:not([media])")) {
      const text = style.textContent || "";
      if (!text.includes("@container")) continue;
      const copy = document.createElement("style");
      copy.textContent = text.replace(/@container[^{\n]*/g, scaled);
      copy.media = tablet;
      style.setAttribute("media", `not all and ${tablet}`);
      style.after(copy);
    }
  }

  function onceParsed() {
    if (!isNewEnough()) sayTooOld();
    else if (document.documentElement.dataset.ttTheme && queriesSeeZoom()) {
      new MutationObserver(scaleQueries).observe(document.head, { childList: true });
      scaleQueries();
    }
  }

  if ("AbortSignal" in window && !AbortSignal.any) AbortSignal.any = any;
  // anywidget drops all messages to a widget that takes 2 s to start, as on a busy device.
  if ("AbortSignal" in window && AbortSignal.timeout) {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 60000 : ms);
  }
  if (document.body) onceParsed();
  else addEventListener("DOMContentLoaded", onceParsed);

  // JupyterLab looks here for what an extension shares, and this one shares nothing.
  const shared = Reflect.get(window, "_JUPYTERLAB") || {};
  shared["tabletop-browsers"] = { init() {} };
  Reflect.set(window, "_JUPYTERLAB", shared);
})();
