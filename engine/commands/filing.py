"""Commands that read or write the GM's files. They reach only what the seat's folder lets them."""

import os

from msgspec.structs import replace

from engine.base import disk
from engine.base.messages import tr
from engine.content import bestiary
from engine.content.folder import check_free, toml_name
from engine.grid.board import UNSEEN
from engine.kernel.command import Edit
from engine.kernel.play import Play
from engine.model import fog, resources
from engine.model.events import Event
from engine.model.figure import Side
from engine.model.seats import Seat
from engine.model.state import Fight
from engine.referee.view import staged
from engine.rules import harm
from engine.table.requests import TableCommand
from engine.table.table import Table


class Import(Edit, frozen=True, tag="import"):
    """Bring in maps, a roster, a character or blocks of a book. `FILE:3` or `NAME:3` brings three."""

    syntax = "import files:FILE… [side=side:heroes|foes|neutral] [pick=picks:WORD…] [beside] [light] [locks]"
    mid_prompt = False

    files: tuple[str, ...]
    side: Side | None = None
    picks: tuple[str, ...] = ()
    beside: bool = False
    light: bool = False
    locks: bool = False

    def run(self, play: Play) -> None:
        from engine.content.importing import ImportOptions, combine
        from engine.content.importing.choosing import counted
        from engine.grid.building import resized

        if not play.files:
            return
        old = play.fight
        paths = []
        for given in self.files:
            name, count = (given, 1) if play.files.find(given) else counted(given)
            paths.append((play.files.find(name) or play.files.place(name), count))
        options = ImportOptions(
            root=play.files.root,
            side=self.side,
            picks=self.picks,
            beside=self.beside,
            light=self.light,
            locks=self.locks,
        )
        imported = combine(paths, options, base=old)
        new = imported.fight
        memory = old.memory
        if memory and new.board != old.board:
            size = new.board.width, new.board.height
            memory = resized(memory, *size, UNSEEN) if self.beside else fog.blank_memory(new.board)
        play.update(board=new.board, notes=new.notes, memory=memory, book=new.book)
        play.fight = resources.sharing(play.fight, new.shared)
        play.update(coming=new.coming, starts=new.starts)
        for name, figure in new.figures.items():
            play.put(replace(old.figures[name], at=figure.at) if name in old.figures else harm.equipped(play, figure))
        for line in imported.report:
            play.confide("note", text=line)


def _write(table: Table, seat: Seat, command: TableCommand, name: str, fight: Fight, overwrite: bool) -> None:
    from engine.content import book, comments, encounter, writer

    folder = table.folder_for(seat)
    path = folder.place(name)
    text = writer.dumps(fight, search := book.IncludePath.of(path, folder.root))
    encounter.parse(text, tr("That could not be read back"), search=search)
    disk.check_replaceable(path)
    check_free(path, overwrite)
    shown = path.relative_to(folder.folder) if folder.confined else path
    log = (event for entry in reversed(table.history.entries) if not entry.undone for event in reversed(entry.events))
    renamed = comments.renames(fight, log, path.name) if os.path.exists(path) else {}
    disk.write_new(path, comments.kept_from(path, text, renamed), overwrite)
    table.note(command, seat, [Event("edit.saved", facts={"file": str(shown)}, audience="gm")])


class SaveAs(TableCommand, frozen=True, tag="save"):
    """Write the map, figures and rules as they stand to an encounter file."""

    syntax = "save file:WORD [replace]"
    role = "gm"

    file: str
    replace: bool = False

    @property
    def name(self) -> str:
        return toml_name(self.file)

    def run_at(self, table: Table, seat: Seat) -> None:
        _write(table, seat, self, self.name, table.fight, self.replace)


class Keep(TableCommand, frozen=True, tag="keep"):
    """Keep a figure in your own bestiary, for other encounters."""

    syntax = "keep target:NAME"
    role = "gm"

    target: str

    def run_at(self, table: Table, seat: Seat) -> None:
        play = staged(table.view(seat))
        figure = play.figure(self.target)
        path = table.folder_for(seat).place_to_keep(figure.name)
        _write(table, seat, self, str(path), bestiary.alone(figure, play.fight), overwrite=path.exists())
