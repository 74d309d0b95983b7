"""Making an encounter from other programs' files. docs/importing.md describes the formats."""

from engine.content.importing.combining import Imported, combine
from engine.content.importing.pieces import ImportOptions

__all__ = ["ImportOptions", "Imported", "combine"]
