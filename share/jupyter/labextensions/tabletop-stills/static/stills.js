// A saved widget is only the name of something in a kernel, so it dies with that kernel. This puts
// a picture in its place in the file, and puts the widget back when the file is opened while the
// kernel still has it. It is written as JupyterLab loads it, so that it needs no build step.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const LINE = "A still picture. Run this cell to bring it to life.";
  const CHART = 780; // px
  const BOARD = 1340;
  const PATIENCE = 15000; // ms for a picture's charts
  const WORK = 4000; // and for work that is under way, which is otherwise pictured as it stands
  const STILL = `* { animation: none !important; transition: none !important; }
    .tt :is(.tt-enlarge, .tt-chart > .tt-fold) { display: none; }
    .main-svg { position: absolute; top: 0; left: 0; }`;

  /**
   * @typedef {{ data: Record<string, any>, metadata: Record<string, any> }} Output
   * @type {Map<string, { of: string, output: Output }>} By the widget's id.
   */
  const stills = new Map();
  const pause = (/** @type {number} */ ms) => new Promise((go) => setTimeout(go, ms));
  const isPage = (/** @type {any} */ part) => Boolean(part.get?.("modules") && part.get("frame"));

  /**
   * What a widget shows, from the top: models, and the plain outputs of any Output among them.
   * @param {string} id
   * @returns {Promise<any[]>}
   */
  async function partsOf(id) {
    const managers = [...(Reflect.get(window, "tabletopManagers") ?? [])];
    const model = await managers.find((manager) => manager?.has_model(id))?.get_model(id);
    if (!model) return [];
    if (!model.get("children") && !model.get("outputs")) return [model];
    const inside = [
      ...(model.get("children") ?? []).map((/** @type {any} */ one) => partsOf(one.model_id)),
      ...(model.get("outputs") ?? []).map((/** @type {Output} */ one) =>
        one.data?.[WIDGET] ? partsOf(one.data[WIDGET].model_id) : [one],
      ),
    ];
    return (await Promise.all(inside)).flat();
  }

  /**
   * A control, or another library's output, in words.
   * @param {any} part
   */
  function inWords(part) {
    if (!part.get) return String(part.text ?? part.data?.["text/plain"] ?? "");
    const chosen = [part.get("index")].flat().map((at) => part.get("_options_labels")?.[at]);
    const label = part.get("description");
    return label ? `${label}: ${part.get("value") ?? chosen.join(", ")}` : "";
  }

  const contentOf = (/** @type {any[]} */ parts) =>
    JSON.stringify(
      parts.map((part) => (isPage(part) ? JSON.parse(part.get("frame"))[1] : inWords(part))),
    );

  /**
   * Draws a page again, as its own view may be out of sight. This one keeps no work.
   * @param {any} page
   * @param {HTMLElement} el
   * @returns {Promise<() => void>}
   */
  async function drawAgain(page, el) {
    const frame = () => {
      const [{ answered, tick }, blocks] = JSON.parse(page.get("frame"));
      return JSON.stringify([{ answered, tick }, blocks]);
    };
    const model = {
      get: (/** @type {string} */ name) => (name === "frame" ? frame() : page.get(name)),
      on: page.on.bind(page),
      off: page.off.bind(page),
      send: page.send.bind(page),
    };
    const script = URL.createObjectURL(new Blob([page.get("_esm")], { type: "text/javascript" }));
    const loader = await import(script);
    URL.revokeObjectURL(script);
    return loader.default.render({ model, el });
  }

  /**
   * @param {HTMLElement} stage
   * @param {any[]} pages
   */
  async function settled(stage, pages) {
    const began = performance.now();
    const working = (/** @type {any} */ page) =>
      page.comm_live &&
      (page.get("frame").includes('"type": "seen"') ||
        JSON.parse(page.get("frame"))[0].tick !== null);
    const undrawn = () =>
      [...stage.querySelectorAll(".tt-plot")].some(
        (plot) => plot.clientWidth && (Reflect.get(plot, "ttTimer") || !plot.querySelector("svg")),
      );
    while (pages.some(working) && performance.now() - began < WORK) await pause(50);
    do await pause(50);
    while (undrawn() && performance.now() - began < PATIENCE);
  }

  /**
   * @param {HTMLElement} stage
   * @param {string} styles
   * @returns {Promise<[string, string]>} The smaller of a PNG and a JPEG: its type, and Base64.
   */
  async function photograph(stage, styles) {
    for (const input of stage.querySelectorAll("input")) {
      input.setAttribute("value", input.value);
      input.toggleAttribute("checked", input.checked);
    }
    for (const option of stage.querySelectorAll("option")) {
      option.toggleAttribute("selected", option.selected);
    }
    const [width, height] = [stage.offsetWidth, stage.offsetHeight];
    const body = document.createElement("body");
    body.dataset.jpThemeLight = document.body.dataset.jpThemeLight;
    body.style.margin = "0";
    body.appendChild(document.createElement("style")).textContent = styles;
    body.append(stage.cloneNode(true));
    const [svg, inside] = ["svg", "foreignObject"].map((tag) => {
      const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
      element.setAttribute("width", `${width}`);
      element.setAttribute("height", `${height}`);
      return element;
    });
    svg.appendChild(inside).append(body);
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = stage.style.backgroundColor;
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0);
    const [png, jpeg] = ["image/png", "image/jpeg"].map((type) => canvas.toDataURL(type, 0.8));
    const [type, data] = (png.length <= jpeg.length ? png : jpeg).slice(5).split(";base64,");
    return [type, data];
  }

  /**
   * @param {string} id
   * @param {any[]} parts
   */
  async function takeStill(id, parts) {
    const pages = parts.filter(isPage);
    const wide = pages.some((page) => page.get("frame").includes('"type": "custom"'));
    // Unseen, but in the window, as a chart is drawn only there.
    const wings = document.body.appendChild(document.createElement("div"));
    wings.inert = true;
    wings.style.cssText = "position: fixed; top: 0; left: 0; opacity: 0; z-index: -1";
    const stage = wings.appendChild(document.createElement("div"));
    const dark = document.body.dataset.jpThemeLight === "false";
    stage.style.cssText = `box-sizing: border-box; width: ${wide ? BOARD : CHART}px; padding: 10px;
      font: 13px/1.6 sans-serif; white-space: pre-line;
      ${dark ? "background: #111; color: #a6b0c3" : "background: #fff; color: #566074"}`;
    const ends = [];
    try {
      for (const part of [...parts, { text: LINE }]) {
        const el = stage.appendChild(document.createElement("div"));
        el.style.whiteSpace = isPage(part) ? "normal" : "";
        if (isPage(part)) ends.push(await drawAgain(part, el));
        else el.textContent = inWords(part);
      }
      await pause(0);
      const shrink = Math.min(1, innerHeight / (3 * stage.offsetHeight), 0.2);
      wings.style.cssText += `; transform: scale(${shrink}); transform-origin: 0 0`;
      await settled(stage, pages);
      const sheets = pages.flatMap((page) =>
        page.get("modules").map((/** @type {string[]} */ module) => module[2]),
      );
      const [type, data] = await photograph(stage, [...new Set(sheets), STILL].join("\n"));
      const said = [...stage.querySelectorAll("figcaption")].map((one) => one.textContent);
      const output = {
        data: { [type]: data, "text/plain": [...said, LINE].join(" ") },
        metadata: { [type]: { width: stage.offsetWidth }, tabletop: { widget: id } },
      };
      stills.set(id, { of: contentOf(parts), output });
    } finally {
      for (const end of ends) end();
      wings.remove();
    }
  }

  /**
   * @param {any} notebook
   * @returns {Output[]}
   */
  const outputsOf = (notebook) =>
    notebook.cells.flatMap((/** @type {any} */ cell) => cell.outputs ?? []);

  /** @param {any} notebook */
  function withStills(notebook) {
    const copy = JSON.parse(JSON.stringify(notebook));
    for (const output of outputsOf(copy)) {
      Object.assign(output, stills.get(output.data?.[WIDGET]?.model_id)?.output);
    }
    return copy;
  }

  /**
   * A widget with no picture yet is saved as a line, which is better than one that cannot be found.
   * @param {any} notebook
   */
  async function standIn(notebook) {
    for (const output of outputsOf(notebook)) {
      const id = output.data?.[WIDGET]?.model_id;
      if (!id || stills.has(id) || !(await partsOf(id)).some(isPage)) continue;
      const data = { "text/plain": "Run this cell to see it." };
      stills.set(id, { of: "", output: { data, metadata: { tabletop: { widget: id } } } });
    }
  }

  /**
   * Returns whether any picture is new.
   * @param {any} notebook
   */
  async function takeStills(notebook) {
    let taken = false;
    for (const output of outputsOf(notebook)) {
      const id = output.data?.[WIDGET]?.model_id;
      const parts = id ? await partsOf(id) : [];
      if (!parts.some(isPage) || stills.get(id)?.of === contentOf(parts)) continue;
      await takeStill(id, parts).catch((error) => console.warn("No picture was taken.", error));
      taken = true;
    }
    return taken;
  }

  /**
   * After a reload of the browser, the kernel is as it was.
   * @param {any} sessions
   * @param {any} file
   */
  async function revive({ sessions, kernels }, file) {
    const pictured = outputsOf(file.content).filter((one) => one.metadata?.tabletop?.widget);
    const session = pictured.length > 0 && (await sessions.findByPath(file.path));
    if (!session?.kernel) return;
    const kernel = kernels.connectTo({ model: session.kernel, handleComms: false });
    const asked = kernel.requestCommInfo({ target_name: "jupyter.widget" }).catch(() => undefined);
    const reply = await Promise.race([asked, pause(WORK)]);
    kernel.dispose();
    for (const output of pictured) {
      const id = output.metadata.tabletop.widget;
      if (!reply?.content.comms?.[id]) continue;
      stills.set(id, { of: "", output: { data: output.data, metadata: output.metadata } });
      output.data = { [WIDGET]: { model_id: id, version_major: 2, version_minor: 0 } };
      output.metadata = {};
    }
  }

  /** @param {any} app */
  function activate({ serviceManager }) {
    const { contents } = serviceManager;
    const [save, get] = [contents.save.bind(contents), contents.get.bind(contents)];
    contents.save = async (/** @type {string} */ path, /** @type {any} */ file) => {
      if (file?.type !== "notebook" || !file.content?.cells) return save(path, file);
      // At once, so that closing the tab while pictures are taken loses no typing.
      await Promise.race([standIn(file.content).catch(() => {}), pause(1000)]);
      const saved = await save(path, { ...file, content: withStills(file.content) });
      if (!(await takeStills(file.content))) return saved;
      return save(path, { ...file, content: withStills(file.content) });
    };
    contents.get = async (/** @type {string} */ path, /** @type {any} */ options) => {
      const file = await get(path, options);
      if (file.type === "notebook" && file.content?.cells) {
        await revive(serviceManager, file).catch(() => {}); // the pictures will do
      }
      return file;
    };
  }

  const plugin = { id: "tabletop-stills:plugin", autoStart: true, activate };
  const shared = Reflect.get(window, "_JUPYTERLAB") || {};
  shared["tabletop-stills"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
  Reflect.set(window, "_JUPYTERLAB", shared);
})();
