// Runs Python. It starts from a data: address, so it has no origin: code in it cannot reach the site's storage or
// caches. That is also why the page must read Pyodide's files and hand them over.

const PLACE = "https://python.invalid/";
/** Pyodide wants its standard library as an archive, but imports are quicker from plain files. So it gets an empty one. */
const EMPTY_ARCHIVE = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));
let handle, labHasCome;
/** The second pack comes in a message of its own, so that Pyodide can be starting meanwhile. */
const labPack = new Promise((done) => (labHasCome = done));

/** The files of a pack by their names. ../packs.py has the format. */
async function unpacked(pack) {
  const bytes = new Uint8Array(await new Response(new Response(pack).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const lengths = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, bytes.subarray(at, (at += length))]));
}

function install(files, system) {
  for (const folder of new Set(Object.keys(files).map((path) => path.slice(0, path.lastIndexOf("/"))))) system.mkdirTree(`/${folder}`);
  for (const [path, bytes] of Object.entries(files)) system.writeFile(`/${path}`, bytes, { canOwn: true });
}

/** Have Pyodide use WebAssembly that is already being compiled, while its scripts are still being read. */
function useCompiled(module) {
  const instantiate = async (imports) => ({ module: await module, instance: await WebAssembly.instantiate(await module, imports) });
  // Pyodide only warns of WebAssembly that the browser is too old for, and then waits for ever.
  WebAssembly.instantiateStreaming = (_, imports) => instantiate(imports).catch((error) => postMessage({ error: String(error) }));
}

async function start({ pyodide, settings }) {
  const files = await unpacked(pyodide);
  useCompiled(WebAssembly.compile(files["pyodide.asm.wasm"]));
  const labFiles = labPack.then(unpacked);
  postMessage({ share: 0.1 });
  const script = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  self.fetch = async () => new Response(EMPTY_ARCHIVE);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  const python = await loadPyodide({
    indexURL: PLACE,
    packageBaseUrl: PLACE,
    createPyodideModule,
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
    env: { PYTHONPATH: "/lib/python3.14:/lab" },
    stderr: console.info,
    stdin: () => null,
    async fsInit(system) {
      install(await labFiles, system);
      postMessage({ share: 0.3 });
    },
  });
  postMessage({ share: 0.6 });
  python.globals.set("post", (chunk) => postMessage({ chunk }));
  python.globals.set("settings", settings);
  // Imports make many objects and no garbage, so the collector would go over them for nothing.
  handle = python.runPython(`
import gc
gc.disable()
from pyodide.ffi import to_js
from oddsmith._collector import collect_seldom
from oddsmith._site.inside import Inside
inside = Inside(settings, lambda chunk: post(to_js(chunk)))
collect_seldom()
gc.enable()
lambda method, address, body, draft: inside.handle(method, address, body.to_bytes(), draft)`);
}

self.onmessage = async ({ data }) => {
  if (data.lab) return labHasCome(data.lab);
  try {
    await (data.start ? start(data.start) : handle(...data.job));
    postMessage({ done: true });
  } catch (error) {
    postMessage({ done: true, error: String(error) });
  }
};
