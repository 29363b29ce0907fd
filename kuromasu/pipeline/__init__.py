"""A Source and Options in; a PageResult for each page out, with a Result for each puzzle. All are plain calls.

examine   text goes to `typed` (and `edges`), and a picture or a PDF to `pages`
pages     has each page scanned (`scans`, or `choice` for one puzzle), and each puzzle judged
views     the same for several shots (`shots`) or a video (`film`), whose views of a puzzle are joined
answer    a verdict becomes the command's Result
"""
