"""What a list of files says of each."""

from pathlib import Path

from engine.base.library import SUFFIX
from engine.base.messages import tr
from engine.base.refusal import Refusal
from engine.base.text import clean
from engine.content import encounter
from engine.saves import save


def describe(path: Path) -> tuple[str, str]:
    """A title and a line for a list of files. A sample's line is the comment that it opens with."""
    try:
        if path.suffix != SUFFIX:
            return encounter.load(path).title, path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
        fight = save.read(path).history.fight
    except Refusal:
        return clean(path.stem), tr("can't be opened; choose it to see why")
    if fight.running:
        return fight.title, tr("round {number}", number=fight.round)
    return fight.title, tr("not begun") if fight.phase == "setup" else tr("finished")
