import os
import subprocess
import sys

import pytest

WATCHED = """
import os, sys, threading
import kuromasu

def watch(event, args):
    if event == "os.putenv" and os.fsdecode(args[0]) not in os.environ and threading.active_count() > 1:
        print(args[0])

sys.addaudithook(watch)
print(kuromasu.solve(sys.argv[1]).status)
"""


@pytest.mark.skipif(os.name == "nt", reason="the hazard is the C library's on Unix")
@pytest.mark.parametrize("name", ["photo.jpg", "iphone.heic", "four-puzzles.pdf"])
def test_no_variable_is_added_while_another_thread_may_read_them(name, samples):
    bare = {key: os.environ[key] for key in ("PATH", "TESSDATA_PREFIX") if key in os.environ}
    done = subprocess.run([sys.executable, "-c", WATCHED, samples / name], capture_output=True, text=True, env=bare)
    assert done.stdout.split() == ["solved"]
