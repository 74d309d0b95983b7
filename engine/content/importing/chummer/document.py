"""A character's XML, and the values in it."""

import ast
import math
import operator
import re
from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from engine.base import limits
from engine.base.messages import msgs
from engine.base.refusal import Refusal
from engine.base.text import clean, excerpt
from engine.content.parse_errors import explained

ELEMENTS = 200_000
DEPTH = 100
METRES = 2
"""To a cell."""
Table = dict[str, Any]
"""Keys as an encounter file has them."""
_SIGNS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


class _Bounded(TreeBuilder):
    depth = elements = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth, self.elements = self.depth + 1, self.elements + 1
        if self.depth > DEPTH or self.elements > ELEMENTS:
            raise Refusal(
                msgs(
                    "the XML is nested over {depth} deep or has over {count} element. Save it from Chummer.",
                    "the XML is nested over {depth} deep or has over {count} elements. Save it from Chummer.",
                    ELEMENTS,
                    depth=DEPTH,
                )
            )
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse(text: str) -> Element:
    from defusedxml import DefusedXmlException, ElementTree  # type: ignore[import-untyped]

    parser = ElementTree.XMLParser(target=_Bounded(), forbid_dtd=True)
    try:
        parser.feed(re.sub(r"^\s*<\?xml[^>]*>", "", text))
        root: Element = parser.close()
    except DefusedXmlException:
        raise Refusal("the XML declares a DTD or entities, which are not read. Save it from Chummer.") from None
    except (ParseError, UnicodeError) as error:
        raise Refusal("this is not valid XML: {why}. Save it from Chummer again.", why=explained(error)) from None
    return root


def text_of(parent: Element, tag: str) -> str:
    return " ".join(clean(parent.findtext(tag) or "").split()).replace("−", "-").replace("–", "-")


def number(parent: Element, tag: str) -> int:
    if not re.fullmatch(r"([+-]?[0-9]{1,3})?", text := text_of(parent, tag)):
        raise Refusal(
            "<{tag}> of {place} is {given}, not a number. Save it from Chummer again.",
            tag=tag,
            place=f"<{parent.tag}> {text_of(parent, 'name')[: limits.NAME]}".strip(),
            given=excerpt(text),
        )
    return int(text or 0)


def loose_number(parent: Element, tag: str) -> int:
    """The last whole number in a field that people write freely, as in `2(3)`, or 0."""
    found = re.findall(r"[+-]?[0-9]{1,3}", text_of(parent, tag))
    return int(found[-1]) if found else 0


def quantity(gear: Element) -> int:
    written = re.match(r"[0-9]{1,9}", text_of(gear, "qty"))
    return min(int(written[0]), limits.NUMBER) if written else 1


def is_on(parent: Element, tag: str) -> bool:
    """Unless the file says that it is not."""
    return text_of(parent, tag).lower() not in ("false", "0")


def is_set(parent: Element, tag: str) -> bool:
    return text_of(parent, tag).lower() == "true"


def name_of(item: Element) -> str:
    return shortened(text_of(item, "name") or item.tag)


def shortened(name: str) -> str:
    return name[: limits.NAME].strip()


def label_of(item: Element) -> str:
    """Its name, with its rating and what was chosen for it."""
    name, rating, extra = (text_of(item, tag) for tag in ("name", "rating", "extra"))
    rated = rating not in ("", "0") and is_on(item, "levels")
    return name + f" {rating}" * rated + f" ({extra})" * bool(extra)


def described(item: Element, *tags: str) -> str:
    """These fields in the file's own words, and the page to look at."""
    facts = [f"{tag} {value}" for tag in tags if (value := text_of(item, tag)) not in ("", "0", "-")]
    page = f"{text_of(item, 'source')} {text_of(item, 'page')}".strip()
    return ", ".join(filter(None, (label_of(item), *facts, page)))[:500]


def told(text: str) -> str:
    """The effect that leaves it to the GM."""
    return 'gm "{}"'.format(text.replace('"', "'"))


def plus(formula: str, amount: int) -> str:
    return f"{formula} {'-' if amount < 0 else '+'} {abs(amount)}" if amount else formula


def worked_out(sum_text: str) -> int | None:
    """Arithmetic, rounded up at the end. None if it is anything else."""

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(int() as whole):
                return Fraction(whole)
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return Fraction(_SIGNS[type(sign)](value(left), value(right)))
            case ast.Call(ast.Name("min"), [one, other]):
                return min(value(one), value(other))
        raise ValueError

    if not re.fullmatch(r"(?:[0-9+*/(), -]|min){1,60}", sum_text) or re.search(r"[0-9)] *\(", sum_text):
        return None
    try:
        return min(math.ceil(value(ast.parse(sum_text.strip(), mode="eval").body)), limits.NUMBER)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return None
