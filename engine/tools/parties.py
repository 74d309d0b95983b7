"""What the program's commands and the start screen ask of parties."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from engine.base import library
from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.content import encounter
from engine.content.kinds import is_party
from engine.content.party import reading, writing
from engine.content.party.reading import Party, load
from engine.content.party.writing import rest
from engine.model.state import Fight
from engine.referee.view import View
from engine.table import party_file, sittings
from engine.table.party_file import identified
from engine.table.peeking import fight_in, is_save, peek
from engine.table.table import Table

__all__ = ["Party", "identified", "is_party", "load", "rest"]


def joined(path: Path, party: Path) -> Fight:
    """Neither file is changed."""
    if is_save(path):
        raise Refusal("{path} is a save, which has its heroes already. Leave out --party.", path=str(path))
    return reading.joined(load(party), encounter.load(path))


def create(path: Path, sources: Sequence[Path], title: str | None) -> tuple[Party, Sequence[Text]]:
    """From the heroes of a save, or of whatever can be imported."""
    from engine.content.importing import ImportOptions, combine

    if os.path.lexists(path):
        raise Refusal("{path} exists already. Choose another name.", path=str(path))
    report: Sequence[Text] = ()
    if len(sources) == 1 and sources[0].suffix == library.SUFFIX:
        fight = fight_in(sources[0])
    else:
        fight, report = combine(sources, ImportOptions(side="heroes", sheets_only=True))
    return party_file.create(path, fight, title or path.stem), report


def goes_on_in(save: Path, party: Path) -> bool:
    """Whether that fight has begun, and is still the party's latest."""
    history = peek(save).history
    return bool(history.done) and party_file.is_current(history, save, load(party))


def latest_save(party: Path, others: Sequence[Path]) -> Path | None:
    """The party's latest fight, if that has begun: where its file says, or among these if it has been moved."""
    for save in (*map(Path, filter(None, [load(party).kept.save])), *others):
        with suppress(Refusal):
            if goes_on_in(save, party):
                return save
    return None


def edited_since(table: Table, party: Path) -> bool:
    """Whether the file now gives a living hero otherwise than this fight has them, or one who is new to it."""
    with suppress(Refusal):
        now, fight = load(party), table.fight
        written, played = (writing.hero_tables(each, now.named) for each in (reading.joined(now, fight), fight))
        began = table.history.first.figures
        return any(played[seat] != hero if seat in played else seat not in began for seat, hero in written.items())
    return False


def is_settled(fight: Fight) -> bool:
    return fight.phase == "ended" or bool(fight.running and fight.decided)


def next_encounter(party: Path, fights: dict[Path, Fight]) -> Path:
    """The one at which the party sat last, or the one after it if that was settled, or else the first."""
    paths, titles = list(fights), [each.title for each in fights.values()]
    if not (last := sittings.last(load(party).id)) or (fight := last[1].fight).title not in titles:
        return paths[0]
    return paths[min(titles.index(fight.title) + is_settled(fight), len(paths) - 1)]


def precedence(table: Table) -> tuple[int, float]:
    """Of a save's right to its party's invites, which is nil unless the fight may still change the party's file.

    A fight under way comes before one yet to begin, and that before one that is over. Then the newer file wins.
    """
    link, save = table.history.party, table.path or table.source
    if not (link and save):
        return 0, 0
    current = False
    with suppress(Refusal):
        current = party_file.is_current(table.history, save, load(party_file.file_of(link, save)))
    stage = 1 if table.fight.phase == "ended" else 3 if table.history.done else 2
    return current * stage, save.stat().st_mtime


def recent(most: int) -> list[tuple[Path, Party]]:
    found = []
    for path in filter(is_party, party_file.known()):
        with suppress(Refusal):
            found.append((path, load(path)))
        if len(found) == most:
            break
    return found


def portrait(party: Party) -> View | None:
    with suppress(Refusal):
        return Table(reading.joined(party, replace(encounter.blank(), starts=((6, 4),)))).view()
    return None


def encounters_for(party: Path, most: int) -> list[tuple[Path, Fight]]:
    """Those beside the party's file, and the user's own."""
    found = []
    folders = dict.fromkeys(each.resolve() for each in (party.parent, library.own_folder()))
    for path in [path for folder in folders for path in sorted(folder.glob("*.toml"))][: 2 * most]:
        with suppress(Refusal):
            found.append((path, encounter.load(path)))
    return found[:most]
