"""From a language's .po files to its compiled catalogue. The build hook runs this file, so it imports none of ours."""

from pathlib import Path

import polib

COMPILED = "battleboard.mo"


def compiled(folder: Path) -> bytes:
    """Messages that are untranslated or fuzzy are left out, and so show in English."""
    whole = polib.POFile()
    for path in sorted(folder.glob("*.po")):
        part = polib.pofile(path.read_text(encoding="utf-8"))
        whole.metadata |= part.metadata
        whole.extend(part)
    return whole.to_binary()
