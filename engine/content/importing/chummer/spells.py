"""Spells, each with its Force and its drain."""

import re
from xml.etree.ElementTree import Element

from engine.base import limits
from engine.base.messages import msg
from engine.content.importing.chummer.character import Character
from engine.content.importing.chummer.document import METRES, Table, described, name_of, plus, text_of, told

SIGHT = 100
"""Cells."""
_TRADITIONS = {
    "charisma": "Aboriginal|Aztec|Black Magic|Christian Theurgy|Norse|Path of the Wheel|Shamanic|Shinto|Voodoo",
    "intuition": "Buddhist|Druidic|Egyptian|Goddess Wicca|Insect|Poisoner|Psionic|Rastafarian|Witchcraft",
    "logic": "Chaos Magic|Gardnerian Wicca|Hermetic|Hindu|Islamic|Qabbalistic|Wuxing|Zoroastrian",
}
"""What resists drain along with Willpower."""
_ELEMENTS = {
    "fire": "fire|flam|napalm",
    "shock": "lightning|electr",
    "acid": "acid|toxic|corro",
    "cold": "frost|\\bice",
}
_FACTS = ("descriptors", "type", "range", "duration", "dv")


def element_in(words: str) -> str:
    return next((element for element, fit in _ELEMENTS.items() if re.search(fit, words, re.I)), "")


def add_spells(owner: Character) -> None:
    if spells := owner.root.findall("spells/spell"):
        resisted = plus(f"willpower + {_drain_attribute(owner)}", owner.bonus("DrainResistance"))
        for spell in spells:
            table, runs = _spell(owner, spell, resisted)
            stem, extra = name_of(spell).partition(" [")[0], text_of(spell, "extra")
            owner.add(owner.abilities, f"{stem} {extra}" if extra else name_of(spell), runs, **table)


def _drain_attribute(owner: Character) -> str:
    tradition = text_of(owner.root, "tradition")
    if known := [attribute for attribute, names in _TRADITIONS.items() if tradition in names.split("|")]:
        return known[0]
    guess = "charisma" if owner.attribute("CHA") > owner.attribute("LOG") else "logic"
    owner.remark(msg("Guessed willpower + {attribute} against drain, as the tradition is unknown.", attribute=guess))
    return guess


def _drain(amount: str, resisted: str, on: str = "") -> str:
    blow = f"{on}damage max(1, {amount}) - pool({resisted})"
    return f"if force <= magic: {blow} stun; if force > magic: {blow}"


def _spell(owner: Character, spell: Element, resisted: str) -> tuple[Table, bool]:
    """Its keys, and whether all of it runs."""
    category, reach, facts = text_of(spell, "category"), text_of(spell, "range"), described(spell, *_FACTS)
    skill = owner.skill("Spellcasting")
    special = skill is not None and bool(category) and text_of(skill, "spec") == category
    dice = "magic + spellcasting" if owner.rating(skill) else "magic"
    table: Table = {
        "text": facts.removeprefix(f"{name_of(spell)}, "),
        "cost": "complex",
        "dial": {"name": "force", "to": "2 * magic", "default": "magic"},
        "range": SIGHT if reach.startswith("LOS") else 1,
        "roll": plus(dice, 2 * special + owner.bonus("SpellCategory", category)),
        "versus": "none",
        "hit": told(facts),
    }
    drain = re.fullmatch(r"\(?(F/2|Damage Value)\)?([+-][0-9]{1,2})?", text_of(spell, "dv"))
    if drain and drain[1] == "F/2":
        table["after"] = _drain(plus("force / 2", int(drain[2] or 0)), resisted)
    if name_of(spell) == "Heal" and drain:
        table |= {"affects": "allies", "hit": "heal min(force, hits)"}
        if "after" not in table:  # the wounds that set the drain are those before the healing
            cost = _drain(plus("target.physical", int(drain[2] or 0)), resisted, "self ")
            table |= {"hit": f"{cost}; {table['hit']}", "miss": cost}
        return table, True
    if name_of(spell) == "Light":
        return table | {
            "area": {"shape": "burst", "size": 1},
            "hit": f"light max(1, force / {METRES})",
        }, "after" in table
    if category != "Combat" or "after" not in table:
        return table, False
    direct = "Indirect" not in text_of(spell, "descriptors")
    table["versus"] = ("willpower" if text_of(spell, "type") == "M" else "body") if direct else "defence"
    if "(A)" in reach:
        table["area"] = {"shape": "burst", "size": min(max(1, 2 * owner.attribute("MAG") // METRES), limits.AREA)}
    if re.search(r"\[|^(Slay|Slaughter|One Less|Wreck|Ram|Demolish|Melt|Shattershield)\b", name_of(spell)):
        return table, False  # it harms only one kind of target, which the board can't tell
    words = ["damage force + hits", "" if direct else element_in(name_of(spell))]
    words += ["stun" * (text_of(spell, "damage") == "S"), "" if direct else "resisted half impact"]
    within = f"if {METRES} * distance <= force: " if "area" in table else ""
    return table | {"hit": within + " ".join(filter(None, words))}, True
