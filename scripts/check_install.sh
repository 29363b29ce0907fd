#!/bin/sh
# Installs the program as a user would, in a clean environment outside the checkout. There it must solve a picture,
# a video, a PDF and a workbook, and serve its page.
#
#   check_install.sh wheel    from a wheel built here
#   check_install.sh git      from git+file://, which takes what is committed
#   check_install.sh oldest   from a wheel, with each dependency at its lower bound
#   check_install.sh newest   from a wheel, on the newest Python ($NEWEST_PYTHON, or else conda-forge's)
#
# The last two run the tests too, unless `quick` follows.
set -eu
with_tests=false
case $* in oldest | newest) with_tests=true ;; esac
root=$(cd "$(dirname "$0")/.." && pwd)
python=$root/.venv/bin/python
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
cd "$scratch"
if [ "$1" = newest ]; then
    if [ -z "${NEWEST_PYTHON:-}" ]; then
        command -v micromamba >/dev/null || { echo "Install micromamba, or set NEWEST_PYTHON." >&2; exit 1; }
        micromamba create --quiet --yes --prefix "$scratch/conda" --channel conda-forge python
    fi
    python=${NEWEST_PYTHON:-$scratch/conda/bin/python}
    "$python" --version
fi
"$python" -m venv env
export PIP_PREFER_BINARY=1 PIP_ONLY_BINARY=scikit-image # The Makefile says why.
pip="env/bin/python -m pip --quiet --disable-pip-version-check"

if [ "$1" = git ]; then
    $pip install "git+file://$root"
else
    # From a copy, so that nothing stale in build/ gets into the wheel.
    mkdir source
    (cd "$root" && tar -c --exclude __pycache__ pyproject.toml README.md kuromasu solver vision) | tar -x -C source
    $pip wheel --no-deps --wheel-dir dist ./source
    : >bounds.txt
    extra=
    if [ "$1" = oldest ]; then
        sed -n '/^dependencies/,/^]/s/^ *"\(.*\)>=\([0-9.]*\)".*/\1==\2/p' source/pyproject.toml | tee bounds.txt
    fi
    if $with_tests; then extra='[dev]'; fi
    $pip install --constraint bounds.txt "$(echo dist/*.whl)$extra"
fi

env/bin/kuromasu --version
env/bin/python -c 'from importlib.resources import files
assert all(files(name).joinpath("py.typed").is_file() for name in ("kuromasu", "solver", "vision"))'
cp "$root/samples/photo.jpg" .
env/bin/kuromasu solve photo.jpg
test -s photo.solved.jpg
env/bin/kuromasu solve -o answers/ "$root/samples/views/moving-glare.mp4" "$root/samples/four-puzzles.pdf" >/dev/null
env/bin/python -c 'import openpyxl
book = openpyxl.Workbook()
for row in (4, ".", "."), (".", ".", 2): book.active.append(row)
book.save("grid.xlsx")'
env/bin/kuromasu solve --no-image --pages 1 grid.xlsx "$root"/tests/kuromasu/workbooks/every-feature.* >/dev/null

port=$(env/bin/python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
env/bin/kuromasu serve --port "$port" >serve.log 2>&1 &
server=$!
env/bin/python - "http://127.0.0.1:$port" <<'END' || { cat serve.log; exit 1; }
import json, re, sys, time, urllib.parse, urllib.request

def fetch(path, body=None):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return direct.open(urllib.parse.urljoin(sys.argv[1], path), body, timeout=60).read()

for attempt in range(150):
    try:
        page = fetch("/").decode()
        break
    except OSError:
        time.sleep(0.2)
else:
    sys.exit("The server did not answer.")
assets = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^":]+)"', page)
assert assets and all(map(fetch, assets)), "the page's scripts and styles are not in the package"
assert json.loads(fetch("/api/solve", open("photo.jpg", "rb").read()))[0]["status"] == "solved"
END

if $with_tests; then
    (cd "$root" && "$scratch/env/bin/python" -m pytest -q -n auto --maxprocesses 4 --dist worksteal -p no:cacheprovider)
fi
echo "Installed ($1): it solves a picture, a video, a PDF and a workbook, and serves its page."
