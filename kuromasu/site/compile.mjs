// Compiles the modules in a zip file with Pyodide's own Python, so that a phone need not do it at every start.
//
//   node compile.mjs SOURCE.zip TARGET.zip OPTIMISATION_LEVEL

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [source, target, level] = process.argv.slice(2);
const python = await loadPyodide();
python.FS.writeFile("/source.zip", readFileSync(source));
python.runPython(`
import marshal, warnings
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

warnings.simplefilter("ignore")
with ZipFile("/source.zip") as source, ZipFile("/target.zip", "w") as target:
    for name in source.namelist():
        content = source.read(name)
        # The LGPL asks that python-bidi's source go with it.
        if name.endswith(".py") and not name.startswith("bidi/"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=${Number(level)})
            name, content = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        target.writestr(ZipInfo(name), content)
`);
writeFileSync(target, python.FS.readFile("/target.zip"));
