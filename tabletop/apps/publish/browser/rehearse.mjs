// Run by the build, in Node.js: does what a page would, as plan.json says.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { startKernel } from "./kernel.mjs";

const { site, settings, notebooks } = JSON.parse(readFileSync("plan.json", "utf8"));

async function rehearse() {
  const { loadPyodide } = await import(pathToFileURL(join(site, settings.runtime, "pyodide.mjs")));
  const pyodide = await loadPyodide({ lockFileContents: settings.lock, env: { PYTHONHASHSEED: "0" } });
  for (const name of ["bridge.py", "bytecode.py"]) {
    pyodide.FS.writeFile(name, readFileSync(new URL(name, import.meta.url)));
  }
  let heard = [];
  const kernel = startKernel(pyodide, {
    ...settings,
    fetchNow: (path) => new Uint8Array(readFileSync(join(site, path))),
    hear: (message) => heard.push(message),
  });
  const said = notebooks.map(() => []);
  for (const [at, cells] of notebooks.entries()) {
    for (const code of cells) {
      said[at].push((heard = []));
      await kernel.run(code);
      const failure = heard.find(([kind]) => kind === "error");
      if (failure) throw new Error(stripVTControlCharacters(failure[1].traceback.join("\n")));
    }
  }
  writeFileSync("said.json", JSON.stringify(said));
  pyodide.pyimport("bytecode").write_bytecode("bytecode.zip");
  writeFileSync("bytecode.zip", pyodide.FS.readFile("bytecode.zip"));
}

rehearse().catch((error) => {
  console.error(error.message || error);
  process.exitCode = 1;
});
