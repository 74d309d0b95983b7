"""The files that a command given at a table may name."""

import os
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from engine.base import library
from engine.base.refusal import Refusal
from engine.base.text import clean
from engine.content import bestiary, book_index, encounter, kinds
from engine.kernel.files import Bestiary, Block
from engine.model.state import Fight


class Folder:
    """Names are looked for in `folder`, and among the samples. Unless `confined`, any path will do too."""

    def __init__(self, folder: Path, confined: bool = False) -> None:
        self.folder, self.confined = folder.resolve(), confined

    @property
    def root(self) -> Path | None:
        """The folder that an include may not leave."""
        return self.folder if self.confined else None

    def place(self, name: str) -> Path:
        """Where a file of this name is written."""
        if not self.confined:
            return self.folder / os.path.expanduser(name)
        path = Path(os.path.realpath(self.folder / name))
        if not self._inside(path):
            raise Refusal("From afar you can reach only the files in the served folder. Name one of those.")
        return path

    def find(self, *names: str) -> Path | None:
        """The first of these that is in `folder`, or failing that in the current folder."""
        paths = [*map(self.place, names), *([] if self.confined else map(Path, names))]
        return next(filter(os.path.isfile, paths), None)

    def _inside(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.folder)

    @property
    def kept(self) -> Path:
        """The folder of the GM's own bestiary."""
        return self.place("bestiary") if self.confined else library.own_folder("bestiary").absolute()

    def place_to_keep(self, name: str) -> Path:
        """The file that `keep` wrote for a figure of this name, or else a free one."""
        slug = library.slug(name)
        for path in sorted(self.kept.glob(f"{slug}*.toml")):
            with suppress(Refusal):
                if bestiary.kept_name(encounter.load(self.place(str(path)), self.root)).casefold() == name.casefold():
                    return path
        paths = (self.kept / f"{slug}{f'-{number}' * (number > 1)}.toml" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def bestiary(self, combat: str) -> Bestiary:
        files = sorted(self.kept.glob("*.toml"))
        reached = [path for path in files if not self.confined or self._inside(path)]
        known, blocks = bestiary.with_saved(combat, reached, self.root), dict[str, Block]()
        for index in sorted(self.kept.glob(f"*/{book_index.INDEX}")):
            for card in book_index.cards(index.parent) if not self.confined or self._inside(index) else ():
                fits = card.combat == combat
                if card.name not in known.books and (fits or not (card.name in blocks or card.name in known.figures)):
                    load = partial(self._block, index.parent, card)
                    blocks[card.name] = Block(card.level, card.role, card.combat, load)
        figures = {name: figure for name, figure in known.figures.items() if name not in blocks}
        return known._replace(figures=figures, blocks=blocks)

    def _block(self, book: Path, card: book_index.Card) -> Fight:
        fight = encounter.load(self.place(str(book / card.file)), self.root)
        if list(fight.names) != [card.name]:
            raise Refusal("{file} must hold {name} alone. Import its book again.", file=card.file, name=card.name)
        return fight

    def files(self) -> list[str]:
        return sorted(clean(path.name) for path in self.folder.glob("[!.]*.*") if path.is_file())[:200]

    def encounters(self) -> list[str]:
        own = [] if library.is_shipped(self.folder / "file") else sorted(self.folder.glob("*.toml"))
        return [path.name for path in own if not kinds.is_party(path)] + [
            name for name, path in library.samples().items() if path.suffix == ".toml"
        ]

    def encounter(self, name: str) -> Fight:
        return encounter.load(self.find(name, f"{name}.toml") or library.sample(name), self.root)


def toml_name(name: str) -> str:
    return name if name.lower().endswith(".toml") else f"{name}.toml"


def check_free(path: Path, replace: bool) -> None:
    if os.path.exists(path) and not replace:
        raise Refusal("{file} exists already. Choose another name, or add `replace`.", file=path.name)
