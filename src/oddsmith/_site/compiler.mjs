// Starts Pyodide from the folder that is named, as the site's worker would, and has it run compiler.py.

import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// Bytecode is smaller without the columns that a traceback would underline.
const python = await loadPyodide({ indexURL: folder + sep, env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/site", folder);
python.unpackArchive(new Uint8Array(readFileSync(join(folder, "lab.zip"))), "zip", { extractDir: "/lab" });
python.runPython(`
import sys
sys.path.append("/lab")
exec(open("/lab/oddsmith/_site/compiler.py").read())`);
