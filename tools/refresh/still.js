// Draws blocks with no kernel behind them, and resolves once every chart is there.

const PATIENCE = 60000; // ms

globalThis.drawStill = async ({ loader, modules, blocks }) => {
  const traits = { modules, frame: JSON.stringify([{}, blocks]) };
  const model = { get: (name) => traits[name], on() {}, send() {} };
  const el = document.createElement("main");
  document.body.replaceChildren(el);
  const widget = await import(URL.createObjectURL(new Blob([loader], { type: "text/javascript" })));
  await widget.default.render({ model, el });
  const until = performance.now() + PATIENCE;
  while (
    !el.querySelector(".tt-stack") ||
    el.querySelector(".tt-plot:not(:has(.cartesianlayer))")
  ) {
    if (performance.now() > until) throw new Error("A chart was never drawn.");
    await new Promise(requestAnimationFrame);
  }
  await document.fonts.ready;
};
