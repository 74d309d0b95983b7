"""What a list of files says and shows of each."""

import tomllib
from functools import lru_cache
from pathlib import Path

from engine.base.language import SHIPPED, shown, speaking, spoken, translated
from engine.base.library import SUFFIX
from engine.base.messages import tr
from engine.base.refusal import Refusal
from engine.base.text import clean
from engine.content import encounter
from engine.model.state import Fight
from engine.referee.view import View
from engine.saves import save
from engine.table.table import Table


@lru_cache(8)
def _read(path: Path, version: tuple[int, int]) -> Fight:
    return save.read(path).history.fight if path.suffix == SUFFIX else encounter.load(path)


def _fight(path: Path) -> Fight | None:
    try:
        status = path.stat()
        return _read(path, (status.st_mtime_ns, status.st_size))
    except (Refusal, OSError):
        return None


def describe(path: Path) -> tuple[str, str]:
    """A title and a line for a save or a sample. A sample's line is the comment that it opens with."""
    if path.suffix != SUFFIX:
        text = path.read_text(encoding="utf-8")
        title, line = tomllib.loads(text.partition("\n[")[0])["title"], text.partition("\n")[0].lstrip("# ")
        return translated(title, context=SHIPPED), translated(line, context=SHIPPED)
    if not (fight := _fight(path)):
        return clean(path.stem), tr("can't be opened; choose it to see why")
    with speaking(spoken(), Table(fight).shipped):
        title = shown(fight.title)
    if fight.running:
        return title, tr("round {number}", number=fight.round)
    return title, tr("not begun") if fight.phase == "setup" else tr("finished")


def view_of(path: Path) -> View | None:
    """The GM's, if the file can be opened."""
    try:
        return Table(fight).view() if (fight := _fight(path)) else None
    except Refusal:
        return None
