"""The static site: the web page, with the same Python core running in the browser. docs/site.md describes it.

assemble    writes the site's folder; `python -m kuromasu.site` runs it
payload     collects and compresses the engine's files
licences    the licences of everything that is bundled
page/       the scripts that replace or join those of `web/static/`
root/       the manifest and the icons
workers/    the service worker, the worker that runs Python, and the worker that decodes files
runtime/    the Python that runs only in the browser: it answers requests, and opens files through the browser
standins/   small modules that take the names of the libraries which have no build for the browser
"""
