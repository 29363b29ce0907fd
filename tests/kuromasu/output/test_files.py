import os
from pathlib import Path

import pytest

from kuromasu import OutputError
from kuromasu.output.files import whole_file


@pytest.mark.parametrize(
    ("trouble", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "Full"), OutputError)]
)
def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(here, trouble, raised):
    Path("out.png").write_bytes(b"old")
    with pytest.raises(raised), whole_file("out.png") as file:
        file.write(b"half")
        raise trouble
    assert os.listdir() == ["out.png"] and Path("out.png").read_bytes() == b"old"


def test_a_link_is_written_through(here):
    os.symlink("real.png", "link.png")
    with whole_file("link.png") as file:
        file.write(b"new")
    assert Path("link.png").is_symlink() and Path("real.png").read_bytes() == b"new"


def test_a_pipe_is_written_to_and_not_replaced(here):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with whole_file("pipe") as file:
            file.write(b"new")
        assert reader.read() == b"new"
    assert Path("pipe").is_fifo()
