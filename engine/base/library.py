"""Where files live: those that ship with the program, and the user's own saves."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from engine.base.refusal import Refusal, hint

APP = "battleboard"
SUFFIX = ".jsonl"
"""Of a save."""
PARTIES = "parties.txt"
"""In the user's folder: where the latest parties are."""


def shipped(name: str) -> Path:
    """A path such as `saves`: inside the package when installed, and at the top of a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "shipped" / name if (package / "shipped").is_dir() else package.parent / name


def samples() -> dict[str, Path]:
    """By name, in the order of the numbers that their files begin with."""
    files = [path for path in shipped("saves").iterdir() if path.suffix in (".toml", SUFFIX)]
    files.sort(key=lambda path: (path.name.partition("-")[0].zfill(3), path.name))
    return {re.sub(r"^\d+-", "", path.stem): path for path in files}


def guide() -> Path:
    """The encounter of the guided fight, which is no sample."""
    return shipped("saves") / "guide" / "quay.toml"


def locate(name: str) -> Path:
    """A file, or the sample of this name."""
    return Path(name) if os.path.exists(name) else sample(name)


def sample(name: str) -> Path:
    known = samples()
    for short, path in known.items():
        if name.lower() in (short, path.stem, path.name):
            return path
    raise Refusal(
        "There is no file {name}, and no sample of that name. {hint}", name=name, hint=hint(Path(name).stem, known)
    )


def is_shipped(path: Path) -> bool:
    return path.resolve().parent == shipped("saves")


def own_folder(name: str = "encounters") -> Path:
    import platformdirs

    return platformdirs.user_data_path(APP, appauthor=False) / name


def is_marked(start: bytes) -> bool:
    """Whether a file begins as a save does."""
    return b'"format":"battleboard"' in start[:200].replace(b" ", b"") or start.startswith(b'{"crc"')


def saves_folder() -> Path:
    return own_folder("saves")


def slug(title: str) -> str:
    return re.sub(r"\W+", "-", title).strip("-").lower()[:40] or "fight"


def fresh_save_path(title: str) -> Path:
    with suppress(OSError):  # opening the file will say what is wrong
        saves_folder().mkdir(parents=True, exist_ok=True)
    return saves_folder() / f"{slug(title)}-{time.strftime('%Y%m%d-%H%M')}-{os.urandom(2).hex()}{SUFFIX}"


def recent_saves(most: int = 8) -> list[Path]:
    paths = [path for path in saves_folder().glob(f"*{SUFFIX}") if path.is_file()]
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)[:most]
