"""Languages made for a test, in a folder that stands in for `engine/locales`."""

from babel.messages import Catalog

from tests import catalogue
from tests.support.pseudo import KEPT

CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "абцдефгхиэклмнопщрстувшжызАБЦДЕФГХИЭКЛМНОПЩРСТУВШЖЫЗ"
)


def respelt(text: str) -> str:
    """English in Cyrillic letters, with `commands` too."""
    parts = enumerate(KEPT.split(text))
    return "".join(part if n % 2 and part[0] == "{" else _letters(part) for n, part in parts)


def _letters(text: str) -> str:
    head, brace, rest = text.partition("{")
    fact, end, rest = rest.partition("}")
    return head.translate(CYRILLIC) + brace + fact + end + (_letters(rest) if rest else "")


def write_language(folder, translate=respelt) -> None:
    folder.mkdir(parents=True)
    for area, template in catalogue.gathered().items():
        part = Catalog(locale=folder.name)
        for entry in (each.clone() for each in template if each.id):
            one, *many = map(translate, catalogue.forms_of(entry.id))
            entry.string = tuple(many * part.num_plurals) if many else one
            part[entry.id] = entry
        (folder / f"{area}.po").write_bytes(catalogue.text_of(part))
