"""`make bench`: each measurement beside its baseline, in one run. Name parts to run only those."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = ("screens", "seats", "neighbours", "rules", "night")


def main() -> None:
    print("| What | Median / 95th percentile | Baseline | Ratio | Target | |\n|---|---|---|---|---|---|")
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(XDG_DATA_HOME=folder, XDG_STATE_HOME=folder)
            for row in import_module(f"tests.bench.{part}").rows(Path(folder)):
                print(row, flush=True)


main()
