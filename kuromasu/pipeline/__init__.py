"""A Source and Options in; a PageResult for each page out, with a Result for each puzzle.

examine > pages > answer is the one way through. job, many, pool and worker run it in other processes.
"""
