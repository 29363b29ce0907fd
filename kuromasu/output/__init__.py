"""Makes files of what `present` has decided to draw. The rest of the program comes in through `saving`.

`painter` gives a drawing its background and its shapes. `file_drawing`, `slides` and `key` each make one kind of file.
`names` chooses a file's name, and `files` decides whether it may be written.
"""
