"""Judges flat fills against the whole grid: one cell cannot tell a shaded cell from a dark theme or a shadow."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.arrays import Floats, Mask, Pixels
from vision.lattice import Lattice
from vision.reading import Style

SIDE = 16  # pixels to a cell
CORNERS = (slice(3, 5), slice(-5, -3))  # clear of the lines, and of a dot or a number
SAME = 4.0  # CIELAB distance within which two clean colours are one; JPEG noise stays below it
SHARP = 3 * SAME
UNEVEN = 2.5  # paper whose lightness varies more than this is a photo's, where a shadow can pass for a grey
NEARBY = 8  # how many cells of bare paper show what the light is like at a cell
# Lightness, as shares of the way from the background to black (or to white, in a dark theme).
SHADED, SHADED_IN_PHOTO, TINT = 0.5, 0.4, 0.3
COLOURED = 12.0  # CIELAB chroma
VIVID = 35.0
UNTOUCHED = 0.17  # a grey deeper than this is likelier the untouched cell than a tint; the rules have the last word
DEEP = 30.0  # CIELAB lightness from the usual cell's, past which a fill is no tint
PATCHY = 0.06  # of the threes of neighbours: more than a shadow's edge or a cursor touches
TOUCHING = 3  # so many pairs side by side are no slip of a player who shades


@dataclass(frozen=True, eq=False)
class CellColours:
    styles: list[list[Style]]
    hues: Floats  # in sixths of the colour circle
    on_black: Mask
    patchwork: bool = False


def judge(pixels: Pixels, lattice: Lattice, clues: Mask, plain: Mask) -> CellColours:
    """`plain` cells hold no number, circle or scribble that would hide their ground."""
    part, moved = lattice.region(pixels, SIDE)
    straight = moved.straighten(part, SIDE)
    lab = _lab(straight).reshape(lattice.rows, SIDE, lattice.cols, SIDE, 3).swapaxes(1, 2)
    corners = np.array([[lab[:, :, y, x].mean(axis=(2, 3)) for x in CORNERS] for y in CORNERS])
    grounds = _grounds(lab)
    styles = [[Style.NONE] * lattice.cols for _ in range(lattice.rows)]
    if not plain.any():
        return CellColours(styles, np.zeros(clues.shape, int), np.zeros_like(clues))

    down, across = _jumps(corners)
    paper = _largest_even_area(down, across, plain)
    slopes = np.max([np.abs(np.diff(corners[..., 0], axis=axis).mean(axis=(0, 1))) for axis in (0, 1)], axis=0)
    shadow_edge = np.count_nonzero(slopes[plain] > SHARP) >= min(lattice.rows, lattice.cols) / 2
    uneven = bool(shadow_edge or np.ptp(np.percentile(grounds[paper][:, 0], [5, 95])) > UNEVEN)
    colours = _in_even_light(grounds, paper)
    rims = _in_even_light(np.median(corners.reshape(4, *clues.shape, 3), axis=0), paper)
    background, pale = _background(colours, plain, colours[clues], paper, uneven)
    on_black, enclosed = np.zeros_like(clues), _enclosed(down, across) | (not uneven)
    for place in np.ndindex(clues.shape):
        style = _style((rims if clues[place] else colours)[place], background, uneven)
        if style is Style.SHADED and not enclosed[place]:  # a shadow
            continue
        if clues[place]:
            behind = _style(colours[place], background, uneven)  # a circle's line can darken the corners alone
            on_black[place] = style is behind is Style.SHADED and _chroma(rims[place]) < VIVID
        else:
            styles[place[0]][place[1]] = Style.PALE if pale[place] else style
    hues = np.rint(np.arctan2(colours[..., 2], colours[..., 1]) * 3 / np.pi).astype(int) % 6
    return CellColours(styles, hues, on_black, _is_patchwork(grounds, plain))


def _lab(rgb: Pixels) -> Floats:
    """CIELAB by its formula, since OpenCV spends a tenth of a second on tables the first time that it is asked."""
    levels = np.arange(256, dtype=np.float32) / 255
    linear = cv2.LUT(rgb, np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92))
    xyz = cv2.transform(
        linear, np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])
    )
    roots = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return cv2.transform(roots, np.array([[0.0, 116, 0, -16], [500, -500, 0, 0], [0, 200, -200, 0]]))


def _grounds(lab: Floats) -> Floats:
    """The colour behind what a cell holds. Much ink pulls the median its way, so then take the other side."""
    inner = lab[:, :, 2:-2, 2:-2].reshape(*lab.shape[:2], -1, 3)
    ranked = np.take_along_axis(inner, inner[..., :1].argsort(axis=2), axis=2)
    darker, middle, lighter = (ranked[:, :, int(share * ranked.shape[2])] for share in (0.2, 0.5, 0.8))
    lean = 2 * middle[..., :1] - darker[..., :1] - lighter[..., :1]
    return np.where(np.abs(lean) < SAME, middle, np.where(lean > 0, lighter, darker))


def _jumps(corners: Floats) -> tuple[Floats, Floats]:
    """How much the colour changes from each cell to the one below and to the next, where it changes least."""
    down = np.linalg.norm(corners[1, :, :-1] - corners[0, :, 1:], axis=-1).min(axis=0)
    across = np.linalg.norm(corners[:, 1, :, :-1] - corners[:, 0, :, 1:], axis=-1).min(axis=0)
    return down, across


def _enclosed(down: Floats, across: Floats) -> Mask:
    """Cells whose colour ends sharply at their lines, on all sides but at most one."""
    soft_down, soft_across = np.pad(down < SHARP, [(1, 1), (0, 0)]), np.pad(across < SHARP, [(0, 0), (1, 1)])
    soft = np.sum([soft_down[:-1], soft_down[1:], soft_across[:, :-1], soft_across[:, 1:]], axis=0)
    at_edge = np.pad(np.zeros(np.subtract(soft.shape, 2).clip(0), bool), 1, constant_values=True)
    return np.asarray(soft <= ~at_edge[: soft.shape[0], : soft.shape[1]])


def _is_patchwork(grounds: Floats, plain: Mask) -> bool:
    """Whether neighbours often have three tones besides black. A game has two: untouched, and marked white."""
    lightness = grounds[..., 0] - np.median(grounds[plain][:, 0])
    pale = plain & (np.abs(lightness) < DEEP)
    tones = np.where(pale[..., None], grounds, np.nan)
    square = tones[:-1, :-1], tones[:-1, 1:], tones[1:, :-1], tones[1:, 1:]
    steps = np.array(
        [
            np.min([np.linalg.norm(one - other, axis=-1) for one, other in combinations(three, 2)], axis=0)
            for three in combinations(square, 3)
        ]
    )
    return bool(np.count_nonzero(steps > SAME) > max(3, PATCHY * np.count_nonzero(steps >= 0)))


def _largest_even_area(down: Floats, across: Floats, plain: Mask) -> Mask:
    """Cells joined wherever the colour does not jump between them. A shadow's edge leaves ways through."""
    rows, cols = plain.shape
    joints = np.zeros((2 * rows - 1, 2 * cols - 1), np.uint8)
    joints[::2, ::2] = plain
    joints[1::2, ::2] = (down < SAME) & plain[:-1] & plain[1:]
    joints[::2, 1::2] = (across < SAME) & plain[:, :-1] & plain[:, 1:]
    areas = cv2.connectedComponents(joints, connectivity=4)[1][::2, ::2]
    return np.asarray(areas == np.bincount(areas[plain]).argmax())


def _in_even_light(colours: Floats, paper: Mask) -> Floats:
    """Each colour as it would be if the paper near it that is most like it had the paper's usual colour."""
    places, samples = np.argwhere(paper), colours[paper]
    usual, even = np.median(samples, axis=0), np.empty_like(colours)
    even[paper] = usual
    for place in np.argwhere(~paper):
        colour = colours[tuple(place)]
        near = samples[np.argsort(((places - place) ** 2).sum(axis=1))[:NEARBY]]
        like = near[np.linalg.norm(near - colour, axis=1).argmin()]
        even[tuple(place)] = (np.add(colour, (16, 0, 0))) * (usual[0] + 16) / (like[0] + 16) - (16, 0, 0)
        even[tuple(place)][1:] = colour[1:] - like[1:] + usual[1:]
    return even


def _background(colours: Floats, plain: Mask, behind_clues: Floats, paper: Mask, uneven: bool) -> tuple[Floats, Mask]:
    """The colour of an untouched cell, and the cells that are white where untouched ones are grey."""
    groups, left = [], plain.copy()
    while left.any():
        groups.append(left & (np.linalg.norm(colours - colours[left][0], axis=-1) < 2 * SAME))
        left &= ~groups[-1]
    tones = [(np.median(colours[group], axis=0), group) for group in sorted(groups, key=np.count_nonzero, reverse=True)]
    commonest, none = tones[0][0], np.zeros_like(plain)
    if not len(behind_clues):
        return colours[paper][0], none
    shares = [np.mean(np.linalg.norm(behind_clues - tone, axis=1) < 2 * SAME) for tone, _ in tones]
    like_clues = [tones[index] for index in np.argsort(np.negative(shares), kind="stable") if shares[index] > 0.2]
    if uneven or not like_clues:  # every cell is tinted, or the clues have a colour of their own
        behind = np.median(behind_clues, axis=0)
        tinted = _chroma(behind) < COLOURED and _style(commonest, behind, uneven) is Style.TINT
        return behind if tinted else commonest, none
    white, whites = min(like_clues, key=lambda pair: _chroma(pair[0]) > COLOURED)
    for tone, group in tones:
        touching = np.count_nonzero(group[1:] & group[:-1]) + np.count_nonzero(group[:, 1:] & group[:, :-1])
        if touching >= TOUCHING and tone[0] < (1 - UNTOUCHED) * white[0] and _style(tone, white, uneven) is Style.GREY:
            return tone, whites
    return white, none


def _style(colour: Floats, background: Floats, uneven: bool) -> Style:
    dark_theme = background[0] < 50 and not (uneven and colour[0] < background[0])
    depth = (colour[0] - background[0]) / (100 - background[0] if dark_theme else -background[0] - 1)
    chroma = _chroma(colour - background)
    if chroma > 2 * VIVID and colour[1] > max(2 * VIVID * 0.75, colour[2]) and colour[2] > 0:  # the red of an error
        return Style.SHADED
    if depth > (SHADED_IN_PHOTO if uneven else SHADED) and _chroma(colour) < VIVID:
        return Style.SHADED
    if chroma > COLOURED * (1 + uneven):
        return Style.TINT if depth < TINT else Style.COLOUR
    if uneven or abs(colour[0] - background[0]) < 1.5 * SAME:
        return Style.NONE
    return Style.GREY if depth > 0 else Style.PALE


def _chroma(colour: Floats) -> float:
    return float(np.hypot(colour[1], colour[2]))
