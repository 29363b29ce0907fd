#!/bin/sh
# Holds the program to its figures on the labelled sets, which are not in this repository. Any wrong answer fails.
#
#   score.sh FOLDER    the folder that holds score.py, cases/ and puzzles/
set -u
shared=$1
if [ ! -f "$shared/score.py" ]; then
    echo "Skipping the scores: there is no $shared/score.py."
    exit 0
fi
python=.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failed=

fail() { failed="$failed
  $*"; }

# score SET OPTIONS...
score() {
    echo "== $*"
    set=$1
    shift
    case $set in /*) ;; *) set=$shared/$set ;; esac
    "$python" "$shared/score.py" "$set" "$@" || fail "$set $*"
}

score puzzles/published.jsonl --need 100
# The two largest sizes may run out of time, but must not be answered wrongly.
largest='"name": *"large-[^"]*\(70x70\|100x100\)'
grep -v "$largest" "$shared/puzzles/odd.jsonl" >"$scratch/odd.jsonl"
grep "$largest" "$shared/puzzles/odd.jsonl" >"$scratch/odd-largest.jsonl"
score "$scratch/odd.jsonl" --need 100
score "$scratch/odd-largest.jsonl" --timeout 10
score cases/text --marks --need 100
score cases/workbooks --marks --need 100
score cases/files --need 100
score cases/pages --need 100
score cases/reported --need 100
score cases/screenshots --need 100
score cases/screenshots --reader tesseract --need 95
score cases/found --marks --need 93.7
score cases/photos --need 97 --misread 1.25 # one puzzle of 80
score cases/traps --need 100
score cases/newspapers --read --need 96 --misread 2
score cases/in-progress --marks --need 95
score cases/in-progress --check --need 95
score cases/pencil --marks --need 95
score cases/pencil --check --need 95
score cases/penned --read --cells 99.9
score cases/strangers --read --need 93
score cases/worked --need 95.8 --misread 0
score cases/worked --check --need 93.7
score cases/drawn --need 83.3 --misread 0
score cases/covered --need 96.6 --misread 1.7
score cases/covered --check --need 95
score cases/awkward --marks --need 96.7
score cases/ink-played --need 96.6
score cases/ink-played --check --need 93.3
score cases/ink-print --need 90
score cases/ink-pen --need 93.3
score cases/hands --read --cells 99.8
score cases/wild --read --need 84.6
score cases/layouts --need 95.8 --misread 0
score cases/layouts --check --need 93.7
score cases/apps --need 96.6 --misread 0
score cases/styled --need 97.6 --misread 0
score cases/troubled --need 97.2 --misread 0
score cases/styled --check --need 83.3
score cases/styled --check --questions 2 --need 95
score cases/apps --check --questions 2 --need 96.6
score cases/troubled --check --need 86.1
score cases/pictured --need 95 --misread 0
score cases/pictured --check --need 92.5
score cases/cropped --need 100
score cases/tight --read --need 84.6
score cases/ink-print --questions 3 --need 97.5
score cases/ink-pen --questions 3 --need 96.6
score cases/ink-played --questions 3 --check --need 93.3
score cases/drawn --questions 3 --need 97.9
score cases/covered --questions 3 --need 98.3
score cases/shots --need 79.1 --misread 0
score cases/videos --need 93.3 --misread 0
score cases/filmed --read --need 100
mkdir "$scratch/in-progress-grey"
"$python" - "$shared/cases/in-progress" "$scratch/in-progress-grey" <<'END'
import pathlib, shutil, sys
from PIL import Image
for file in pathlib.Path(sys.argv[1]).iterdir():
    copy = pathlib.Path(sys.argv[2], file.name)
    shutil.copy(file, copy) if file.suffix == ".json" else Image.open(file).convert("L").save(copy)
END
score "$scratch/in-progress-grey" --check --need 95

echo "== cases/newspapers, every fourth: no Sudoku is solved as a Kuromasu"
find "$shared/cases/newspapers" -type f ! -name '*.json' | sort | awk 'NR % 4 == 0' | tr '\n' '\0' |
    xargs -0 "$python" -m kuromasu solve --json --no-image >"$scratch/sudokus.jsonl"
[ -s "$scratch/sudokus.jsonl" ] && ! grep -E '"status": "(solved|error)"' "$scratch/sudokus.jsonl" || fail cases/newspapers solve

echo "== puzzles/published.jsonl: hints to the end"
"$python" tests/benchmarks/solver_hints.py "$shared/puzzles/published.jsonl" || fail hints

[ -z "$failed" ] || { echo "Below its figure:$failed"; exit 1; }
