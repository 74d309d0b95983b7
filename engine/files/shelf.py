"""The files that a command given at a table may name."""

import os
from pathlib import Path

from engine.files import bestiary, encounter, library
from engine.files.reading import os_refusal
from engine.refusal import Refusal
from engine.state import Fight
from engine.text import clean


class Shelf:
    """Names are looked for in `folder`, and among the samples. Unless `confined`, any path will do too."""

    def __init__(self, folder: Path, confined: bool = False) -> None:
        self.folder, self.confined = folder.resolve(), confined

    def place(self, name: str) -> Path:
        """Where a file of this name is, or would be written."""
        if not self.confined:
            return Path(name) if os.path.exists(name) else self.folder / os.path.expanduser(name)
        path = Path(os.path.realpath(self.folder / name))
        if not self._inside(path):
            raise Refusal("From afar you can reach only the files in the served folder. Name one of those.")
        return path

    def _inside(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.folder)

    def make_folder(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise os_refusal(path.parent, error) from None

    @property
    def kept(self) -> Path:
        """The folder of the GM's own bestiary."""
        return self.place("bestiary") if self.confined else library.own_folder("bestiary")

    def bestiary(self, combat: str) -> bestiary.Bestiary:
        files = sorted(self.kept.glob("*.toml"))
        return bestiary.with_saved(combat, [path for path in files if not self.confined or self._inside(path)])

    def files(self) -> list[str]:
        return sorted(clean(path.name) for path in self.folder.glob("[!.]*.*") if path.is_file())[:200]

    def encounters(self) -> list[str]:
        own = [] if library.is_shipped(self.folder / "file") else sorted(self.folder.glob("*.toml"))
        return [path.name for path in own] + [
            name for name, path in library.samples().items() if path.suffix == ".toml"
        ]

    def encounter(self, name: str) -> Fight:
        for path in (self.place(name), self.place(f"{name}.toml")):
            if os.path.exists(path):
                return encounter.load(path)
        return encounter.load(library.sample(name))
