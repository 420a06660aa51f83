// Draws charts with plotly.js, which is fetched once for the whole page. A chart is redrawn only
// while it is in sight, and after the rest of the page, so that it never delays a click.

import { h } from "./dom.js";
import { numberTable } from "./numbers.js";

const SETTLE = 120; // ms
const ASK_AGAIN = 15000; // ms: the widget that asked first may have gone
let arrived, askedAt = -Infinity;
const ready = new Promise((resolve) => (arrived = resolve));

export async function receivePlotly(gzipped) {
  askedAt = Infinity;
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  // As a module it must not find an AMD loader, which some notebook pages have.
  const parts = ["const define = undefined;", await new Response(stream).blob()];
  await import(URL.createObjectURL(new Blob(parts, { type: "text/javascript" })));
  arrived(globalThis.Plotly);
}

function plotly(page) {
  if (globalThis.Plotly) return globalThis.Plotly;
  if (performance.now() - askedAt > ASK_AGAIN) {
    askedAt = performance.now();
    page.post({ action: "plotly" });
  }
  return ready;
}

function themed(el, chart) {
  const css = getComputedStyle(el);
  const [ink, line, paper] = ["--tt-ink", "--tt-line", "--tt-paper"].map((name) => css.getPropertyValue(name));
  const layout = structuredClone(chart.layout);
  for (const name of new Set(["xaxis", "yaxis", ...Object.keys(layout).filter((key) => /^[xy]axis/.test(key))])) {
    const axis = { gridcolor: line, zerolinecolor: line, automargin: true, fixedrange: true, ...layout[name] };
    layout[name] = { ...axis, title: { standoff: 6, ...axis.title } };
  }
  return {
    margin: { l: 44, r: 10, t: 8, b: 36 },
    hoverlabel: { bgcolor: paper, font: { color: ink }, namelength: -1 },
    ...layout,
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", ...layout.legend },
    font: { color: ink, family: css.fontFamily, size: (el.closest("dialog") && el.clientWidth > 700 ? 17 : 12) * (Number(css.getPropertyValue("--tt-zoom")) || 1) },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    width: el.clientWidth,
    height: el.clientHeight,
  };
}

function schedule(page, el) {
  el.ttTimer ??= setTimeout(async () => {
    const Plotly = el.ttInSight && (await plotly(page));
    el.ttTimer = undefined;
    if (!Plotly || !el.isConnected || !el.clientWidth) return;
    const layout = themed(el, el.ttChart);
    const wanted = JSON.stringify([el.ttChart.data, layout]);
    if (wanted === el.ttDrawn) return;
    el.ttDrawn = wanted;
    // At a new width, `react` keeps the old room for a legend, which may then cover the plot.
    const draw = el.layout?.width === layout.width ? Plotly.react : Plotly.newPlot;
    draw(el, JSON.parse(wanted)[0], layout, { displayModeBar: false });
  }, SETTLE);
}

function watch(page, el) {
  el.ttAgain = () => schedule(page, el);
  new IntersectionObserver((entries) => {
    el.ttInSight = entries.at(-1).isIntersecting;
    el.ttAgain();
  }).observe(el);
  new ResizeObserver(el.ttAgain).observe(el);
}

const onTheme = new MutationObserver(() => document.querySelectorAll(".tt-plot").forEach((el) => el.ttAgain?.()));
onTheme.observe(document.body, { attributeFilter: ["data-jp-theme-light", "class"] });
onTheme.observe(document.documentElement, { attributeFilter: ["data-tt-theme", "theme"] });

function plot(page, chart, style) {
  const hook = (el) => {
    if (!el.ttAgain) watch(page, el);
    if (el.ttChart !== chart) el.ttAgain();
    el.ttChart = chart;
  };
  return h("div.tt-plot", { opaque: true, hook, style, role: "img", "aria-label": `${chart.title}. ${chart.reading}` });
}

/** The chart again, over the whole window. Of two with one title, only the one that was asked opens. */
function enlarged(page, chart) {
  const hook = (el) => el.parentNode === page.ui.large?.figure && !el.open && el.showModal();
  const close = () => page.set({ large: undefined });
  const shut = ({ target }) => target.closest("dialog").close();
  return h(
    "dialog.tt-large",
    { hook, onclose: close, "aria-label": chart.title },
    h("header", h("p", h("b", chart.title), " ", chart.reading), h("button.tt-button", { onclick: shut }, "Close")),
    plot(page, chart),
  );
}

/** `numbers` is an action, for a chart whose table is sent only while it is open. */
export function drawChart(page, chart, numbers) {
  const open = numbers ?? `numbers ${chart.title}`;
  const ontoggle = ({ target }) => {
    page.set({ [open]: target.open });
    if (numbers) page.send(numbers, [target.open]);
  };
  const enlarge = ({ target }) => page.set({ large: { title: chart.title, figure: target.parentNode } });
  return h(
    "figure.tt-chart",
    { key: "chart" },
    h("figcaption", h("b", chart.title), " ", h("span", chart.reading)),
    plot(page, chart, { "--height": `${chart.height}px` }),
    h("button.tt-enlarge", { onclick: enlarge }, "Enlarge"),
    (numbers || chart.table.length > 0) &&
      h(
        "details.tt-fold",
        { ontoggle, open: Boolean(page.ui[open]) },
        h("summary", "The numbers"),
        page.ui[open] && chart.table.length > 0 && numberTable(chart.table),
      ),
    page.ui.large?.title === chart.title && enlarged(page, chart),
  );
}
