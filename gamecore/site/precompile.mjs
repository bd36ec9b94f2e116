// Run by Node, with Pyodide's folder as its argument. Compiling source is most of the wait for a
// first board, and only the browser's own Python can do it beforehand. From packages.zip it makes
// bytecode.zip: the bytecode of each module that a board needs, under the name of its source.
import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

// Node's own report would bury the cause under a line of minified source.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: folder + sep });
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
python.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip", { extractDir });
await python.runPythonAsync(`
import importlib.util, marshal, pathlib, sys, zipfile

import piplite.piplite, pyodide_kernel
sys.stdout, sys.stderr, sys.excepthook = sys.__stdout__, sys.__stderr__, sys.__excepthook__
import comm, gamecore, gamecore.widgets.frame.lesson_page
from gamecore.engine.registry import game_names
comm.create_comm = comm.DummyComm
pyodide_kernel.kernel_instance._parent_header = {}  # no cell is running
await pyodide_kernel.kernel_instance.run("import gamecore; gamecore.my_work()")
for name in game_names():
    gamecore.play(name)._repr_mimebundle_()
    gamecore.tutorial(name)
    gamecore.example(gamecore.examples(name)[0])
    gamecore.exercise(gamecore.exercises(name)[0])
gamecore.formats.files.decode("é".encode())


def compiled(source, path):
    """A .pyc that is never checked against its source (PEP 552)."""
    header = importlib.util.MAGIC_NUMBER + b"\\1\\0\\0\\0" + importlib.util.source_hash(source)
    return header + marshal.dumps(compile(source, path, "exec", dont_inherit=True))


site = pathlib.Path(gamecore.__file__).parents[1]
library = next(path for path in sys.path if path.endswith(".zip"))
modules = [module for module in sys.modules.values() if isinstance(module, type(sys))]
used = {str(vars(module).get("__file__")) for module in modules}
used |= set(map(str, (site / "gamecore").rglob("*.py")))
with zipfile.ZipFile(library) as standard, zipfile.ZipFile("/tmp/bytecode.zip", "w") as archive:
    for path in map(pathlib.Path, used):
        if path.is_relative_to(site):
            code = compiled(path.read_bytes(), str(path)) if path.suffix == ".py" else b""
            archive.writestr(str(path.relative_to(site)), code)
        elif path.suffix == ".py" and path.is_relative_to(library):
            name = str(path.relative_to(library))
            archive.writestr(f"standard/{name}", compiled(standard.read(name), str(path)))
`);
writeFileSync("bytecode.zip", python.FS.readFile("/tmp/bytecode.zip"));
process.exit(0); // a board may have left a timer running
