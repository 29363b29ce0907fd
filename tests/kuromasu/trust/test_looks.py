"""Cells are compared with the rest of their own picture, so that a guess about an unfamiliar app is never a verdict."""

import shlex
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

import kuromasu
from kuromasu.trust.reconcile import settle
from kuromasu.trust.verdict import Group
from solver import Puzzle, seen, solve
from tests.support import aim, games
from tests.support.apps import Look, draw
from tests.support.evidence import ink, sure
from vision.evidence import CellEvidence, Style

CELL, MARGIN = 40, 60


@pytest.fixture(scope="module")
def puzzle(label):
    return label("range-dark.png")


def cells_that_are(fill, puzzle):
    pairs = zip(map(str.split, puzzle["clues"]), puzzle["solution"], strict=True)
    return [
        (r, c) for r, (clues, row) in enumerate(pairs) for c in range(len(row)) if (clues[c], row[c]) == (".", fill)
    ]


def shaded(puzzle, cells):
    return [["#" if (r, c) in cells else "." for c in range(len(row))] for r, row in enumerate(puzzle["solution"])]


def filled(picture, place, colour):
    picture, (row, col) = picture.copy(), place
    picture[MARGIN + CELL * row + 1 :][: CELL - 2, MARGIN + CELL * col + 1 :][:, : CELL - 2] = colour
    return picture


def with_disc(picture, place, colour, radius=15):
    middle = [MARGIN + CELL * at + CELL // 2 for at in place[::-1]]
    return cv2.circle(picture.copy(), middle, radius, colour, -1, cv2.LINE_AA)


@pytest.mark.parametrize("colour", [(40, 100, 240), (220, 20, 100), (90, 200, 20), (20, 40, 120)])
@pytest.mark.parametrize("played", [0, 5])
def test_a_cursor_is_never_blamed_on_the_player(colour, played, puzzle):
    game = draw(puzzle["clues"], None, shaded(puzzle, cells_that_are("#", puzzle)[:played]))
    result = kuromasu.check(filled(game, cells_that_are(".", puzzle)[7], colour), reader="network")
    while result.question:
        result = result.answer(".")
    assert result.status == "on-track"


def test_a_first_black_cell_that_is_wrong_needs_no_question(puzzle):
    row, col = cells_that_are(".", puzzle)[7]
    result = kuromasu.check(draw(puzzle["clues"], None, shaded(puzzle, [(row, col)])), reader="network", show=True)
    assert result.mistakes == [[row + 1, col + 1]]


def test_black_and_white_stones_are_two_looks_and_an_answer_settles_only_its_own(puzzle):
    picture = draw(puzzle["clues"], Look(ground="#d8b060"))
    black, white = cells_that_are("#", puzzle)[:6], cells_that_are(".", puzzle)[:12]
    for place in black + white:
        picture = with_disc(picture, place, (0, 0, 0) if place in black else (255, 255, 255))
    result = kuromasu.check(picture, reader="network", marks={(black[0][0] + 1, black[0][1] + 1): "#"})
    groups = sorted(entry["cells"] for entry in result.legend)
    assert groups == sorted([[row + 1, col + 1] for row, col in cells] for cells in (black, white))
    result = result.answer("o") if result.question else result
    assert result.status == "on-track" and result.message.count("Discs are taken") == 1


def test_a_question_about_a_look_names_it_and_its_command_holds_no_guess(puzzle, command):
    black, white = cells_that_are("#", puzzle), cells_that_are(".", puzzle)
    marks = [[sign.replace("#", "o") for sign in row] for row in shaded(puzzle, [*black[:2], *white[:2]])]
    Image.fromarray(draw(puzzle["clues"], Look(white="cross"), marks)).save("game.png")
    (record,) = command("check", "game.png", "--reader", "network", "--json").records
    assert "Are these crosses yours" in record["message"] and not record["legend"][0]["sure"]
    assert command(*shlex.split(record["command"])[1:]).code == 2


@pytest.mark.parametrize("has_a_spare_clue", [False, True])
def test_a_clue_on_a_ground_of_its_own_is_asked_about_only_if_another_would_give_another_answer(has_a_spare_clue):
    game = games.made(3)
    rows = [row.split() for row in game.clues]
    spare = next(at for at, fill in np.ndenumerate([*map(list, game.solution)]) if fill == rows[at[0]][at[1]] == ".")
    rows[spare[0]][spare[1]] = str(seen(game.solution, spare)) if has_a_spare_clue else "."
    puzzle = {"clues": [" ".join(row) for row in rows], "solution": list(game.solution)}
    evidence = kuromasu.read(draw(puzzle["clues"]), reader="network").reading.evidence
    true, asked, misleading = Puzzle.from_rows([row.split() for row in puzzle["clues"]]), set(), set()
    for place in true.clues:
        tinted = evidence.mapped(
            lambda at, cell, odd=place: replace(cell, ground=(-0.1, -0.1, -0.2)) if at == odd else cell
        )
        asked |= {doubt.cell for doubt in settle(tinted).doubts if settle(tinted).status == "uncertain"}
        others = (
            solve(replace(true, clues={**true.clues, place: frozenset({n})})) for n in range(1, true.rows + true.cols)
        )
        misleading |= {place for one in others if one.count == 1 and list(one.solution) != puzzle["solution"]}
    assert asked == misleading and asked and spare not in asked


@pytest.mark.parametrize("colour", [(225, 205, 250), (250, 238, 180), (190, 240, 200)])
@pytest.mark.parametrize("radius", [10, 12, 16])
def test_a_pale_badge_of_any_size_is_asked_about(colour, radius):
    game = games.made(3)
    row, col = place = aim.weak_clues(3)[0]
    rows = [line.split() for line in game.clues]
    rows[row][col] = "2" if game.numbers[place] != 2 else "3"
    picture = draw([" ".join(line) for line in rows], Look(text=0.45))
    badge = with_disc(np.full_like(picture, 255), place, colour, radius)
    result = kuromasu.solve(cv2.multiply(picture, badge, scale=1 / 255), reader="network")
    assert (result.question["row"], result.question["col"]) == (row + 1, col + 1)
    assert result.answer(str(game.numbers[place])).solution == list(game.solution)


def test_one_clue_in_red_ink_is_no_badge():
    game, (row, col) = games.made(3), aim.weak_clues(3)[0]
    picture, red = draw(game.clues).copy(), draw(game.clues, Look(ink="red"))
    cell = np.s_[MARGIN + CELL * row : MARGIN + CELL * (row + 1), MARGIN + CELL * col : MARGIN + CELL * (col + 1)]
    picture[cell] = red[cell]
    assert kuromasu.solve(picture, reader="network").status == "solved"


def test_a_result_names_the_users_answers_and_warns_where_the_picture_differs(puzzle):
    picture = draw(puzzle["clues"])
    (row, col), clue = next(
        (at, text) for at, text in np.ndenumerate([r.split() for r in puzzle["clues"]]) if text != "."
    )
    name = f"r{row + 1}c{col + 1}"
    same, other = (kuromasu.solve(picture, clues={(row + 1, col + 1): n}).message for n in (int(clue), int(clue) + 1))
    assert same.startswith(f"Solved, taking {name} as {clue}") and "clearly shows" not in same
    assert f"{name} as {int(clue) + 1}" in other and f"clearly shows {clue} in {name}" in other


def test_a_dialog_on_a_screenshot_is_called_a_cover_and_not_glare(puzzle):
    picture = draw(puzzle["clues"], Look(ground="#999", page="#999")).copy()
    cv2.rectangle(picture, (MARGIN + 45, MARGIN + 125), (MARGIN + 195, MARGIN + 235), (255, 255, 255), -1)
    cv2.putText(picture, "Paused", (MARGIN + 62, MARGIN + 188), cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0), 2)
    message = kuromasu.solve(picture, reader="network").message
    assert "Something covers the grid between r4c2 and r6c5" in message and "glare" not in message


def test_a_move_in_a_doubtful_group_is_no_answer_about_the_group(label):
    puzzle = label("range-dark.png")
    cells = [*cells_that_are(".", puzzle)[:3], *cells_that_are("#", puzzle)[:1]]
    evidence = sure(puzzle["clues"], dict.fromkeys(cells, ink(Style.DOT, unshaded=0.5)))
    erased = {cells[0]: "."}
    assert settle(evidence, marks=erased).maybe_wrong == []
    assert settle(evidence, marks=erased, moves=erased).maybe_wrong == [cells[-1]]


def flat(colour, styles, unshaded):
    return CellEvidence(styles=styles, meanings={".": 1 - unshaded, "#": 0.0, "o": unshaded}, middle=(colour, 0, 0))


def test_equal_cells_have_one_style_however_the_network_wavers(puzzle):
    white = cells_that_are(".", puzzle) + cells_that_are("#", puzzle)
    shares = {place: 0.45 if index % 4 == 0 else 0.6 for index, place in enumerate(white)}
    torn = {at: flat(0.0, {Style.TINT: share, Style.NONE: 1 - share}, 1.0) for at, share in shares.items()}
    verdict = settle(sure(puzzle["clues"], torn))
    assert (verdict.groups, verdict.doubts, set("".join(verdict.marks))) == ((), (), {"."})


@pytest.mark.parametrize("touching", [True, False])
def test_red_cells_are_surely_shaded_only_where_an_app_would_flag_them(touching, puzzle):
    black, white = cells_that_are("#", puzzle), cells_that_are(".", puzzle)
    beside = [(row, col) for row, col in white if {(row, col + 1), (row + 1, col)} & {*black}]
    apart = [(r, c) for r, c in white if all(abs(r - row) + abs(c - col) > 1 for row, col in black)]
    red = beside[:2] if touching else [apart[0], apart[-1]]
    flagged = dict.fromkeys(red, ink(Style.SHADED, shaded=0.8, middle=(-1.7, 2.4, 1.2)))
    verdict = settle(sure(puzzle["clues"], dict.fromkeys(black, ink(Style.SHADED, shaded=1.0)) | flagged))
    assert (verdict.wrong_marks, verdict.maybe_wrong) == ((red, []) if touching else ([], red))


def with_signs(picture, places, sides, reach, filled):
    """Draws the same regular polygon in each of those cells."""
    picture, angles = picture.copy(), np.arange(sides) * 2 * np.pi / sides
    for row, col in places:
        middle = MARGIN + CELL * np.array([col, row]) + CELL // 2
        outline = np.rint(middle + reach * np.column_stack([np.sin(angles), -np.cos(angles)])).astype(np.int32)
        cv2.drawContours(picture, [outline], 0, (0, 0, 0), -1 if filled else 1, cv2.LINE_AA)
    return picture


@pytest.mark.parametrize("has_a_mistake", [False, True])
def test_one_answer_settles_every_copy_of_an_unfamiliar_sign(has_a_mistake, puzzle):
    slip = cells_that_are("#", puzzle)[:has_a_mistake]
    white = cells_that_are(".", puzzle) + slip
    result = kuromasu.check(with_signs(draw(puzzle["clues"]), white, 3, 7, filled=False), show=True)
    assert (len(result.clues), len(result.clues[0].split())) == (10, 6)  # A column of them is no column of labels.
    answered = result.answer("o") if result.question else result
    assert answered.status == ("mistakes" if slip else "on-track")
    assert answered.mistakes == [[row + 1, col + 1] for row, col in slip]


def test_a_move_on_an_unfamiliar_sign_leaves_its_copies_alone(puzzle):
    one, other, *_ = cells_that_are(".", puzzle)
    evidence = sure(puzzle["clues"], dict.fromkeys([one, other], CellEvidence(hidden=0.5, sign=7)))
    assert settle(evidence, clues={one: "."}, marks={one: "#"}).wrong_marks == [one, other]
    assert settle(evidence, clues={one: "."}, marks={one: "#"}, moves=[one]).wrong_marks == [one]


@pytest.mark.parametrize(("answer", "status"), [("o", "mistakes"), (".", "on-track")])
def test_a_game_is_not_cleared_while_flags_in_the_corners_of_its_cells_may_be_marks(answer, status, puzzle):
    picture = draw(puzzle["clues"], Look(page="#111", ground="#322", ink="#eee", lines="#655")).copy()
    for row, col in [*cells_that_are(".", puzzle)[:20], cells_that_are("#", puzzle)[0]]:
        corner = MARGIN + CELL * np.array([col, row]) + 1
        cv2.fillConvexPoly(picture, corner + np.array([[0, 0], [13, 0], [0, 13]]), (230, 110, 160))
    result = kuromasu.check(picture, reader="network")
    assert (result.status, result.answer(answer).status) == ("uncertain", status)


def test_an_answer_about_an_unfamiliar_sign_does_not_mark_the_bare_cells(puzzle):
    one, other, *rest = cells_that_are(".", puzzle)
    pale = {Style.NONE: 0.9, Style.TINT: 0.1}
    bare = dict.fromkeys(rest + cells_that_are("#", puzzle)[:1], flat(0.0, pale, 1.0))
    filled = dict.fromkeys(cells_that_are("#", puzzle)[1:], ink(Style.COLOUR, shaded=0.5))
    signs = dict.fromkeys([one, other], CellEvidence({"4": 0.7, ".": 0.3}, styles=pale, sign=7))
    verdict = settle(sure(puzzle["clues"], bare | filled | signs), clues={one: "."}, marks={one: "o"})
    assert verdict.status == "solved" and {at for at, mark in verdict.sure_marks.items() if mark == "o"} == {one, other}


@pytest.mark.parametrize("style", [Style.NONE, Style.PATTERN])
def test_an_unfamiliar_sign_is_a_look_of_its_own_whatever_fill_it_lies_on(style, puzzle):
    signed, plain = cells_that_are(".", puzzle)[:9], cells_that_are("#", puzzle)[:2] + cells_that_are(".", puzzle)[9:14]
    fill = ink(style, unshaded=0.3, middle=(-0.2 * (style is Style.PATTERN), 0, 0))
    sign = replace(fill, styles={style: 0.4, Style.DOT: 0.3, Style.CROSS: 0.3}, sign=7, contrast=0.5)
    evidence = sure(puzzle["clues"], dict.fromkeys(plain, fill) | dict.fromkeys(signed, sign))
    verdict = settle(evidence, marks={signed[0]: "o"})
    assert Group(None, tuple(signed), ("o",)) in verdict.groups
    assert verdict.sure_marks == dict.fromkeys(signed, "o")


def test_a_puzzle_is_not_called_unsound_for_copies_of_an_unclear_number(puzzle):
    signs = dict.fromkeys(cells_that_are(".", puzzle)[:6], CellEvidence({"2": 0.96}, sign=7))
    assert settle(sure(puzzle["clues"], signs)).status == "uncertain"


def test_a_game_is_not_cleared_over_ink_that_is_a_little_like_many_numbers(puzzle):
    star = CellEvidence({".": 0.35} | {str(number): 0.05 for number in range(2, 15)})
    for place in cells_that_are(".", puzzle)[0], cells_that_are("#", puzzle)[0]:
        assert settle(sure(puzzle["clues"], {place: star})).maybe_wrong == [place]


@pytest.mark.parametrize(("shaded_count", "is_asked"), [(0, False), (-1, True)])
def test_dots_in_every_free_cell_may_be_the_players_if_they_nearly_all_fit(shaded_count, is_asked, puzzle):
    black = cells_that_are("#", puzzle)
    dots = dict.fromkeys(cells_that_are(".", puzzle) + black, ink(Style.DOT, unshaded=0.005))
    verdict = settle(sure(puzzle["clues"], dots | dict.fromkeys(black[:shaded_count], ink(Style.SHADED, shaded=1.0))))
    assert verdict.maybe_wrong == black[-1:] * is_asked
