// Run by Node: `precompile.mjs FOLDER OUTPUT PACKAGE…`. Compiling source is most of the wait for a
// first board, and only the browser's own Python can do it beforehand. OUTPUT is a zip with the
// bytecode of each module that a board needs, under the name of its source.
import { writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

// Node's own report would bury the cause under a line of minified source.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [folder, output, ...packages] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: folder + sep, packages });
python.runPython(`
import importlib.util, marshal, pathlib, sys, zipfile

import pyodide_kernel
sys.stdout, sys.stderr, sys.excepthook = sys.__stdout__, sys.__stderr__, sys.__excepthook__
import comm, gamecore, gamecore.widgets.frame.lesson_page
from gamecore.engine.registry import game_names
comm.create_comm = comm.DummyComm
pyodide_kernel.kernel_instance._parent_header = {}  # no cell is running
for name in game_names():
    gamecore.play(name)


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
        if path.suffix == ".py" and path.is_relative_to(site):
            name, source = path.relative_to(site), path.read_bytes()
        elif path.suffix == ".py" and path.is_relative_to(library):
            name = "standard" / path.relative_to(library)
            source = standard.read(str(path.relative_to(library)))
        else:
            continue
        archive.writestr(str(name), compiled(source, str(path)))
`);
writeFileSync(output, python.FS.readFile("/tmp/bytecode.zip"));
