"""Runs work in child processes, where a time limit or Ctrl-C can stop it in the middle of a library call.

worker    one child process; no other module starts one of our own
pool      hands jobs to several workers, and cancels them
renderer  renders a PDF's pages in a worker
"""
