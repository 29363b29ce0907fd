"""The static site's stand-ins for OpenCV, Pillow and scikit-image. web/test_site.py runs them in the browser."""

import ast
import inspect
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image
from skimage.restoration import richardson_lucy

from kuromasu.site.standins.PIL import Image as StandIn
from kuromasu.site.standins.skimage import restoration

ROOT = Path(__file__).parents[2]
# The site runs everything else that uses OpenCV.
NOT_ON_THE_SITE = ("vision/training/", "vision/tuning.py", "vision/io/images/", "vision/io/video.py")
NOT_ON_THE_SITE += ("kuromasu/evaluate/", "kuromasu/report/", "kuromasu/stages/", "kuromasu/workers/", "kuromasu/cli/")
PIXELS = np.random.default_rng(0).integers(0, 256, (12, 16, 4), np.uint8)


def signatures():
    """The stand-in can be imported only in a browser, so its functions are rebuilt without their bodies."""
    names = {}
    for node in ast.parse((ROOT / "kuromasu/site/standins/cv2.py").read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef):
            node.args.defaults = [ast.Constant(0) for _ in node.args.defaults]
            node.args.kw_defaults = [one and ast.Constant(0) for one in node.args.kw_defaults]
            exec(f"from __future__ import annotations\ndef {node.name}({ast.unparse(node.args)}): pass", names)
    return {name: inspect.signature(one) for name, one in names.items() if inspect.isfunction(one)}


def unsupported_calls(code, known):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and (name := ast.unparse(node.func)).rpartition(".")[0] == "cv2":
            starred = any(isinstance(argument, ast.Starred) for argument in node.args)
            try:
                signature = known[name.removeprefix("cv2.")]
                (signature.bind_partial if starred else signature.bind)(*node.args, **{k.arg: 0 for k in node.keywords})
            except (KeyError, TypeError):
                yield ast.unparse(node)


def test_every_call_of_opencv_fits_the_stand_in():
    """If this fails, add the function or its argument to kuromasu/site/standins/cv2.py."""
    known, files = signatures(), [file for name in ("kuromasu", "vision") for file in (ROOT / name).rglob("*.py")]
    run_there = [file for file in files if not file.relative_to(ROOT).as_posix().startswith(NOT_ON_THE_SITE)]
    assert [call for file in run_there for call in unsupported_calls(file.read_text(encoding="utf-8"), known)] == []
    assert len([*unsupported_calls("cv2.Canny(a); cv2.blur(a, b, anchor=c); cv2.blur(a, b)", known)]) == 2


def pasted(image, *arguments, **keywords):
    image.paste(*arguments, **keywords)
    return image


@pytest.mark.parametrize(
    "work",
    [
        lambda pil, rgb, mask: rgb.crop((-2, 3, 9, 20)),
        lambda pil, rgb, mask: rgb.convert("L"),
        lambda pil, rgb, mask: pil.fromarray(PIXELS).convert("LA"),
        lambda pil, rgb, mask: mask.reduce(4),
        lambda pil, rgb, mask: pasted(pil.new("RGB", (9, 9), (1, 2, 3)), rgb, (-4, 2)),
        lambda pil, rgb, mask: pasted(rgb, rgb.copy(), (40, -40)),
        lambda pil, rgb, mask: pasted(rgb, (200, 0, 50), (5, -3), mask),
        lambda pil, rgb, mask: pasted(rgb, (200, 0, 50), (0, 0, 16, 12), mask),
        lambda pil, rgb, mask: pasted(rgb, pil.fromarray(PIXELS[::-1].copy()), mask=pil.fromarray(PIXELS)),
    ],
)
def test_a_picture_behaves_as_pillows(work):
    ours, real = (
        np.asarray(work(pil, pil.fromarray(PIXELS[..., :3].copy()), pil.fromarray(PIXELS[..., 3].copy())), int)
        for pil in (StandIn, Image)
    )
    assert ours.shape == real.shape and np.abs(ours - real).max() <= 1


def test_deblurring_is_scikit_images():
    image, kernel = PIXELS[..., 0] / 255, cv2.getGaussianKernel(5, 1) @ np.array([[0.1, 0.3, 0.6]])
    assert restoration.richardson_lucy(image, kernel, 8) == pytest.approx(richardson_lucy(image, kernel, 8), abs=1e-6)
