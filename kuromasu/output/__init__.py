"""A Verdict and an Overlay in; messages (describe), terminal lines (text) or a picture out.

overlays and captions say what to draw; painter gives it shapes. file_drawing, slides and key each make a kind of file.
names chooses a file's name, and files decides whether it may be written.
"""
