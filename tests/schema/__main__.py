"""`make schema` records today's schema, unless that would break a released format. `--check` only compares."""

import sys
from collections.abc import Iterator
from pathlib import Path

from engine import saves
from engine.saves.migrations import VERSION
from tests.schema.stored import Schema, today

FILE = Path(saves.__file__).with_name("schemas") / f"format-{VERSION}.txt"
PREFACE = f"""\
# Format {VERSION} of Battleboard's saves, written by `make schema`. docs/saves.md explains it.
# A field reads `name: its forms = its default`. An event or a phrase lists its facts, with ? if one may be missing.
# When this format is released, change the next line to yes, and edit nothing else by hand.
"""
RECORD = "Old saves still mean the same. Record this with `make schema`."
MIGRATE = f"""\
Saves of format {VERSION} would no longer open, or would mean something else. Undo this, or write a migration:
see "Changing the format" in docs/saves.md.
If you only renamed a class, add it to FORMERLY in tests/schema/stored.py."""


def written(schema: Schema, released: bool) -> str:
    lines = [f"{PREFACE}released: {'yes' if released else 'no'}"]
    for section, entries in schema.items():
        lines += ["", f"[{section}]", *(f"{name}: {text}" if text else name for name, text in entries.items())]
    return "\n".join(lines) + "\n"


def read(text: str) -> tuple[Schema, bool]:
    preface, *sections = text.strip().split("\n\n")
    schema = {
        heading[1:-1]: dict(line.partition(": ")[::2] for line in lines)
        for heading, *lines in map(str.splitlines, sections)
    }
    return schema, not preface.endswith("released: no")


def _only_adds(section: str, old: str, new: str) -> bool:
    """Whether a type has grown wider, or a sentence has gained only facts that it can do without."""
    if section in ("events", "phrases"):
        was, now = set(old.split()), set(new.split())
        kept = all(fact in now or f"{fact}?" in now for fact in was)
        return kept and all(fact.endswith("?") for fact in now - was)
    (was, old_default), (now, default) = (text.partition(" = ")[::2] for text in (old, new))
    return set(was.split(" | ")) <= set(now.split(" | ")) and old_default in ("", default)


def differences(old: Schema, new: Schema) -> Iterator[tuple[bool, str]]:
    """Each, after whether it breaks what the old schema promised."""
    yield from ((True, f"[{section}] is gone") for section in old if section not in new)
    yield from ((False, f"[{section}] is new") for section in new if section not in old)
    for section in (each for each in old if each in new):
        was, now = old[section], new[section]
        yield from ((True, f"[{section}] {name} is gone") for name in was if name not in now)
        for name, text in now.items():
            if name not in was:
                required = section.startswith(("struct ", "step ", "part ")) and " = " not in text
                yield required, f"[{section}] {name} is new{', and has no default' * required}"
            elif text != was[name]:
                yield not _only_adds(section, was[name], text), f"[{section}] {name} was {was[name]}, and is {text}"


def main(check: bool) -> str | None:
    """What is wrong, if anything."""
    old, released = read(FILE.read_text(encoding="utf-8")) if FILE.exists() else ({}, False)
    new = today()
    found = list(differences(old, new))
    if released and (breaking := [text for breaks, text in found if breaks]):
        return "\n".join([*breaking, MIGRATE])
    if check and found:
        advice = RECORD if released else f"Format {VERSION} is not released yet. Record this with `make schema`."
        return "\n".join([*(text for _, text in found), advice])
    if not check:
        FILE.write_text(written(new, released), encoding="utf-8")
    return None


if __name__ == "__main__":
    sys.exit(main("--check" in sys.argv))
