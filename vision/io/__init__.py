"""Bytes <-> pages.

In: a picture's or a PDF's bytes, by `document.open_document`. Out: a Page of RGB pixels for each page, as a viewer
shows it. The other way, Shapes go in and a file comes out. Failures are a FileError, with a key and values.
"""
