"""Stands in for the `kuromasu` command, so that score.py can grade the static site, in Chromium and offline.

python ../shared/score.py ../shared/cases/photos --command "python -m tests.benchmarks.site_command"
"""

import argparse
import json
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from tests.kuromasu.conftest import DEVICES
from tests.support.site import InstalledApp, send


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("route", choices=("solve", "read", "check"))
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("-o", type=Path)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_intermixed_args()
    with (
        tempfile.TemporaryDirectory() as profile,
        sync_playwright() as playwright,
        (app := InstalledApp(profile)).device(playwright.chromium, **DEVICES["phone"]) as device,
    ):
        (page := device.new_page()).goto(app.url)
        for file in args.files:
            query, content = urlencode({"name": file, "show": int(args.show)}), file.read_bytes()
            records = send(page, args.route, query, content).json()
            if args.o and any(record["status"] == "solved" for record in records):
                drawn = send(page, "picture", "", content)
                args.o.mkdir(exist_ok=True)
                (output := args.o / f"{file.stem}.{drawn.type.split('/')[1]}").write_bytes(drawn.body)
                records = [record | {"output": str(output)} for record in records]
            for record in records:
                print(json.dumps(record), flush=True)


if __name__ == "__main__":
    main()
