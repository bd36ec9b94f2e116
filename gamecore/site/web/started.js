// JupyterLite's kernel takes this for Pyodide, and so gets the one that worker.js has started.
export const loadPyodide = () => self.python;
