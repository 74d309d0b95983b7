"""Gathers every message into the gettext templates, and brings each language's files up to them: `make catalogue`."""

import ast
import re
from collections import Counter
from functools import cache
from importlib import import_module
from io import BytesIO

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from engine import registry
from engine.base import catalogues, typed
from engine.base.language import SHIPPED
from engine.base.messages import PHRASES, TERMS
from engine.base.text import plain
from engine.content import shipped
from engine.content.importing import headings, roster, ways
from engine.kernel.command import all_commands
from engine.kernel.syntax import syntax_of
from engine.model.figure import SIDES
from engine.model.prompts import QUESTIONS
from engine.narration import manual
from engine.tools import listing
from tests.support import ROOT
from tui.cli import battleboard, translated

AREAS = {
    "words": "",
    "log": "engine/narration/",
    "importers": "engine/content/importing/",
    "files": "engine/content/ engine/saves/ engine/formulas/ engine/base/ tui/cli/",
    "rules": "engine/order/ engine/combat/ engine/tokens/ engine/common/ engine/autopilot/ engine/registry",
    "commands": "engine/ tui/ssh/ tui/linemode",
    "screen": "tui/",
    "manual": "docs/",
    "samples": "saves/",
}
"""A language has a file for each. A message goes in the first that has one of its sources."""
KEYWORDS = {"msg": 1, "tr": 1, "Refusal": 1, "msgs": 2, "trs": 2, "msgc": 2, "trc": 2}
"""How many of a call's first arguments are templates, or a context and a template."""


def source(path) -> str:
    return path.relative_to(ROOT).as_posix()


def module_of(thing) -> str:
    return thing.__module__.replace(".", "/") + ".py"


def written(tree):
    """Contexts and templates. Babel's own extractor misses a call inside another, or inside an f-string."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (count := KEYWORDS.get(name := getattr(node.func, "id", ""))):
            forms = tuple(each.value for each in node.args[:count] if isinstance(each, ast.Constant))
            if len(forms) == count:
                yield forms if name.endswith("c") else (None, forms if count > 1 else forms[0])


def declared():
    """The texts that classes declare, which are looked up as they are shown, each with its source."""
    yield from ((kind.summary(), module_of(kind)) for kind in all_commands())
    for command in (battleboard, *battleboard.every_command()):
        yield from ((each.english, "tui/cli/") for each in (command, *command.params) if getattr(each, "english", None))
    yield from ((option.summary, "engine/registry.py") for option in registry.all_options().values())
    for system in (*registry.ORDERS.values(), *registry.COMBATS.values(), *registry.SWITCHES.values()):
        texts = (system.summary, *(text for lesson in system.lessons for text in lesson))
        yield from ((text, module_of(system)) for text in texts)


def words():
    """What is typed, each with its context and what it is part of."""
    yield typed.PLACEHOLDER, "REASON", ""
    yield typed.VALUE, "stay", "answer"
    yield typed.VALUE, "GM", "whisper"
    for kind in all_commands():
        verb, slots = syntax_of(kind)
        yield typed.COMMAND, verb, kind.summary()
        for slot in slots:
            if slot.keyword or slot.optional or slot.kinds == ("N",):
                yield typed.KEYWORD, slot.keyword or slot.field, verb
            yield from ((typed.VALUE, word, verb) for word in slot.literals if not word.isdigit())
            yield from ((typed.PLACEHOLDER, word, "") for word in slot.kinds if word != "MOD")
    stats = {word for kind, word in TERMS if kind == "stat"}
    yield from ((headings.HEADING, word, "") for word in roster.own_headings() if word not in stats)
    yield from ((headings.SIDE, word, "") for word in SIDES)
    yield from ((headings.VISION, word, "") for word in ways.VISIONS)


def samples():
    yield shipped.BLANK, source(shipped.HERE / "encounter.py")
    for path in (*shipped.encounters(), *sorted(shipped.HERE.glob("*/*.toml"))):
        yield from ((text, source(path)) for text in shipped.texts_in(path))
        if path in shipped.encounters():
            yield listing.describe(path)[1], source(path)


@cache
def gathered() -> dict[str, Catalog]:
    whole, areas, keys = Catalog(), {}, {}

    def add(message, context=None, place="", note="", area=""):
        whole.add(message, locations=[(place, None)] * bool(place), context=context)
        entry = whole.get(message, context)
        entry.auto_comments = sorted({*entry.auto_comments, note} - {""})
        entry.flags.clear()
        if area:
            areas[id(entry)] = area

    for path in sorted(path for package in ("engine", "tui") for path in (ROOT / package).rglob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for context, message in written(tree):
            add(message, context, source(path))
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Phrase":
                keys[getattr(node.args[0], "value", "")] = source(path)
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Phrase", "Terms", "declare"):
                import_module(source(path)[:-3].replace("/", ".").removesuffix(".__init__"))  # some load only when used
    for text, place in declared():
        add(text, place=place)
    for number, text in manual.rules().items():
        add(text, place="docs/rules.md", note=number)
    terms = {f"{kind}.{word}": kind for kind, word in TERMS}
    for key, phrase in PHRASES.items():
        place = "" if key in terms else keys.get(key, "engine/narration/english.py")
        area = "" if key not in terms else "files" if terms[key] in ("label", "field", "toml", "parser") else "words"
        add((phrase.one, phrase.many) if phrase.many else phrase.one, key, place, area=area)
    for context, word, note in words():
        add(word, context, note=note, area="importers" if context.startswith("roster") else "words")
    for text, place in samples():
        add(text, SHIPPED, place, area="samples")
    usages = [each.metavar or each.human_readable_name for one in battleboard.every_command() for each in one.params]
    for each in (*translated.CLICKS_OWN, *translated.PLACEHOLDER.findall(" ".join(usages))):
        for text in each if isinstance(each, tuple) else [each]:
            add(text, translated.CLICK, "tui/cli/translated.py")

    found = {area: Catalog(charset="utf-8") for area in AREAS}
    for entry in filter(lambda entry: entry.id, whole):
        entry.locations.sort()
        fitting = (
            area for area in AREAS for place, _ in entry.locations if place.startswith(tuple(AREAS[area].split()))
        )
        found[areas.get(id(entry)) or next(fitting)][entry.id] = entry
    return found


def catalogue() -> list:
    return [entry for part in gathered().values() for entry in part if entry.id]


def text_of(part: Catalog) -> bytes:
    """In the order of the sources. The header has no date, so the same messages always give the same file."""
    file, ordered = BytesIO(), Catalog(locale=part.locale)
    for entry in sorted(filter(lambda entry: entry.id, part), key=lambda e: (e.locations[:1], *key_of(e))):
        entry.flags &= {"fuzzy"}
        ordered[entry.id] = entry
    write_po(file, ordered, width=0, omit_header=True, include_lineno=False)
    header = ["Content-Type: text/plain; charset=UTF-8"]
    header += [f"Language: {part.locale}", f"Plural-Forms: {part.plural_forms}"] if part.locale else []
    return ('msgid ""\nmsgstr ""\n' + "".join(f'"{line}\\n"\n' for line in header) + "\n").encode() + file.getvalue()


def key_of(entry) -> tuple[str, str, str]:
    return entry.context or "", *(entry.id if entry.pluralizable else (entry.id, ""))


def read(path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.parent.name)


def update(folder) -> None:
    """A translation follows its message from one file to another. One whose English has changed is left fuzzy."""
    old = {key_of(entry): entry for path in sorted(folder.glob("*.po")) for entry in read(path) if entry.id}
    reworded = {key[0]: entry for key, entry in old.items() if key[0] in PHRASES}
    for area, template in gathered().items():
        part = Catalog(locale=folder.name)
        for entry in (each.clone() for each in template if each.id):
            before = old.get(key_of(entry)) or reworded.get(entry.context)
            entry.string = ("",) * part.num_plurals if entry.pluralizable else ""
            if before and before.pluralizable == entry.pluralizable and any(forms_of(before.string)):
                entry.string, entry.user_comments = before.string, before.user_comments
                entry.flags = {"fuzzy"} if before.fuzzy or before.id != entry.id else set()
            part[entry.id] = entry
        (folder / f"{area}.po").write_bytes(text_of(part))


def forms_of(text) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _facts(text: str) -> set[str]:
    return set(re.findall(r"\{\w[^{}]*\}", text))


def _optional(text: str) -> Counter:
    return Counter(frozenset(_facts(part)) for part in re.findall(r"\[([^][]*\{[^][]*)\]", text))


def fault_in(entry, plurals: int) -> str:
    """What is wrong with a translated message, if anything."""
    english, forms = forms_of(entry.id), forms_of(entry.string)
    if not any(forms) or entry.fuzzy:
        return "it is fuzzy" if entry.fuzzy else "it is not translated"
    if len(list(filter(None, forms))) != len(forms) or len(forms) != (plurals if entry.pluralizable else 1):
        return f"it needs {plurals if entry.pluralizable else 1} forms"
    for number, text in enumerate(forms):
        models = english if (number, plurals) == (0, 2) else english[-1:]
        if _facts(text) not in map(_facts, models):
            return f"its placeholders must be: {' '.join(sorted(_facts(english[-1]))) or 'none'}"
        if entry.context in PHRASES and _optional(text) not in map(_optional, models):
            return "its [optional parts] must hold the same placeholders as in English"
        if text.count("|") != english[-1].count("|") and " " not in english[-1]:
            return "it must have as many parts between | as in English"
    most = {typed.COMMAND: 2, typed.KEYWORD: 1, typed.VALUE: 1}.get(entry.context)
    if most and not re.fullmatch(rf"[\w-]+( [\w-]+){{0,{most - 1}}}", forms[0]):
        return f"it is typed, so it is at most {most} plain word(s)"
    return ""


def clashes(entries):
    """Two commands, two words of one command or two terms of a kind that would be typed alike."""

    said = {(entry.context, entry.id): entry.string for entry in entries if entry.string and not entry.pluralizable}
    syntaxes = [syntax_of(kind) for kind in all_commands()]
    groups = [[(typed.COMMAND, each.verb) for each in syntaxes]]
    for _, slots in syntaxes:
        keywords = [(typed.KEYWORD, slot.keyword) for slot in slots if slot.keyword]
        groups += [keywords, *(keywords + [(typed.VALUE, word) for word in slot.literals] for slot in slots)]
    for kind in ("stat", "condition", "side"):
        groups.append([(f"{kind}.{word}", word) for each, word in sorted(TERMS) if each == kind])
    groups += [[(f"choice.{word}", word) for word in each.standing] for each in QUESTIONS.values()]
    groups.append([key for key in said if key[0] == headings.HEADING])
    for group in groups:
        meanings = {plain(word): word.replace("_", " ") for _, word in group}
        for key in group:
            word = key[1].replace("_", " ")
            for each in said.get(key, key[1]).split(","):
                if (other := meanings.setdefault(plain(each.strip()), word)) != word:
                    yield f"{key[0]}: '{each.strip()}' stands for both '{other}' and '{key[1]}'"


def faults(folder) -> list[str]:
    """All that keeps a language from being whole."""
    found, entries = [], []
    for area in sorted({*AREAS, *(path.stem for path in folder.glob("*.po"))}):
        path, plurals = folder / f"{area}.po", Catalog(locale=folder.name).num_plurals
        have = {key_of(entry): entry for entry in (read(path) if path.exists() else ()) if entry.id}
        wanted = {key_of(entry) for entry in gathered().get(area, ()) if entry.id}
        found += [f"{path.name}: {key[1]!r}: it is missing" for key in sorted(wanted - have.keys())]
        for key, entry in have.items():
            if fault := fault_in(entry, plurals) if key in wanted else "it is stale":
                found.append(f"{path.name}: {key[1]!r}: {fault}")
        entries += have.values()
    return [*found, *dict.fromkeys(clashes(entries))]


def languages() -> list:
    return sorted(path for path in catalogues.FOLDER.iterdir() if path.is_dir())


if __name__ == "__main__":
    for name, messages in gathered().items():
        (catalogues.FOLDER / f"{name}.pot").write_bytes(text_of(messages))
    for language in languages():
        update(language)
