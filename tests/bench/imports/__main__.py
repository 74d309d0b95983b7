"""`python -m tests.bench.imports FOLDER [FORMAT...] [--no-fights]` measures each importer on a folder of real files."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

FORMATS = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)]) if not each.name.startswith("_")]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="holds chummer/, steel/, srd/, uvtt/ and rosters/")
parser.add_argument("formats", nargs="*", help=", ".join(FORMATS))
parser.add_argument("--no-fights", action="store_true")
given = parser.parse_args()
if not given.folder.is_dir() or set(given.formats) - set(FORMATS):
    parser.error(f"give a folder, and any of {', '.join(FORMATS)}")

failed = False
for name in given.formats or FORMATS:
    if measure := getattr(importlib.import_module(f"{__package__}.{name}"), "measure", None):
        scores, faults = measure(given.folder, not given.no_fights)
        lines = [*faults, *(f"{what}: {good} of {count}" for what, (good, count) in scores.items())]
        print(name, *lines or ["no files"], sep="\n  ", flush=True)
        failed |= bool(faults)
sys.exit(failed)
