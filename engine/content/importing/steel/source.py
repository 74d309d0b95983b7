"""The shapes of a Steel Compendium file."""

import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from engine.base import limits
from engine.base.messages import Text
from engine.base.refusal import Refusal
from engine.base.text import clean
from engine.content.parse_errors import explained

CHARACTERISTICS = ("might", "agility", "reason", "intuition", "presence")
Words = Annotated[str, Meta(max_length=limits.LINE)] | None
Name = Annotated[str, Meta(pattern=r"\S", max_length=limits.LINE)]
Shape = TypeVar("Shape", bound=Struct)


class Paragraph(Struct):
    name: Words = None
    cost: Words = None
    effect: Words = None
    roll: Words = None
    tier1: Words = None
    tier2: Words = None
    tier3: Words = None

    @property
    def tiers(self) -> list[str]:
        tiers = [bare(each) for each in (self.tier1, self.tier2, self.tier3)]
        return tiers if any(tiers) else []

    @property
    def whole(self) -> str:
        heading = bare(self.cost or (self.name if self.name != "Effect" else ""))
        outcomes = [f"({band}) {tier}" for band, tier in zip(("≤11", "12-16", "17+"), self.tiers, strict=False)]
        return " ".join(filter(None, (heading and f"{heading}:", bare(self.effect), bare(self.roll), *outcomes)))


class Feature(Struct):
    name: Name
    feature_type: str
    effects: list[Paragraph]
    ability_type: Words = None
    flavor: Words = None
    keywords: list[str] | None = None
    usage: Words = None
    cost: Words = None
    distance: Words = None
    target: Words = None
    trigger: Words = None


class Heading(Struct):
    """What a book's index needs of a block."""

    name: Name
    level: int | str | None = None
    roles: list[str] | None = None


class Block(Heading, kw_only=True):
    stamina: int | str
    speed: int
    size: int | str
    stability: int
    free_strike: int
    might: int
    agility: int
    reason: int
    intuition: int
    presence: int
    features: list[Any] = []
    ancestry: list[str] | None = None
    ev: int | str | None = None
    movement: Words = None
    with_captain: Words = None
    immunities: list[str] | None = None
    weaknesses: list[str] | None = None


def shaped(raw: Any, shape: type[Shape], place: Text) -> Shape:
    try:
        return msgspec.convert(raw, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(
            "{place}: {why}. Mend it, or download the file again.", place=place, why=explained(error)
        ) from None


def bare(text: str | None) -> str:
    """On one line, without Markdown's emphasis and links. A lone dash is nothing."""
    words = " ".join(re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", text or "").replace("*", "").split())
    return "" if words in ("-", "—") else clean(words)
