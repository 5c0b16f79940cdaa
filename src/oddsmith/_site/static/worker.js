// Runs Python. It starts from a data: address, so it has no origin: code in it cannot reach the site's storage or
// caches. That is also why the page must fetch Pyodide's files and hand them over.

const PLACE = "https://python.invalid/";
let handle;

async function start(files) {
  const script = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  self.fetch = async (address) => new Response(files[String(address).slice(PLACE.length)], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  const lockFileContents = new TextDecoder().decode(files["pyodide-lock.json"]);
  const python = await loadPyodide({ indexURL: PLACE, packageBaseUrl: PLACE, createPyodideModule, lockFileContents, stderr: console.info, stdin: () => null });
  python.unpackArchive(files["lab.zip"], "zip", { extractDir: "/lab" });
  python.globals.set("post", (chunk) => postMessage({ chunk }));
  handle = python.runPython(`
import sys
from pyodide.ffi import to_js
sys.path.append("/lab")
from oddsmith._site.inside import Inside
inside = Inside("/lab/site.json", lambda chunk: post(to_js(chunk)))
lambda method, address, body, draft: inside.handle(method, address, body.to_bytes(), draft)`);
}

self.onmessage = async ({ data: { files, job } }) => {
  try {
    await (files ? start(files) : handle(...job));
    postMessage({ done: true });
  } catch (error) {
    postMessage({ done: true, error: String(error) });
  }
};
