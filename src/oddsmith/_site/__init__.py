"""The lab as a static site: the same app, run by Pyodide in a worker."""
