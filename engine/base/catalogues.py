"""The languages that there are: English, which loads nothing, and one for each folder in `engine/locales`."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.base.language import Language
from engine.base.refusal import Refusal
from engine.base.text import excerpt

FOLDER = Path(__file__).resolve().parent.parent / "locales"
ENGLISH = "en"


def codes() -> list[str]:
    return [ENGLISH, *_folders(FOLDER)]


@cache
def _folders(within: Path) -> list[str]:
    return sorted({path.parent.name for path in within.glob("*/*.[pm]o")})


def load(code: str) -> Language | None:
    if code == ENGLISH:
        return None
    if code not in codes():
        raise Refusal("There is no language {word}. Choose from: {codes:,}.", word=excerpt(code), codes=codes())
    return _read(FOLDER / code)


def following(language: Language | None) -> str:
    """The code of the language that comes after this one, round and round."""
    known = codes()
    now = getattr(language, "code", ENGLISH)
    return known[(known.index(now) + 1) % len(known)]


def of_locale(environment: Mapping[str, str]) -> str:
    """The language that these variables ask for, in gettext's order, if we have it."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale.partition(".")[0] in ("", "C", "POSIX"):
        return ""
    asked = [*environment.get("LANGUAGE", "").split(":"), locale]
    bare = (each.partition(".")[0].partition("@")[0].partition("_")[0].lower() for each in asked)
    return next((code for code in bare if code == ENGLISH or (code and code in codes())), "")


@cache
def _read(folder: Path) -> Language:
    from gettext import GNUTranslations
    from io import BytesIO

    class Catalogue(GNUTranslations):
        code = folder.name

    built = next(folder.glob("*.mo"), None)
    return Catalogue(BytesIO(built.read_bytes() if built else _compiled_here(folder)))


def _compiled_here(folder: Path) -> bytes:
    """A checkout has only the .po files. As with Python's own, what they compile to is kept until they change."""
    kept = folder / "__pycache__" / "catalogue"
    with suppress(OSError):
        if kept.stat().st_mtime_ns > max(path.stat().st_mtime_ns for path in folder.glob("*.po")):
            return kept.read_bytes()
    from tempfile import NamedTemporaryFile

    from engine.base.compiling import compiled

    data = compiled(folder)
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        with NamedTemporaryFile(dir=kept.parent, delete=False) as file:
            file.write(data)
        Path(file.name).replace(kept)
    return data
