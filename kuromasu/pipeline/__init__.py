"""Takes a Source to its Results, in plain calls. Start reading at `examine`.

examine       the main way: finds each page's boards, and runs a command on them
board         a puzzle that has been found, with the user's answers
results       turns a verdict into a Result; `command` adds the command line that answers its question
choice        chooses the one puzzle that the options are about
scans         scans one page, and applies a size or corners that the user gave
typed, edges  find the boards in text, and choose their sizes
views         finds the boards in several shots or a video, with `shots` and `video`
"""
