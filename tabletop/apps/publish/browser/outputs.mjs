// Shows what the kernel says: a cell's text, and our widgets, without JupyterLab around them.

const WIDGET = "application/vnd.jupyter.widget-view+json";

/** As much of a Jupyter widget's model as kit/page.js uses. */
function makeModel(state, send) {
  const listeners = new Map();
  const model = {
    get: (key) => state[key],
    on: (event, listener) => listeners.set(event, [...(listeners.get(event) ?? []), listener]),
    off: (event, listener) => listeners.set(event, listeners.get(event).filter((other) => other !== listener)),
    fire: (event, ...args) => listeners.get(event)?.forEach((listener) => listener(...args)),
    send: (content, _, buffers) => send(content, buffers ?? []),
    update(changes) {
      Object.assign(state, changes);
      Object.keys(changes).forEach((key) => model.fire(`change:${key}`));
    },
  };
  return model;
}

/** `deliver` sends a message to the kernel, and `plotly` fetches the gzipped plotly.js. */
export function makeOutputs({ deliver, plotly }) {
  const models = new Map();
  const scripts = new Map();

  async function mount(model, el) {
    const source = model.get("_esm");
    if (!source) return el.append("This control works only in the notebook.");
    if (!scripts.has(source)) scripts.set(source, import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
    await (await scripts.get(source)).default.render({ model, el });
  }

  function print(area, text) {
    if (area.lastChild?.nodeName !== "PRE") area.append(document.createElement("pre"));
    area.lastChild.append(text);
  }

  const hearers = {
    comm_open({ comm_id, data }) {
      const model = makeModel(data.state, async (content, buffers) => {
        if (content.action === "plotly") model.fire("msg:custom", { plotly: true }, [await plotly()]);
        else deliver({ comm_id, data: { method: "custom", content } }, buffers);
      });
      models.set(comm_id, model);
    },
    comm_msg({ comm_id, data }, buffers) {
      if (data.method === "update") models.get(comm_id)?.update(data.state);
      if (data.method === "custom") models.get(comm_id)?.fire("msg:custom", data.content, buffers);
    },
    display(data, _, area) {
      if (data[WIDGET]) return mount(models.get(data[WIDGET].model_id), area.appendChild(document.createElement("div")));
      if (data["text/html"]) area.insertAdjacentHTML("beforeend", data["text/html"]);
      else if (data["text/plain"]) print(area, `${data["text/plain"]}\n`);
    },
    stdout: (text, _, area) => print(area, text),
    stderr: (text) => console.warn(text),
    error({ evalue, traceback }, _, area) {
      console.error(traceback.join("\n"));
      print(area, `This part of the page failed: ${evalue}\n`);
    },
  };

  /** `area` is the element of the cell that is running. */
  return ([kind, content, buffers], area) => hearers[kind]?.(content, buffers, area);
}
