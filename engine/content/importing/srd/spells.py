"""A caster's spells. One whose dice grow with the slot is also an ability for each higher slot."""

import re
from collections.abc import Mapping

from engine.content.importing.srd.kit import Kit, limited, saving
from engine.content.importing.srd.prose import (
    DAMAGE,
    FEET,
    Clause,
    Reading,
    Table,
    cells,
    extent,
    gm,
    reach_of,
    save_roll,
    sentences,
)
from engine.content.importing.srd.source import Action, Casting, KnownSpell, Spell

Spells = Mapping[str, Spell]
"""By case-folded name."""
_DEALT = re.compile(rf"^On a hit, (?:the target|it) takes {DAMAGE.pattern}(?:\.$|,? and (?=it|the ))")
"""Damage that the board deals, perhaps with more dice than this says."""
_FRIENDLY = {"affects": "allies"}
_OWN: dict[str, Table] = {
    "bless": _FRIENDLY | {"targets": 3, "hit": "condition blessed rounds 10"},
    "blur": {"hit": "condition blurred rounds 10"},
    "greater invisibility": _FRIENDLY | {"hit": "condition invisible rounds 10"},
    "shield of faith": _FRIENDLY | {"hit": "condition warded rounds 100"},
    "shield": {"cost": "reaction", "when": "attacked", "hit": "condition shielded rounds 1"},
    "misty step": {"hit": "step 6"},
    "fog cloud": {"area": {"size": 4}, "hit": "zone smoke"},
    "darkness": {"area": {"size": 3}, "hit": "zone smoke"},
    "light": _FRIENDLY | {"hit": "light 4"},
    "continual flame": _FRIENDLY | {"hit": "light 4"},
    "dancing lights": {"area": {"size": 1}, "hit": "light 1"},
    "daylight": {"area": {"size": 12}, "hit": "light 12"},
    "power word kill": {"hit": "if target.health <= 100: damage target.health"},
}
"""Spells whose effect is in no field of the list."""


def add_casting(kit: Kit, action: Action, casting: Casting, spells: Spells) -> None:
    kit.trait(action.name, action.desc, {})
    kit.resources |= {f"slots_{level}": count for level, count in casting.slots.items() if count}
    for known in casting.spells:
        keys = limited(known.usage or action.usage)
        if known.level and not known.usage and (slots := [n for n, has in casting.slots.items() if has]):
            keys = {"spend": {f"slots_{min((n for n in slots if n >= known.level), default=max(slots))}": 1}}
        if not (spell := spells.get(known.name.casefold())):
            kit.by_hand(known.name, "", keys)
            continue
        text = " ".join([*spell.desc, *spell.higher_level, known.notes])
        keys |= _cost(spell) | _glow(spell)
        if effect := _effect(kit, spell, known, casting):
            kit.ability(known.name, text, keys | {"range": _range(spell)} | effect)
            if known.level and "spend" in keys:
                _add_higher(kit, spell, known, casting, effect)
        else:
            kit.by_hand(known.name, text, keys)


def _add_higher(kit: Kit, spell: Spell, known: KnownSpell, casting: Casting, last: Table) -> None:
    for level in sorted(each for each, count in casting.slots.items() if count and each > known.level):
        if (effect := _effect(kit, spell, KnownSpell(known.name, level), casting)) != last:
            keys = {"name": kit.free_name(f"{known.name} {level}"), "spend": {f"slots_{level}": 1}} | _glow(spell)
            kit.abilities.append(keys | _cost(spell) | {"range": _range(spell)} | (last := effect))


def _cost(spell: Spell) -> Table:
    time = spell.casting_time
    if time == "1 action":
        return {}
    return {"cost": "simple" if "bonus" in time else "free" if "reaction" in time else "complex"}


def _glow(spell: Spell) -> Table:
    """The light of what the caster then holds or wears."""
    feet = spell.range.startswith("Self") and re.search(rf"bright light in an? {FEET}", " ".join(spell.desc))
    return {"after": f"light {extent(feet[1])}"} if feet else {}


def _range(spell: Spell) -> int:
    feet = re.match(FEET, spell.range) or (spell.attack_type and re.search(rf"within {FEET}", " ".join(spell.desc)))
    if feet:
        return cells(feet[1])
    return 0 if spell.range.startswith("Self") and not spell.attack_type else 1 if "mile" not in spell.range else 999


def _at(table: dict[int, str], level: int, modifier: int) -> str:
    chosen = max((each for each in table if each <= level), default=min(table))
    return table[chosen].replace(" ", "").replace("+MOD", f"{modifier:+}")


def _blows(spell: Spell, level: int, casting: Casting, modifier: int) -> list[str]:
    found = []
    for part in spell.damage if isinstance(spell.damage, list) else [spell.damage]:
        if part.damage_type and (table := part.damage_at_slot_level or part.damage_at_character_level):
            amount = _at(table, level if part.damage_at_slot_level else casting.level, modifier)
            dice, kinds = re.split(r"\+(?=\d+d)", amount), [each[3] for each in DAMAGE.finditer(" ".join(spell.desc))]
            kinds = kinds if 1 < len(dice) <= len(kinds) else [part.damage_type.name.lower()] * len(dice)
            found += [f"damage {each} {kind}" for each, kind in zip(dice, kinds, strict=False)]
    return found


def _area(spell: Spell, text: str) -> Table:
    area = spell.area_of_effect
    if not (area and re.search(r"(?:[Ee]ach|[Aa]ny|All) (?:creature|humanoid|object)|creature in the area", text)):
        return {}
    if area.type in ("cone", "line"):
        return {"area": reach_of(text).get("area") or {"shape": area.type, "size": extent(area.size)}}
    if area.type == "cube":
        return {"range": _range(spell) or cells(area.size), "area": {"shape": "cube", "size": extent(area.size)}}
    radius = re.search(rf"{FEET}[- ]radius", text)
    return {
        "area": {"shape": "burst" if _range(spell) else "around", "size": extent(radius[1] if radius else area.size)}
    }


def _effect(kit: Kit, spell: Spell, known: KnownSpell, casting: Casting) -> Table:
    """Nothing, if it is all the GM's."""
    text, modifier = " ".join(spell.desc), kit.monster.modifier(casting.ability.name)
    if own := _OWN.get(spell.name.casefold()):
        return own
    if not re.match("1 (bonus )?action", spell.casting_time) or re.search(r"create a (vertical )?wall", text):
        return {}
    if spell.heal_at_slot_level:
        many = {"targets": 6} if "up to six" in text else {}
        return _FRIENDLY | many | {"hit": f"heal {_at(spell.heal_at_slot_level, known.level, modifier)}"}
    blows = _blows(spell, known.level, casting, modifier)
    proficiency = max(2, (int(kit.monster.challenge_rating) + 7) // 4)
    needs = casting.dc or 8 + proficiency + modifier
    if blows and (spell.attack_type or (not spell.dc and "hits a creature of your choice" in text)):
        said = [each for each in sentences(text)[1:] if not re.match("Make a|Th\\w+ spell's damage incr", each)]
        rest = " ".join(filter(None, (_DEALT.sub("", each) for each in said)))
        roll = {"roll": casting.modifier or needs - 8} if spell.attack_type else {}
        half = {"miss": "half"} if re.search("On a miss.*half", text) else {}
        return roll | half | {"hit": "; ".join(blows + [gm(rest)] * bool(rest))}
    if not spell.dc or spell.attack_type or not (_range(spell) or _area(spell, text)):
        return {}
    minutes = re.search(r"(\d{1,2}) minute", spell.duration)
    reading = Reading(spell.name, text, needs, f" rounds {10 * int(minutes[1])}" if minutes else "").read(hit=False)
    others = [each for each in reading.clauses if not each.effect.startswith("damage")]
    reading.clauses = [*(Clause(each, (), True) for each in blows * (spell.dc.dc_success != "other")), *others]
    reading.roll = save_roll(spell.dc.dc_type.name)
    reading.left = [each for each in reading.left if not re.match(r"Th\w+ spell's damage incr", each)]
    if not reading.clauses:
        return {}
    kit.conditions += reading.traits
    return _area(spell, text) | saving(reading) | ({"miss": "half"} if spell.dc.dc_success == "half" else {})
