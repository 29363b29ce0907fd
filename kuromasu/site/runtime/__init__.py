"""The Python that runs only in the browser. workers/engine.js calls `edges.install` once, and then `requests.answer`.

edges       connects the core to the modules below
requests    answers the page's requests, as the server does
media       a blocking call to the worker that decodes and encodes files
documents   pictures and PDFs
videos      videos and animations
gif         writes a walkthrough's GIF
pdf_layers  draws on the user's PDF
"""
