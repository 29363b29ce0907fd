"""Stand-ins for the libraries that have no build for Pyodide. The site installs them as top-level packages.

Each has only what this project calls, under the library's own names. `browser` is the JavaScript module that
workers/engine.js registers.
"""
