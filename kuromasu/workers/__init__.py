"""The one place for processes, and for stopping them: a Job in, its items out.

job       a call that yields items, with its time limits
many      many jobs, in order
pool      hands jobs to workers, and cancels them
waiting   waits for a job from an event loop
worker    one process
renderer  a process for PDFium, which cannot be stopped in any other way
"""
