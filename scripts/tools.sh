#!/bin/sh
# Installs the programs that pip cannot, where they are missing, and says so first.
#
#   tools.sh venv          create .venv/ with Python 3.11 or later ($PYTHON, if set)
#   tools.sh tesseract     the second reader
#   tools.sh chromium      for the browser tests
#   tools.sh browsers      Firefox and WebKitGTK, on Debian, for the tests of the static site in them
#   tools.sh clipboard     an X server and xclip, for the tests of the clipboard on Linux
#   tools.sh peers         Range and pzpr.js, which the tests of `convert` ask; those tests are skipped without them
#   tools.sh npm           for the JavaScript checks, the static site, and the typefaces that training draws with
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

# install WHAT "APT PACKAGES" "BREW ARGUMENTS"
# shellcheck disable=SC2086 # the lists are meant to split
install() {
    if has apt-get; then
        sudo=; [ "$(id -u)" = 0 ] || sudo=sudo
        echo "$1 is missing. Installing it: ${sudo:+sudo }apt-get install $2"
        $sudo apt-get update -qq || true # one broken source need not stop the rest
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $2 >/dev/null
    elif has brew && [ -n "$3" ]; then
        echo "$1 is missing. Installing it: brew install $3"
        brew install $3
        hash -r # the shell remembers where it found each program
    else
        echo "$1 is missing, and neither apt nor Homebrew can install it here. Install it yourself." >&2
        return 1
    fi
}

find_python() {
    for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    return 1
}

venv() {
    if ! find_python; then
        if has python3; then package=python3.11-venv; else package=python3-venv; fi
        install "Python 3.11 or later" $package python@3.13 # by a name that find_python tries
        find_python || { echo "Install Python 3.11 or later, and name it: make PYTHON=..." >&2; exit 1; }
    fi
    if ! "$python" -c 'import ensurepip' 2>/dev/null; then
        install "Python's venv module" "$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')" ""
    fi
    "$python" -m venv .venv
}

chromium() {
    for browser in chromium chromium-browser google-chrome; do
        has_program "$browser" && return
    done
    if grep -qs '^ID=debian' /etc/os-release; then
        install Chromium chromium ""
    else # Ubuntu's package is a snap, which works neither in a container nor on files in /tmp
        echo "Chromium is not on the PATH. Installing Playwright's own, if it is missing."
        .venv/bin/python -m playwright install --with-deps chromium
    fi
}

browsers() {
    has firefox-esr && has WebKitWebDriver && has xvfb-run && dpkg -s gstreamer1.0-libav >/dev/null 2>&1 && return
    install "Firefox or WebKit" "firefox-esr webkit2gtk-driver gstreamer1.0-libav gstreamer1.0-plugins-bad xvfb xauth" ""
}

has_program() { env "$1" --version >/dev/null 2>&1; }

clipboard() {
    [ "$(uname)" = Linux ] || return 0
    has Xvfb && has xclip || install "An X server with a clipboard" "xvfb xclip" ""
}

peers() {
    PATH=$PATH:/usr/games
    has sgt-range || install "Range (sgt-puzzles)" sgt-puzzles "" || echo "Going on without Range."
    [ -d build/node_modules/pzpr ] && return
    echo "pzpr.js is missing. Installing it in build/: npm install pzpr"
    npm install --silent --no-save --ignore-scripts --prefix build pzpr || echo "Going on without pzpr.js."
}

for tool; do
    case $tool in
    venv | chromium | browsers | clipboard | peers) "$tool" ;;
    tesseract) tesseract --list-langs 2>&1 | grep -qx eng || install Tesseract "tesseract-ocr tesseract-ocr-eng" tesseract ;;
    npm) has npm || install npm npm node ;;
    *) echo "tools.sh: unknown tool $tool" >&2; exit 2 ;;
    esac
done
