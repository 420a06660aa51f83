// Starts JupyterLite's kernel in a Pyodide. A page's worker and the build's rehearsal both use it.

/** `fetchNow` returns a file of the site, and `hear` gets each message of the kernel. */
export function startKernel(pyodide, { wheels, plotly, fetchNow, hear, pool }) {
  const post = (message, ...buffers) => hear([...JSON.parse(message), buffers]);
  const bridge = pyodide.pyimport("bridge").Bridge(JSON.stringify([wheels, plotly]), fetchNow, post, pool);
  return {
    run: (code) => bridge.run(code),
    work: (task, tell) => bridge.work(task, tell),
    deliver: (content, buffers) => bridge.deliver(JSON.stringify(content), ...buffers),
  };
}
