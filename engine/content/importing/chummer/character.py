"""A character's totals. The file holds only their parts."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from engine.base import limits
from engine.base.messages import Message, msg, trc
from engine.content.importing.chummer.document import Table, is_on, is_set, name_of, number, shortened, text_of
from engine.content.importing.pieces import unused

USUAL = 3
"""An attribute that the file lacks."""
_PHYSICAL = ("BOD", "AGI", "REA", "STR")


def stacked(improvements: Iterable[Element]) -> int:
    """Of those that share a `unique` the highest counts, and two such names shut out all but the user's own."""
    custom, groups = 0, dict[str, list[int]]()
    for each in improvements:
        if is_set(each, "custom"):
            custom += number(each, "val")
        else:
            groups.setdefault(text_of(each, "unique"), []).append(number(each, "val"))
    if "precedence0" in groups:
        return custom + max(groups["precedence0"])
    if "precedence1" in groups:
        return custom + sum(groups["precedence1"])
    return custom + sum(max(values) if unique else sum(values) for unique, values in groups.items())


class Character:
    """The file, and what has been made of it so far."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self.name = shortened(text_of(root, "name") or text_of(root, "alias") or trc("default name", "Runner"))
        self.attributes = {
            text_of(each, "name").upper(): number(each, "totalvalue")
            for each in root.iterfind("attributes/attribute")
            if text_of(each, "totalvalue")
        }
        if is_set(root, "adept") and is_set(root, "magician") and text_of(root, "magsplitmagician"):
            self.attributes["MAG"] = number(root, "magsplitmagician")
        self.skills = root.findall("skills/skill")
        self.gear = {text_of(each, "guid"): each for each in root.iterfind(".//gear") if text_of(each, "guid")}
        self._improvements: dict[str, list[Element]] = {}
        for each in root.iterfind("improvements/improvement"):
            if is_on(each, "enabled"):
                self._improvements.setdefault(text_of(each, "improvementttype"), []).append(each)
        self._softs = {
            text_of(each, "extra").removesuffix(", Hacked"): each
            for each in root.iterfind("gears//gear")
            if text_of(each, "category") == "Skillsofts" and is_on(each, "equipped")
        }
        self._taken: set[str] = set()
        self.abilities: list[Table] = []
        self.traits: list[Table] = []
        self.zones: list[Table] = []
        """Traits that its abilities leave on the ground."""
        self.reserve: list[Table] = []
        self.resources: dict[str, int] = {}
        self.remarks: list[Message] = []
        self.runs: list[str] = []
        """What the board does by itself, by name."""
        self.left: list[str] = []
        """What is the GM's to do."""
        self.kept: list[str] = []
        """The lists that it has as text."""

    def fresh(self, name: str) -> str:
        """A name that none of its other weapons, abilities and traits has."""
        return unused(shortened(name), self._taken)

    def add(self, to: list[Table], name: str, runs: bool = True, **keys: object) -> None:
        to.append({"name": (name := self.fresh(name)), **keys})
        (self.runs if runs else self.left).append(name)

    def listed(self, title: str, labels: Iterable[str]) -> None:
        self.traits.append({"name": self.fresh(title), "text": ", ".join(dict.fromkeys(labels))[: limits.LINE]})
        self.kept.append(title)

    def remark(self, line: Message) -> None:
        if line not in self.remarks:
            self.remarks.append(line)

    def attribute(self, name: str) -> int:
        return self.attributes.get(name, USUAL)

    def improvements(self, kind: str, name: str | None = None) -> list[Element]:
        return [each for each in self._improvements.get(kind, ()) if name in (None, text_of(each, "improvedname"))]

    def improved_by(self, item: Element) -> set[str]:
        """The kinds of improvement that a power or the like gives."""
        guid = text_of(item, "guid")
        return {
            kind
            for kind, found in self._improvements.items()
            if guid and any(text_of(each, "sourcename") == guid for each in found)
        }

    def bonus(self, kind: str, name: str | None = None) -> int:
        found = self.improvements(kind, name)
        if not all(text_of(each, "val") for each in found):
            self.remark(msg("Dropped an improvement to {kind}, whose value is missing.", kind=kind))
        return stacked(found)

    def skill(self, name: str, speciality: str = "") -> Element | None:
        named = (each for each in self.skills if text_of(each, "name") == name and not is_set(each, "knowledge"))
        return next((each for each in named if speciality in ("", text_of(each, "spec"))), None)

    def rating(self, skill: Element | None) -> int:
        """Its own, or that of a skillsoft."""
        if skill is None:
            return 0
        own, soft = number(skill, "rating"), self._softs.get(text_of(skill, "name"))
        if soft is None or not (self.improvements("Skillwire") or self.improvements("SkillsoftAccess")):
            return own
        loaded = number(soft, "rating")
        return max(own, min(loaded, self.bonus("Skillwire")) if name_of(soft) == "Activesoft" else loaded)

    def dice(self, skill: Element | None, attribute: str = "AGI") -> int:
        """What a skill adds to its attribute. Untrained, that is −1, or all of it where one can't default."""
        if skill is None or not (rating := self.rating(skill)):
            return -1 if skill is None or is_on(skill, "default") else -self.attribute(attribute)
        name, category, linked = (text_of(skill, tag) for tag in ("name", "skillcategory", "attribute"))
        found = self.improvements("Skill", f"{name} ({text_of(skill, 'spec')})" if is_set(skill, "exotic") else name)
        groups = {"SkillGroup": text_of(skill, "skillgroup"), "SkillCategory": category, "SkillAttribute": linked}
        for kind, group in groups.items():
            found += [each for each in self.improvements(kind, group) if group and name not in text_of(each, "exclude")]
        if category == "Physical Active" and linked in _PHYSICAL:
            found += self.improvements("EnhancedArticulation")
        to_rating = sum(number(each, "val") for each in found if is_set(each, "addtorating"))
        return rating + to_rating + stacked(each for each in found if not is_set(each, "addtorating"))

    def armour(self) -> Table:
        worn = [each for each in self.root.iterfind("armors/armor") if is_on(each, "equipped")]
        (ballistic, name), (impact, _) = _layered(worn, "b"), _layered(worn, "i")
        ballistic, impact = max(0, ballistic + self.bonus("BallisticArmor")), max(0, impact + self.bonus("ImpactArmor"))
        return {"name": name, "protection": ballistic} | ({"impact": impact} if impact != ballistic else {})


def _layered(worn: list[Element], tag: str) -> tuple[int, str]:
    """The best piece, or a set of clothes, with all that reads like `+2` on top; and that piece's name."""
    best, clothes, added = (0, ""), 0, 0
    for piece in worn:
        mods = sum(number(mod, tag) for mod in piece.iterfind("armormods/armormod") if is_on(mod, "equipped"))
        rating = number(piece, tag) + mods - number(piece, f"{tag}damage")
        if not text_of(piece, tag).startswith("+"):
            best = best if name_of(piece).startswith("Form-Fitting") else max(best, (rating, name_of(piece)))
        elif text_of(piece, "category") == "Clothing":
            clothes += rating
        else:
            added += rating
    return max(best[0], clothes) + added, best[1] or next(map(name_of, worn), "")
