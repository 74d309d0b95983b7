"""One monster as a figure, with the report on it."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, msg
from engine.base.refusal import Refusal, hint
from engine.base.text import clean, excerpt, some
from engine.content.abilities import read_trait
from engine.content.book import IncludePath, Reader
from engine.content.figures import read_figure
from engine.content.importing.pieces import Piece, Recruit
from engine.content.importing.srd import attacks, features, spells
from engine.content.importing.srd.kit import Kit
from engine.content.importing.srd.prose import FEET, SIZES, TYPES, Table, extent
from engine.content.importing.srd.source import SCORES, Monster
from engine.model import books
from engine.model.state import Book

KIND = msg("monsters of the 5th edition SRD")
PRESET = "d20"
_IN_THE_DARK = {"darkvision", "blindsight", "truesight"}
_SAVES = msg(
    "Saves roll the skills str_save, dex_save, con_save, int_save, wis_save and cha_save. Give them to the heroes too."
)
_NO_SPELLS = msg("Spells that no spell list defines are the GM's. Import the SRD's list in the same command.")


@cache
def _conditions() -> Book:
    return Reader(IncludePath()).included([PRESET], IncludePath()).book


def build(monster: Monster, known: spells.Spells) -> Piece:
    if monster.size.lower() not in SIZES:
        raise Refusal("there is no size {size}. {hint}", size=excerpt(monster.size), hint=hint(monster.size, SIZES))
    kit = _kit(monster, known)
    speeds = {way: int(feet[1]) // 5 for way, said in monster.speed.items() if (feet := re.match(FEET, str(said)))}
    walk = min(speeds.get("walk") or max(speeds.values(), default=0), limits.NUMBER // 2)
    flight = {"flight": speeds["fly"] - walk} if speeds.get("fly", 0) > walk else {}
    armour = monster.armor_class
    stats = {"health": monster.hit_points, "defence": armour if isinstance(armour, int) else armour[0].value}
    skills = _skills(monster) | flight
    stats |= {"perception": max(0, skills.pop("perception"))} if "perception" in skills else {}
    stats |= _glow(monster)
    table = {
        "name": clean(monster.name)[: limits.NAME],
        "side": "foes",
        "at": "A1",
        "size": SIZES[monster.size.lower()],
        "stats": stats | {"dexterity": monster.modifier("dex"), "walk": walk, "run": 2 * walk},
        "skills": skills,
        "flies": speeds.get("fly", 0) > 0,
        "climbs": speeds.get("climb", 0) > 0 or any(each.name == "Spider Climb" for each in monster.special_abilities),
        "vision": "dark" if monster.senses.keys() & _IN_THE_DARK else "normal",
        **_susceptibilities(kit),
        "resources": kit.resources,
        "weapons": kit.weapons,
        "abilities": kit.abilities + ["Take wing"] * bool(flight),
        "traits": kit.traits,
    }
    if not (kit.weapons or kit.abilities):
        table["abilities"] = ["Dodge"]
    book = _conditions()
    book = replace(book, traits=books.overlaid(book.traits, [read_trait(each, 1) for each in kit.conditions]))
    figure = read_figure(table, book=book)
    casts = (spell for each in monster.special_abilities if each.spellcasting for spell in each.spellcasting.spells)
    remarks = [_SAVES, *[_NO_SPELLS] * any(spell.name.casefold() not in known for spell in casts), *_report(kit)]
    return Piece(KIND, remarks, recruits=[Recruit(figure, placed=False)], book=book, preset=PRESET)


def _kit(monster: Monster, known: spells.Spells) -> Kit:
    kit = Kit(monster)
    kit.trait((monster.type.split() or ["creature"])[0].lower(), "", {})
    kit.trait(f"About {monster.name}", _about(monster), {})
    several = [each for each in monster.actions if each.actions or each.action_options]
    for action in filter(attacks.is_attack, monster.actions):
        attacks.add_attack(kit, action)
    for action in monster.actions:
        if action not in several and not attacks.is_attack(action):
            features.add_action(kit, action)
    singles = len(kit.abilities)
    for action in several:
        attacks.add_multiattack(kit, action)
    kit.abilities = kit.abilities[singles:] + kit.abilities[:singles]
    for action in monster.legendary_actions:
        features.add_legendary(kit, action)
    for action in monster.reactions:
        kit.by_hand(action.name, action.desc, {"cost": "reaction", "when": "attacked"})
    for action in monster.special_abilities:
        if action.spellcasting:
            spells.add_casting(kit, action, action.spellcasting, known)
        else:
            features.add_special(kit, action)
    attacks.add_long_range(kit)
    return kit


def _glow(monster: Monster) -> dict[str, int]:
    """The light that it always sheds."""
    found = (
        re.match(rf"The [\w' -]+ sheds bright light in an? {FEET}", each.desc) for each in monster.special_abilities
    )
    return next(({"light": extent(each[1])} for each in found if each), {})


def _about(monster: Monster) -> str:
    """What the board has no number for."""
    facts = [f"{key.replace('_', ' ')} {said}" for key, said in (monster.speed | monster.senses).items()]
    for armour in monster.armor_class[1:] if isinstance(monster.armor_class, list) else ():
        cause = armour.spell or armour.condition
        facts.append(f"AC {armour.value} ({cause.name if cause else armour.type})")
    return ", ".join([f"{monster.size} {monster.type}", *facts]).replace(" True", "")


def _skills(monster: Monster) -> Table:
    shorts = [each[:3] for each in SCORES]
    found = {f"{short}{use}": monster.modifier(short) for use in ("", "_save") for short in shorts}
    for each in monster.proficiencies:
        kind, _, name = each.proficiency.name.lower().rpartition(": ")
        found[f"{name}_save" if kind == "saving throw" else name.replace(" ", "_")] = each.value
    return found


def _susceptibilities(kit: Kit) -> Table:
    """Weapons count as mundane, so what holds only against those holds always."""
    monster = kit.monster
    found: Table = {"weak": {}, "immune": {}}
    for key, share, title, listed in (
        ("weak", "double", "Vulnerable", monster.damage_vulnerabilities),
        ("immune", "half", "Resistant", monster.damage_resistances),
        ("immune", "all", "Immune", monster.damage_immunities),
    ):
        doubtful = [each for each in listed if not re.fullmatch(TYPES, each.lower())]
        runs = [each for each in listed if each not in doubtful or ("nonmagical" in each and "(" not in each)]
        found[key] |= dict.fromkeys(re.findall(TYPES, " ".join(runs).lower()), share)
        if doubtful:
            kit.trait(title, "; ".join(doubtful), {})
            kit.count(f"{title}: {'; '.join(doubtful)}", any(each in runs for each in doubtful), True)
    labels = (each if isinstance(each, str) else each.name for each in monster.condition_immunities)
    found["immune"] |= {label.lower(): "all" for label in labels}
    return found


def _report(kit: Kit) -> Iterator[Message]:
    for names, line in (
        (kit.whole, msg("{who} runs by itself: {names}.")),
        (kit.partly, msg("{who} runs with a note for the GM: {names}.")),
        (kit.manual, msg("{who} leaves to the GM: {names}.")),
    ):
        if names:
            yield line.filled(who=clean(kit.monster.name), names=some(list(dict.fromkeys(names)), 12))
