"""The `train` command fine-tunes the shipped reader on labelled pictures and fonts, and reports the gain."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib.util import find_spec
from math import ceil
from pathlib import Path
from random import Random

from kuromasu.cli import arguments
from kuromasu.cli.inputs import gather
from kuromasu.cli.progress import Progress
from kuromasu.cli.targets import guard_for
from kuromasu.cli.terminal import escaped, print_error
from kuromasu.errors import InputError, KuromasuError, OutputError, ToolError, UsageError, as_ours
from kuromasu.evaluate.examples import training_examples
from kuromasu.messages import LANGUAGES, Message, locale_language, say, word
from kuromasu.options import positive
from kuromasu.output.files import Guard, make_folder
from kuromasu.pipeline.command import quote
from vision.tuning import Accuracy, LabelledGrid, has_digits, is_shipped, tune

STEPS = 1000
HELD_OUT = 5  # One picture in this many is held out for testing.
EXTRA_PACKAGES = ("torch", "onnx")


def add_arguments(parser: ArgumentParser, lang: str) -> None:
    parser.add_argument("folder", metavar=say(lang, "help.train.folder.value"), help=say(lang, "help.train.folder"))
    parser.add_argument("-o", "--output", required=True, metavar="FILE.onnx", help=say(lang, "help.train.output"))
    parser.add_argument("--overwrite", action="store_true", help=say(lang, "help.overwrite"))
    parser.add_argument("--font", action="append", default=[], metavar="FILE", help=say(lang, "help.train.font"))
    parser.add_argument("--steps", default=STEPS, metavar="N", help=say(lang, "help.train.steps", steps=STEPS))
    parser.add_argument("--seed", default=1, metavar="N", help=say(lang, "help.train.seed"))
    parser.add_argument("--jobs", metavar="N", help=say(lang, "help.train.jobs"))
    parser.add_argument("--lang", choices=LANGUAGES, help=say(lang, "help.lang"))


def run(args: Namespace) -> int:
    lang, threads = args.lang or locale_language(), arguments.jobs_from(args)
    steps, seed = (int(positive(name, getattr(args, name), whole=True)) for name in ("steps", "seed"))
    guard = guard_for([], [*args.font, *_files_in(args.folder, args.output)], overwrite=args.overwrite)
    _check_output(args.output, guard)
    fonts = [_font(name) for name in args.font]
    if not os.path.isdir(args.folder):
        raise InputError("train.folder", name=args.folder)
    if not all(map(find_spec, EXTRA_PACKAGES)):
        raise ToolError("train.extra")

    pictures, faulty = _pictures(args.folder, lang)
    if len(pictures) < 2 and not fonts:
        raise InputError("train.too-few", name=args.folder, count=len(pictures))
    Random(seed).shuffle(pictures)
    aside = ceil(len(pictures) / HELD_OUT)
    training, held_out = ([grid for grids in some for grid in grids] for some in (pictures[aside:], pictures[:aside]))
    print(say(lang, "train.start", taught=len(pictures) - aside, aside=aside, fonts=len(fonts)), flush=True)
    make_folder(os.path.dirname(args.output) or ".", args.output)
    if not os.access(os.path.dirname(args.output) or ".", os.W_OK):  # It is better to fail before the training.
        raise OutputError("unwritable", name=args.output, reason=Message("system.EACCES"))
    with closing(Progress(steps, lang, "step")) as progress:
        tuned = tune(training, held_out, fonts, steps=steps, threads=threads, seed=seed, advance=progress.advance)
    guard.write(args.output, tuned.onnx)
    for trial, accuracy in tuned.accuracies.items():
        print(_figures(trial, accuracy, lang))
    if tuned.unwitnessed:
        print(say(lang, "train.unwitnessed"))
    if (own := tuned.accuracies.get("pictures")) and own.after < own.before:
        print_error(say(lang, "train.worse"))
    print(escaped(say(lang, "train.written", path=args.output, quoted=quote(args.output))))
    return KuromasuError.exit_code if faulty else 0


def _files_in(folder: str, output: str) -> Iterator[Path]:
    """Lists the pictures and labels, but not the weights of an earlier run."""
    return (path for path in Path(folder).glob("*") if path.name != Path(output).name)


def _check_output(name: str, guard: Guard) -> None:
    if not name.lower().endswith(".onnx") or os.path.isdir(name):  # So it cannot be a picture, a label or a font.
        raise UsageError("train.output", name=name)
    if os.path.exists(name) and is_shipped(Path(name)):
        raise OutputError("train.shipped", name=name)
    guard.refuse_input(name)
    if not guard.is_free(name):
        raise OutputError("exists", name=name)


def _font(name: str) -> Path:
    try:
        if os.path.isfile(name) and has_digits(Path(name)):
            return Path(name)
    except (OSError, ValueError) as error:
        raise InputError("train.font", name=name) from error
    raise InputError("train.digits" if os.path.isfile(name) else "missing", name=name)


def _pictures(folder: str, lang: str) -> tuple[list[Sequence[LabelledGrid]], bool]:
    """Returns the grids of each labelled picture, and whether any file could not be used."""
    inputs = [found for found in gather([folder], clipboard=False, lang=lang) if found.name != folder]
    pictures: list[Sequence[LabelledGrid]] = []
    faulty = False
    with closing(Progress(len(inputs), lang)) as progress:
        for found in inputs:
            try:
                grids, notes = training_examples(found.load())
            except Exception as error:
                grids, notes, faulty = [], [as_ours(error).text], True
            pictures += [grids] if grids else []
            with progress.aside():
                for note in notes:
                    print_error(word(note, lang), found.name)
            progress.advance()
    return pictures, faulty


def _figures(trial: str, accuracy: Accuracy, lang: str) -> str:
    before, after = (1000 * right // max(accuracy.numbers, 1) / 10 for right in (accuracy.before, accuracy.after))
    return say(
        lang, "train.figures", trial=say(lang, f"train.{trial}"), all=accuracy.numbers, before=before, after=after
    )
