"""A Verdict and an Overlay in; messages (describe), terminal lines (text) or a picture (drawing) out.

overlays and captions say what to draw; slides and walkthrough make the frames of a walkthrough and their files.
names chooses a file's name, and files decides whether it may be written.
"""
