"""Characters from Chummer, for the 4th edition of Shadowrun."""

import re
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from engine.base import limits
from engine.base.messages import Message, msg
from engine.base.refusal import Refusal
from engine.base.text import clean, excerpt, some
from engine.content.figures import read_figure
from engine.content.importing.pieces import Piece, Recruit, unused
from engine.content.kinds import CHUMMER, WRONG_EDITION
from engine.content.parse_errors import explained
from engine.model.terms import STAT

ELEMENTS = 200_000
DEPTH = 100
METRES = 2
"""To a cell."""
ATTRIBUTES = {
    "BOD": "body",
    "AGI": "agility",
    "REA": "reaction",
    "STR": "strength",
    "INT": "intuition",
    "WIL": "willpower",
    "EDG": "edge",
}
CATEGORIES: dict[str, tuple[str, tuple[int, ...]]] = {
    "holdout": ("pistols", ()),
    "taser": ("pistols", ()),
    "light pistol": ("pistols", (5, 15, 30, 50)),
    "heavy pistol": ("pistols", (5, 20, 40, 60)),
    "machine pistol": ("automatics", (5, 15, 30, 50)),
    "submachine gun": ("automatics", (10, 40, 80, 150)),
    "assault rifle": ("automatics", (50, 150, 350, 550)),
    "shotgun": ("longarms", (10, 40, 80, 150)),
    "sniper rifle": ("longarms", (150, 350, 800, 1500)),
    "rifle": ("longarms", ()),
    "machine gun": ("heavy weapons", ()),
    "launcher": ("heavy weapons", ()),
    "cannon": ("heavy weapons", ()),
    "bow": ("archery", ()),
    "unarmed": ("unarmed combat", ()),
}
"""By words in a weapon's category: its skill and its range bands in metres. Others are named as their skill is."""
_DAMAGE = re.compile(r"\(?(?:([0-9]{1,3})|\(?STR(/2)?\)?([+-][0-9]{1,2})?)\)?([PS])?(?![\w/+*])(.*)", re.I)


class _Bounded(TreeBuilder):
    depth = elements = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth, self.elements = self.depth + 1, self.elements + 1
        if self.depth > DEPTH or self.elements > ELEMENTS:
            raise Refusal(
                "the XML is nested over {depth} deep or has over {most} elements. Save it from Chummer.",
                depth=DEPTH,
                most=ELEMENTS,
            )
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def _parse(text: str) -> Element:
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


def _text(parent: Element, tag: str) -> str:
    return " ".join(clean(parent.findtext(tag) or "").split()).replace("−", "-").replace("–", "-")


def _number(parent: Element, tag: str) -> int:
    if not re.fullmatch(r"([+-]?[0-9]{1,6})?", text := _text(parent, tag)):
        raise Refusal(
            "<{tag}> of <{parent}> is {given}, not a number. Save it from Chummer again.",
            tag=tag,
            parent=parent.tag,
            given=excerpt(text),
        )
    return int(text or 0)


def read(text: str) -> Piece:
    root = _parse(text)
    if root.tag != "character":
        raise Refusal("this XML is no Chummer character. Give a .chum file; from a spreadsheet, save CSV.")
    if _text(root, "gameedition").upper() not in ("", "SR4"):
        raise Refusal(WRONG_EDITION)
    remarks = [
        msg("Guessed that the character is a hero. Dropped magic, gear, qualities and skills not used in a fight.")
    ]
    if not (name := _text(root, "name") or _text(root, "alias")):
        remarks.append(msg("Guessed the name Runner, as the character has neither name nor alias."))
    skills = {_text(each, "name").lower(): _number(each, "rating") for each in root.iterfind("skills/skill")}
    stats = _stats(root, skills, remarks)
    carried, taken = root.findall("weapons/weapon"), set[str]()
    if extra := [_text(each, "name") for each in carried[limits.WEAPONS :]]:
        remarks.append(
            msg("Dropped the weapons past the limit of {most}: {names}.", most=limits.WEAPONS, names=some(extra))
        )
    weapons = [_weapon(each, stats, skills, remarks) for each in carried[: limits.WEAPONS]]
    table = {
        "name": name[: limits.NAME] or "Runner",
        "side": "heroes",
        "at": "A1",
        "stats": stats,
        "armour": _armour(root, remarks),
        "weapons": [each | {"name": unused(each["name"], taken)} for each in weapons if each],
        "wounds": {track: boxes for track in ("physical", "stun") if (boxes := _number(root, f"{track}cmfilled"))},
    }
    return Piece(CHUMMER, remarks, recruits=[Recruit(read_figure(table), placed=False)])


def _stats(root: Element, skills: dict[str, int], remarks: list[Message]) -> dict[str, int]:
    stats = {
        stat: _number(each, "totalvalue")
        for each in root.iterfind("attributes/attribute")
        if (stat := ATTRIBUTES.get(_text(each, "name").upper())) and _text(each, "totalvalue")
    }
    if missing := [STAT(stat) for stat in ATTRIBUTES.values() if stat not in stats]:
        remarks.append(msg("Guessed the default for {stats}, which the file lacks.", stats=some(missing)))
    stats |= {skill: skills[skill] for skill in ("dodge", "perception") if skills.get(skill)}
    if unrated := [
        STAT(name)
        for each in root.iterfind("skills/skill")
        if (name := _text(each, "name").lower()) in ("dodge", "perception") and not _text(each, "rating")
    ]:
        remarks.append(msg("Guessed the default for {stats}, whose rating is missing.", stats=some(unrated)))
    best: dict[str | int, int] = {}
    for index, each in enumerate(root.iterfind("improvements/improvement")):
        if _text(each, "improvementttype") in ("InitiativePass", "InitiativePassAdd") and _is(each, "enabled"):
            key, passes = _text(each, "unique") or index, _number(each, "val")
            if not _text(each, "val"):
                remarks.append(msg("Dropped an improvement to initiative passes, whose value is missing."))
            best[key] = max(passes, best.get(key, passes))
    stats["passes"] = 1 + sum(best.values())
    if pace := re.match(r"([0-9]{1,3}) ?/ ?([0-9]{1,3})", _text(root, "movement")):
        return stats | {"walk": int(pace[1]) // METRES, "run": int(pace[2]) // METRES}
    remarks.append(
        msg("Guessed the default pace, as the movement reads {given}.", given=excerpt(_text(root, "movement")))
    )
    return stats


def _is(parent: Element, tag: str) -> bool:
    return _text(parent, tag).lower() not in ("false", "0")


def _armour(root: Element, remarks: list[Message]) -> dict[str, Any]:
    plain, added = [(0, "")], 0
    for each in root.iterfind("armors/armor"):
        name, ballistic = _text(each, "name"), _text(each, "b")
        if not _is(each, "equipped") or not re.fullmatch(r"[+-]?[0-9]{1,3}", ballistic):
            remarks.append(
                msg("Dropped the armour {name}, which is not worn or has no ballistic value.", name=excerpt(name))
            )
        elif ballistic[0] in "+-":
            added += int(ballistic)
        else:
            plain.append((int(ballistic), name))
    protection, name = max(plain)
    return {"name": name, "protection": max(0, protection + added)}


def _weapon(item: Element, stats: dict[str, int], skills: dict[str, int], remarks: list[Message]) -> dict[str, Any]:
    name, category = _text(item, "name")[: limits.NAME].strip() or "weapon", _text(item, "category").lower()
    if not (damage := _DAMAGE.fullmatch(_text(item, "damage").replace(" ", ""))):
        remarks.append(
            msg(
                "Dropped the {weapon}: its damage, {given}, is no number.",
                weapon=name,
                given=excerpt(_text(item, "damage")),
            )
        )
        return {}
    flat, halved, extra, track, rider = damage.groups()
    strength = stats.get("strength", 3)
    amount = int(flat) if flat else ((strength + 1) // 2 if halved else strength) + int(extra or 0)
    skill, bands = next((each for words, each in CATEGORIES.items() if words in category), (category, ()))
    skill = _text(item, "useskill").lower() or skill
    weapon: dict[str, Any] = {"name": name, "skill": skills.get(skill, 0), "damage": max(0, amount)}
    weapon["stun"] = track in ("S", "s")
    if not weapon["skill"]:
        remarks.append(
            msg(
                "Guessed skill 0 for the {weapon}: the character has no rating in {skill}.",
                weapon=name,
                skill=excerpt(skill),
            )
        )
    if item.find("ap") is None:
        remarks.append(msg("Guessed AP 0 for the {weapon}, as the file gives none.", weapon=name))
    if not _text(item, "type"):
        remarks.append(msg("Guessed that the {weapon} is ranged, as the file gives no type.", weapon=name))
    if rider:
        remarks.append(msg("Dropped {given} from the damage of the {weapon}.", given=excerpt(rider), weapon=name))
    if re.fullmatch(r"[+-]?[0-9]{1,3}", ap := _text(item, "ap")):
        weapon["ap"] = -int(ap)
    elif ap.strip("-"):
        remarks.append(
            msg("Dropped the AP of the {weapon}, {given}, which is no number.", weapon=name, given=excerpt(ap))
        )
    if _text(item, "type").lower() == "melee":
        return weapon | {"kind": "melee", "speed": 2}
    if not bands:
        remarks.append(msg("Guessed no limit to the range of the {weapon}.", weapon=name))
    return weapon | {"kind": "ranged", "range": [-(-metres // METRES) for metres in bands]}
