"""Renders made-up apps in Chromium."""

import atexit
import base64
import shutil
from collections.abc import Sequence
from functools import cache
from random import Random

import cv2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from vision.arrays import Pixels
from vision.evidence import Style
from vision.lattice import Lattice
from vision.recognise.network import Kind
from vision.training.pages import covers
from vision.training.pages.apps.board import BoardWriter, app_design
from vision.training.pages.apps.css import background, font_face
from vision.training.pages.apps.surroundings import overlay, surroundings
from vision.training.pages.design import DesignFilter, Materials, any_design, first_accepted
from vision.training.pages.draft import Draft
from vision.training.pages.scene import blank_draft, random_game

# Each app is rendered twice. The second time, under the class `mask`, its clues are red and what covers them is green.
STYLESHEET = """
* { box-sizing: border-box; text-decoration: none; font-style: normal }
body { margin: 0; background: black }
section { position: relative; overflow: hidden }
.board { position: absolute; display: grid }
i { position: relative; display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr) }
b { position: relative; white-space: nowrap }
s, u { position: absolute }
.mask section, .mask section * { visibility: hidden }
.mask section b { visibility: visible; color: red !important; text-shadow: none !important }
.mask section .cover { visibility: visible; background: lime !important; color: lime !important;
    border-color: lime !important; box-shadow: none !important; mix-blend-mode: screen }
"""
SHOW = """async html => {
    document.body.className = "";
    document.body.innerHTML = html;
    await Promise.allSettled([...document.fonts].map(font => font.load()));
}"""


@cache
def _tab() -> Page:
    """Starting Chromium costs as much as fifty screens, so a process keeps one until it exits."""
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    tab = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"]).new_page()
    tab.set_content(f"<!doctype html><style>{STYLESHEET}</style><body></body>")
    return tab


def draw_apps(randoms: Sequence[Random], materials: Materials, accepts: DesignFilter = any_design) -> list[Draft]:
    """Returns one app for each generator. They share a screenshot, which costs much the same at any size."""
    apps = (_app(random, materials, accepts, index) for index, random in enumerate(randoms))
    drafts, sections = zip(*apps, strict=True)
    tab = _tab()
    tops = np.cumsum([0, *(len(draft.pixels) for draft in drafts)]).tolist()
    tab.set_viewport_size({"width": max(draft.pixels.shape[1] for draft in drafts), "height": tops[-1]})
    tab.evaluate(SHOW, "".join(sections))
    pixels = _screenshot(tab)
    tab.evaluate("document.body.className = 'mask'")
    masks = _screenshot(tab)
    for draft, top in zip(drafts, tops, strict=False):
        own = np.s_[top : top + len(draft.pixels), : draft.pixels.shape[1]]
        draft.pixels[:] = pixels[own]
        _record_ink(draft, masks[own][..., 0])
        covers.record(draft, np.ascontiguousarray(masks[own][..., 1]))
    return list(drafts)


def _app(random: Random, materials: Materials, accepts: DesignFilter, index: int) -> tuple[Draft, str]:
    design = first_accepted(lambda: app_design(random, materials), accepts)
    games = (random_game(random, design) for _ in range(2))
    game = min(games, key=lambda game: len(game.clues) / game.rows / game.cols)  # Fewer clues leave room for marks.
    draft = blank_draft(random, design, game)
    board = BoardWriter(draft)
    draft.lattice = Lattice(draft.lattice.points + board.gap % 2 / 2)  # An odd line has its middle on a pixel.
    draft.centres += board.gap % 2 / 2
    height, width = draft.pixels.shape[:2]
    css = f"#app{index}{{width:{width}px;height:{height}px;{background(random, design.page)}{board.css()}}}"
    contents = surroundings(draft) + board.html(game) + overlay(draft)
    if board.looks["o"] and board.looks["o"].style is Style.TINT and board.clue_ground != design.ground:
        _forget_tints_that_cannot_be_seen(draft)
    return draft, f'<style>{font_face(design.face)}{css}</style><section id="app{index}">{contents}</section>'


def _forget_tints_that_cannot_be_seen(draft: Draft) -> None:
    """Once every cell is marked, none shows the untouched ground, so a tint may as well be that ground."""
    if all(truth.text or truth.mark != "." for truth in draft.cells.values()):
        for truth in draft.cells.values():
            truth.style = None if truth.mark == "o" else truth.style


def _screenshot(tab: Page) -> Pixels:
    session = tab.context.new_cdp_session(tab)
    png = session.send("Page.captureScreenshot", {"optimizeForSpeed": True})["data"]
    session.detach()
    return np.asarray(cv2.imdecode(np.frombuffer(base64.b64decode(png), np.uint8), cv2.IMREAD_COLOR))[..., ::-1]


def _record_ink(draft: Draft, ink: Pixels) -> None:
    for (row, col), truth in draft.cells.items():
        if truth.text:
            (left, top), (right, bottom) = np.ceil(draft.lattice.points[[row, row + 1], [col, col + 1]]).astype(int)
            own = np.ascontiguousarray(ink[top:bottom, left:right])
            x, y, width, height = cv2.boundingRect(cv2.inRange(own, np.array(40), np.array(255)))
            if not width:  # The font lacks this character.
                truth.kind, truth.text, truth.style = Kind.EMPTY, "", None
                continue
            middle = np.array([left + x + (width - 1) / 2, top + y + (height - 1) / 2])
            draft.put((row, col), truth.text, own[y : y + height, x : x + width], middle)
