"""Characters from Chummer, for the 4th edition of Shadowrun."""

from engine.content.importing.chummer.figure import read

__all__ = ["read"]
