import os
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

import kuromasu

LESSON = ". . . . .\n. 4 . 3 .\n. . . . .\n5 . . . 8\n"
STEPS = 6


@pytest.fixture
def lesson(here):
    Path("lesson.txt").write_text(LESSON)
    return "lesson.txt"


@pytest.fixture(scope="module")
def of_photo(samples):
    return kuromasu.walkthrough(samples / "photo-sideways.jpg")


def test_its_record_is_that_of_all_the_hints_with_an_output(command, lesson):
    (record,) = command("walkthrough", lesson, "--json").records
    assert record == command("hint", lesson, "--all", "--json").records[0] | {"output": "lesson.walkthrough.gif"}
    assert Image.open(record["output"]).n_frames == len(record["steps"]) + 1 == STEPS + 1


def test_a_gif_plays_back_as_the_frames_were_drawn(of_photo):
    of_photo.save(file := BytesIO(), "gif")
    gif, stays = Image.open(file), []
    for shown, drawn in zip(ImageSequence.Iterator(gif), of_photo.frames(), strict=True):
        error = np.abs(np.asarray(shown.convert("RGB"), int) - np.asarray(drawn)).max(axis=2)
        assert error.mean() < 6 and np.mean(error > 60) < 0.001
        stays.append(shown.info["duration"])
    assert gif.info["loop"] == 0 and min(stays) > 2000 and len(file.getvalue()) < 2_000_000


def test_a_pdf_has_a_numbered_page_for_each_step_and_ends_with_the_count_and_the_hardest_rule(of_photo):
    of_photo.save(file := BytesIO(), "pdf")
    pdf, count = pdfium.PdfDocument(file.getvalue()), len(of_photo.steps)
    *texts, end = (" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf)
    for number, (text, step) in enumerate(zip(texts, of_photo.steps, strict=True), 1):
        assert text.startswith(f"Step {number} of {count} {step['text']}")
    assert f"Solved in {count} steps. The hardest rule needed" in end and file.getvalue().count(b"/DCTDecode") == 1


def test_a_long_pdf_keeps_every_earlier_step(label):
    walk = kuromasu.walkthrough(label("photo-glare")["clues"])
    walk.save(file := BytesIO(), "pdf", caption=False)
    *_, frame, _ = walk.frames(caption=False)
    page = pdfium.PdfDocument(file.getvalue())[len(walk.steps) - 1]
    shown = page.render(scale=frame.width / page.get_width()).to_pil().convert("L").resize(frame.size)
    assert np.mean(np.abs(np.asarray(shown.reduce(6), int) - np.asarray(frame.convert("L").reduce(6))) > 60) < 0.003


def test_the_last_frame_is_the_whole_answer_with_the_player_s_own_shading():
    *_, end = kuromasu.walkthrough(LESSON, marks={"r3c1": "#"}).frames(coordinates=False, color="red")
    shaded = (np.asarray(end)[120:600:120, 120:720:120][:4, :5] == (255, 0, 0)).all(axis=2)
    assert (shaded == kuromasu.solve(LESSON).solution_array()).all()


def test_the_page_goes_back_and_forth_and_needs_no_other_file(command, lesson, here, visit, device):
    (record,) = command("walkthrough", lesson, "-o", "steps.html", "--lang", "it", "--json").records
    with visit(address := (here / "steps.html").as_uri(), address, device) as page:
        caption, shapes = page.locator("section:visible"), page.locator("g.shown")
        expect(page.get_by_role("button", name="Indietro")).to_be_disabled()
        page.get_by_role("button", name="Avanti").click()
        page.keyboard.press("ArrowRight")
        expect(caption).to_have_text(f"Passaggio 3 di {STEPS}{record['steps'][2]['text']}")
        expect(shapes).to_have_count(3)
        page.get_by_role("button", name="Indietro").click()
        expect(caption).to_contain_text("Passaggio 2")
        page.keyboard.press("End")
        expect(caption).to_contain_text(f"Risolto in {STEPS} passaggi")
        expect(shapes).to_have_count(1)


def test_a_folder_gets_numbered_frames(command, lesson):
    assert command("walkthrough", lesson, "-o", "new/frames", "--json").records[0]["output"] == "new/frames"
    assert sorted(os.listdir("new/frames")) == [f"lesson.step-{n:02}.png" for n in range(1, STEPS + 2)]


def test_inputs_of_one_name_share_a_folder_without_overwriting_each_other(command, lesson):
    command("walkthrough", lesson, lesson, "-o", "frames/", "--jobs", 1)
    assert len(os.listdir("frames")) == 2 * (STEPS + 1)


def test_a_wrong_mark_gives_one_frame_and_no_step(command, lesson):
    done = command("walkthrough", lesson, "--mark", "r1c1=#", "-o", "a.gif", "--json")
    assert (done.code, done.records[0]["status"], Image.open("a.gif").n_frames) == (1, "mistakes", 1)


def test_what_cannot_hold_a_walkthrough_is_refused_with_the_way_out(command, lesson, samples):
    assert ".gif, .pdf or .html" in command("walkthrough", lesson, "-o", "a.png").err
    done = command("walkthrough", samples / "four-puzzles.pdf", "--reader", "network", "-o", "a.pdf")
    assert done.code == 2 and done.err.count("--puzzle N") == 1 and os.listdir() == [lesson]
