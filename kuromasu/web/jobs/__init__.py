"""The work behind each route: a Source and a Query in, a Reply out.

query       parses a request's options, and defines the Reply
routes      one function for each route
view        what the page shows of a file and of each puzzle
download    the results that go into the page's Download
viewfinder  what to draw on each frame from the camera
"""

from kuromasu.source import Source
from kuromasu.web.jobs.query import Query, Work


def run(job: str, source: Source, query: Query) -> Work:
    from kuromasu.web.jobs.routes import JOBS  # It is imported late, so that the server itself never loads OpenCV.

    return JOBS[job](source, query)
