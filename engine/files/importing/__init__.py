"""Making an encounter from other programs' files. docs/importing.md describes the formats."""

from engine.files.importing.combining import Imported, combine
from engine.files.importing.pieces import ImportOptions

__all__ = ["ImportOptions", "Imported", "combine"]
