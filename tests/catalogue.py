"""Gathers every message into the gettext template, from which a translation starts: `make catalogue`."""

import ast
from functools import cache
from io import BytesIO

from babel.messages import Catalog
from babel.messages.pofile import write_po

from engine import registry
from engine.base.messages import PHRASES
from engine.content import form  # noqa: F401  (it declares its labels)
from engine.kernel.command import all_commands
from engine.kernel.syntax import syntax_of
from engine.narration import manual
from tests.support import ROOT
from tui.cli import battleboard

TEMPLATE = ROOT / "engine/locales/battleboard.pot"
KEYWORDS = {"msg": 1, "tr": 1, "Refusal": 1, "msgs": 2, "trs": 2}
"""How many of a call's first arguments are templates."""


def written(path):
    """The templates in a module. Babel's own extractor misses a call inside another, or inside an f-string."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and (count := KEYWORDS.get(getattr(node.func, "id", ""))):
            forms = tuple(each.value for each in node.args[:count] if isinstance(each, ast.Constant))
            if len(forms) == count:
                yield forms if count > 1 else forms[0]


def declared():
    """The texts that classes declare, which are looked up as they are shown."""
    for kind in all_commands():
        verb, slots = syntax_of(kind)
        yield from (kind.summary(), verb, *(slot.keyword or slot.field for slot in slots))
    yield from manual.rules().values()
    for command in (battleboard, *battleboard.commands.values()):
        yield from (each.english for each in (command, *command.params) if getattr(each, "english", None))
    yield from (option.summary for option in registry.all_options().values())
    for system in (*registry.ORDERS.values(), *registry.COMBATS.values(), *registry.SWITCHES.values()):
        yield system.summary
        yield from (text for lesson in system.lessons for text in lesson)


@cache
def catalogue() -> Catalog:
    found = Catalog(project="Battleboard", charset="utf-8", header_comment="# Battleboard's messages.", fuzzy=False)
    for package in ("engine", "tui"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for message in written(path):
                found.add(message)
    for text in declared():
        found.add(text)
    for phrase in PHRASES.values():
        found.add((phrase.one, phrase.many) if phrase.many else phrase.one, context=phrase.key)
    return found


def template() -> bytes:
    file = BytesIO()
    write_po(file, catalogue(), width=0, omit_header=True, no_location=True, sort_output=True)
    return file.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
