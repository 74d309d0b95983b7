"""One feature, as the table of an ability or a trait."""

import re
from typing import Any, NamedTuple

from engine.base import limits
from engine.content.importing.steel.clauses import Deed, Scene, highest, read_prose, read_tier, told
from engine.content.importing.steel.reach import read_reach
from engine.content.importing.steel.source import CHARACTERISTICS, Feature, Paragraph, bare

VILLAIN = "villain"
"""The resource that keeps a figure to one villain action a round."""
DIAL = "extra"
_NAMED = "|".join(CHARACTERISTICS)
_TEST = re.compile(rf"\bmakes? (?:either )?an? ((?:{_NAMED})(?: test)?(?: or (?:an? )?(?:{_NAMED}))?) test", re.I)
_ONLY_TEST = re.compile(rf"^(?:each|the) target (?:must )?{_TEST.pattern}\.? ?", re.I)
_PRICE = re.compile(r"(?:spend )?(\d{1,2})(\+?) ([a-z]+)(.*)")
_TRIGGERS = {
    r"{me} (?:takes?|would take) damage|{other} deals damage to {me}": "hurt",
    r"{me} (?:is|are) targeted by a (?:damage-dealing )?strike": "attacked",
    r"{other} (?:targets {me} with a strike|makes a strike against {me})": "attacked",
    r"{me} (?:is|are) reduced to 0 stamina": "down",
}
_REMINDERS = {
    r"at the start of (?:each of )?(?:their|his|her|the [\w ]+'s) turns?": "turn start",
    r"at the end of (?:each of )?(?:their|his|her|the [\w ]+'s) turns?": "turn end",
    r"at the start of (?:each|a|the) (?:combat )?round": "round start",
    r"at the start of (?:an|the|each) encounter": "fight start",
    r"(?:when|if) (?:the )?[\w -]+ is reduced to 0 stamina": "down",
    r"(?:whenever|when|the first time) the [\w -]+ takes (?:\w+ )?damage": "hurt",
}
_WINDED = re.compile(
    r"while [\w -]+ is winded, they gain an edge on strikes(, and any strike made against them gains an edge)?\."
)


class Made(NamedTuple):
    table: dict[str, Any]
    runs: bool
    """Whether the board does some of it."""
    leaves: bool
    """Whether the GM does."""


def short(name: str) -> str:
    return bare(name)[: limits.NAME].strip()


def is_ability(feature: Feature) -> bool:
    """A trait with a price is something that the GM uses."""
    return feature.feature_type.lower() == "ability" or bool(feature.cost)


def make_trait(feature: Feature, user: str) -> Made:
    """One that names its moment is told to the GM then."""
    text = " ".join(each.whole for each in feature.effects)
    table = {"name": short(feature.name), "text": text}
    if found := _WINDED.fullmatch(text.lower()):
        edges = dict.fromkeys(("attack", "attacked") if found[1] else ("attack",), "edge")
        return Made(table | {"if": "2 * stamina <= max_stamina"} | edges, True, False)
    for paragraph in feature.effects:
        for pattern, moment in _REMINDERS.items():
            if found := re.match(rf"{pattern}\b,? ?", (words := bare(paragraph.effect)).lower()):
                deeds, rest = read_prose(words[found.end() :], Scene(user, target=False))
                if deeds and not rest and len(feature.effects) == 1 and moment not in ("hurt", "down"):
                    return Made(table | {"on": moment, "do": "; ".join(each.effect for each in deeds)}, True, False)
                return Made(table | {"on": moment, "do": told(paragraph.whole)}, False, True)
    return Made(table, False, True)


def _contest(paragraph: Paragraph, feature: Feature) -> dict[str, Any]:
    """The roll or the target's test that picks among its tiers, if it has either."""
    roll = bare(paragraph.roll).lower().replace("−", "-")
    if not paragraph.tiers:
        return {}
    if names := CHARACTERISTICS if "highest" in roll else re.findall(_NAMED, roll):
        return {"roll": highest(names)}
    if found := re.fullmatch(r"(?:power roll|2d10) ?(?:([+-]) ?(\d{1,2}))?", roll):
        return {"roll": int(found[1] + found[2]) if found[1] else 0}
    before = " ".join(bare(each.effect) for each in feature.effects[: feature.effects.index(paragraph) + 1])
    if not roll and (tests := _TEST.findall(before)):
        return {"save": {"roll": highest(re.findall(_NAMED, tests[-1].lower())), "needs": 12}}
    return {}


def _moment(feature: Feature, user: str) -> str:
    """The moment of a trigger that is the user's own, where the ability lands on the user or on who set it off."""
    if not re.fullmatch(r"self|the triggering .*|each .* in the area", bare(feature.target).lower()):
        return ""
    word = "(?:{})".format("|".join(map(re.escape, ["you", *user.lower().split()])))
    parts = {"me": rf"(?:the )?{word}(?: {word})*", "other": r"(?:a creature|an enemy)(?: within distance)?"}
    trigger = bare(feature.trigger).lower().rstrip(".")
    return next((when for form, when in _TRIGGERS.items() if re.fullmatch(form.format(**parts), trigger)), "")


def _timing(feature: Feature, user: str) -> dict[str, Any]:
    usage, kind = bare(feature.usage).lower(), bare(feature.ability_type or feature.cost)
    if kind.lower().startswith("villain"):
        return {"cost": "free", "trigger": kind, "uses": 1, "spend": {VILLAIN: 1}}
    if "triggered" in usage:
        if when := _moment(feature, user):
            return {"cost": "reaction", "when": when}
        return {"cost": "free" if "free" in usage else "reaction", "trigger": bare(feature.trigger or feature.usage)}
    if not usage or re.match("free|no action", usage):
        return {"cost": "free"}
    return {"cost": "simple" if re.match("man|move", usage) else "attack"}


class _Making:
    """An ability, as its parts are read."""

    def __init__(self, feature: Feature, user: str) -> None:
        self.feature, self.target = feature, bare(feature.target)
        rolled = [(each, keys) for each in feature.effects if not each.cost and (keys := _contest(each, feature))]
        self.main, contest = rolled[0][0] if rolled else None, rolled[0][1] if rolled else {}
        keys, exact = read_reach(bare(feature.distance), self.target, bool(contest))
        self.table: dict[str, Any] = {"name": short(feature.name), "text": self._text()}
        self.table |= _timing(feature, user) | keys | contest
        if "roll" in contest and ("area" in keys or keys.get("affects") == "allies" or "self" in self.target.lower()):
            self.table["versus"] = "none"
        aimed = keys.get("range") != 0 or self.target.lower() == "self"
        self.scene = Scene(user, aimed, self.table.get("when") in ("hurt", "attacked"))
        self.deeds, self.leaves = list[Deed](), False
        stated = [each for each in (bare(feature.distance), self.target) if not re.match("$|Special|Self(;|$)", each)]
        self.notes = [] if exact else [": ".join(stated)]

    def _text(self) -> str:
        feature = self.feature
        keywords = ", ".join(filter(None, map(bare, feature.keywords or ())))
        heading = map(bare, (feature.ability_type, keywords, feature.distance, feature.target))
        prose = [each.whole for each in feature.effects if each is not self.main]
        opening = (bare(feature.flavor), " · ".join(filter(None, heading)) + ".", bare(feature.trigger))
        return " ".join(
            each for each in (*opening, bare(self.main.effect if self.main else ""), *prose) if each.strip(".")
        )

    def price(self) -> None:
        cost = bare(self.feature.cost)
        if found := _PRICE.fullmatch(cost.lower()):
            self.table["spend"] = self.table.get("spend", {}) | {found[3]: int(found[1])}
        if (found[2] or found[4]) if found else not re.match("$|signature|villain", cost.lower()):
            self.notes.append(cost)

    def option(self, paragraph: Paragraph) -> bool:
        """What more it does for a further price becomes a dial, if there is only one such offer."""
        found = _PRICE.fullmatch(bare(paragraph.cost).lower())
        if not found or "when" in self.table or sum(bool(each.cost) for each in self.feature.effects) > 1:
            return False
        spend, price = self.table.setdefault("spend", {}), int(found[1])
        base = f"{spend[found[3]]} + " if found[3] in spend else ""
        spend[found[3]] = base + (DIAL if price == 1 else f"{price} * {DIAL}")
        self.table["dial"] = {"name": DIAL, "from": 0, "to": 9 if found[2] or found[4] else 1}
        deeds, rest = read_prose(bare(paragraph.effect), self.scene)
        if rest or paragraph.tiers or found[2] or found[4]:
            deeds, self.leaves = [Deed(told(paragraph.whole), own=True)], True
        self.deeds += [each._replace(test=" and ".join(filter(None, (f"{DIAL} > 0", each.test)))) for each in deeds]
        return True

    def paragraph(self, paragraph: Paragraph) -> None:
        if paragraph is self.main:
            tiers = [read_tier(tier, self.scene) for tier in paragraph.tiers]
            self.table["tiers"] = [effects for effects, _ in tiers]
            self.leaves |= not all(whole for _, whole in tiers)
            self.notes.append(_ONLY_TEST.sub("", bare(paragraph.effect)))
        elif paragraph.cost or paragraph.tiers or paragraph.name not in (None, "Effect"):
            self.notes += [] if paragraph.cost and self.option(paragraph) else [paragraph.whole]
        else:
            deeds, rest = read_prose(bare(paragraph.effect), self.scene)
            self.deeds += deeds
            self.notes.append(_ONLY_TEST.sub("", rest) if "save" in self.table else rest)

    def made(self) -> Made:
        table, notes = self.table, [told(note) for note in self.notes if note]
        if any(deed.effect.startswith("soften") for deed in self.deeds):
            table["when"] = "blow"
        hit = [deed for deed in self.deeds if not deed.own]
        also_self = hit if "area" in table and self.target.lower().startswith("self and") else []
        after = [deed._replace(own=False) for deed in self.deeds if deed.own]
        after += [deed._replace(test=deed.test.replace("target.", "")) for deed in also_self]
        runs = bool(self.main) or any(not deed.effect.startswith("gm ") for deed in self.deeds)
        effects = {"hit": "; ".join(map(str, hit)), "after": "; ".join([*map(str, after), *notes])}
        return Made(table | effects, runs, self.leaves or bool(notes))


def make_ability(feature: Feature, user: str = "") -> Made:
    making = _Making(feature, user)
    making.price()
    for paragraph in feature.effects:
        making.paragraph(paragraph)
    return making.made()
