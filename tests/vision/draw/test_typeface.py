import subprocess
import sys
from pathlib import Path

import noto_cjk_sans_jp_regular
import pymupdf_fonts


def test_the_fonts_are_found_under_a_path_with_brackets(tmp_path):
    (folder := tmp_path / "env [1]").mkdir()
    for package in (noto_cjk_sans_jp_regular, pymupdf_fonts):
        (folder / package.__name__).symlink_to(Path(package.__file__).parent)
    script = f"""
import sys; sys.path.insert(0, {str(folder)!r})
import noto_cjk_sans_jp_regular, pymupdf_fonts
from vision.draw import typeface
assert "[1]" in str(noto_cjk_sans_jp_regular.FONT_PATH) and "[1]" in pymupdf_fonts.__file__
assert [len(typeface.outlines(glyph.face, glyph.id)) for glyph in typeface.glyphs("8二")] == [3, 2]
"""
    subprocess.run([sys.executable, "-c", script], check=True)
