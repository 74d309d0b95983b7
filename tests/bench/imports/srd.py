"""The SRD's attacks and saves, played with forced dice against what the source states.

The reading here shares nothing with the importer's. Numbers come from the fields `attack_bonus`, `damage` and `dc`,
and from a plain scan of the words. Each roll is tried on its number and one below.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.base.refusal import Refusal
from engine.content import cautions, encounter, writer
from engine.content.importing.pieces import ImportOptions, Piece
from engine.content.importing.recognising import read_piece
from engine.model import books
from engine.model.figure import Figure
from engine.model.state import Fight
from engine.referee.resolving import stage
from engine.rules import harm
from engine.table.table import Table
from engine.tools.simulation import play_out

HEALTH = 999
CONDITIONS = {"blinded", "charmed", "frightened", "grappled", "paralyzed", "petrified", "poisoned", "prone"}
CONDITIONS |= {"restrained", "stunned", "unconscious", "incapacitated"}
FOLLOWING = ("On a fail", "Until this", "Until the grapple", "The target is", "If the target is", "If it is")
ROWS = "\n".join(["." * 20] * 6)
ARENA = f'''
[rules]
preset = "d20"
[map]
grid = """
{ROWS}
"""
[[figure]]
name = "Dummy"
side = "heroes"
at = "E1"
stats = {{ health = {HEALTH}, initiative = 1 }}
weapons = [{{ name = "maul", roll = "1d20+12", damage = "10d10+30", range = 30 }}]
'''


class Stated(NamedTuple):
    dice: list[str]
    """On a hit and a failed save."""
    spared: list[str]
    """Those of them that a save avoids or halves."""
    half: bool
    moved: int
    conditions: set[str]
    save: tuple[str, int] | None


def stated(action: dict[str, Any]) -> Stated:
    attack = "Hit:" in action["desc"]
    lines = re.split(r"(?<!ft)\. |\n", action["desc"].split("Hit:")[-1].strip())
    saving = next((n for n, line in enumerate(lines) if re.search(r"DC \d+ [\w ]*saving throw", line)), None)
    saving = None if attack and saving and saving > 1 else saving
    first = 0 if attack else saving or 0
    now = [lines[first], *(line for n, line in enumerate(lines[first + 1 :], first + 1) if n == saving)]
    now += [line for line in lines[first + 1 : first + 4] if line.startswith(FOLLOWING) and line not in now]
    now = [
        line.split("and if")[0]
        for line in now
        if not re.match(r"If [^,]*(grappled by|has advantage)", line) and "on the target" not in line
    ]
    if any("repeat the saving throw at the end of its next" in line for line in lines):
        now = [line.replace("petrified", "") for line in now]
    words = ". ".join(now)
    words = words if attack else words[words.find("DC ") :]
    at_once = ". ".join(line for line in words.split(". ") if " of each of " not in line)
    at_once = re.sub(r"damage(,| in melee)? (or )?\d+ \(.*?(?=plus|\.|$)", "damage ", at_once)
    amounts = re.findall(r"(?:\(([\dd +-]+)\)|(\d+)) \w+ (?:or \w+ )?damage", at_once)
    dice = [(rolled or flat).replace(" ", "") for rolled, flat in amounts]
    listed = [each["damage_dice"].replace(" ", "") for each in action.get("damage", []) if "damage_dice" in each]
    dice = listed if len(listed) == len(dice) else dice
    before = len(re.findall(r"\d\)? \w+ damage", at_once.partition("saving throw")[0]))
    save = None
    if saving is not None and (said := re.search(r"DC (\d+) (\w{3})", lines[saving])):
        field = action.get("dc")
        save = (field["dc_type"]["index"], field["dc_value"]) if field else (said[2].lower(), int(said[1]))
    move = re.search(r"(pushed|flung|pulled)\D+(\d+)", words)
    moved = int(move[2]) // 5 * (-1 if move[1] == "pulled" else 1) if move else 0
    said_of = set(re.findall(r"[a-z]+", re.sub(r"While poisoned|creatures? grappled|\w+ grappled creature", "", words)))
    half = "half as much" in action["desc"] or "takes half" in action["desc"]
    return Stated(dice, dice[before:] if save else [], half, moved, said_of & CONDITIONS, save)


def highest(dice: str) -> tuple[list[int], int]:
    """The best faces, and their total."""
    found = re.fullmatch(r"(?:(\d+)d(\d+))?([+-]?\d+)?", dice)
    assert found, dice
    faces = [int(found[2])] * int(found[1]) if found[1] else []
    return faces, sum(faces) + int(found[3] or 0)


def named(fight: Fight, name: str) -> Figure:
    return next(each for each in fight.figures.values() if each.name == name)


def staged(piece: Piece) -> Fight:
    """The monster beside a dummy, as read back from a file."""
    play, figure = stage(encounter.parse(ARENA, "arena.toml")), piece.recruits[0].figure
    play.put(harm.equipped(play, replace(figure, at=(4 - figure.size, 0)).called("Monster", "Monster")))
    play.update(book=books.with_traits_of(piece.book, [figure]))
    return encounter.parse(writer.dumps(play.fight), "arena.toml")


def played(fight: Fight, name: str, action: dict[str, Any], lands: bool, fails: bool) -> tuple[int, int, set[str]]:
    """The damage, the cells moved and the conditions."""
    want, monster, dummy = stated(action), *(named(fight, who) for who in ("Monster", "Dummy"))
    skills = {f"{score}_save": 99 for score in ("str", "dex", "con", "int", "wis", "cha")}
    skills |= {f"{want.save[0]}_save": want.save[1] - 11} if want.save else {}
    stats = dummy.stats | {"defence": action.get("attack_bonus", 0) + 12}
    dummy = replace(dummy, skills=skills, stats=stats, at=(4 - min(0, want.moved), 0))
    monster = replace(monster, traits=())
    table = Table(replace(fight, figures={monster.id: monster, dummy.id: dummy}), 1)
    held = re.search(r"(grappled|charmed) by|one (frightened)", action["desc"].split("Hit:")[0].split("DC")[0])
    had = {held[1] or held[2]} if held else set()
    faces = [12 if lands else 11] * ("Hit:" in action["desc"]) + [
        face for each in want.dice for face in highest(each)[0]
    ]
    lines = [*(f"condition Dummy {label}" for label in had), f"Dummy: dice {10 if fails else 11}"]
    area = next((each.area for each in monster.abilities if each.name == name), None)
    if had & {"grappled"} and "Hit:" in action["desc"]:
        lines, had = lines[1:], set()
    lines += [f"Monster: dice {' '.join(map(str, faces))}"] * bool(faces)
    aim = "" if area and area.shape == "around" else " on Dummy"
    if any(each.name == name for each in monster.weapons):
        lines += ["stat Monster initiative 9", "start"]
    for line in lines:
        table.send(line)
    start = table.fight.figures[dummy.id].at[0]
    table.send(f'Monster: use "{name}"{aim}' + " anyway" * (want.moved < 0))
    after = table.fight.figures[dummy.id]
    labels = {each.label for each in after.conditions} & CONDITIONS
    return HEALTH - after.values["health"], after.at[0] - start, labels - had


def faults(fight: Fight, name: str, action: dict[str, Any]) -> Iterator[str]:
    want = stated(action)
    total = sum(highest(each)[1] for each in want.dice)
    total = HEALTH if "or drop to 0" in action["desc"] else total
    grazed = total // 2 if action.get("miss") else 0
    try:
        if (got := played(fight, name, action, True, True)) != (total, want.moved, want.conditions):
            yield f"gives {got}, not {total, want.moved, want.conditions}"
        if "Hit:" in action["desc"] and (got := played(fight, name, action, False, True)) != (grazed, 0, set()):
            yield f"gives {got} on a miss"
        if want.save:
            kept = sum(highest(each)[1] for each in want.dice[: len(want.dice) - len(want.spared)])
            kept += sum(highest(each)[1] // 2 for each in want.spared) * want.half
            if (got := played(fight, name, action, True, False)) != (kept, 0, set()):
                yield f"gives {got} on a save, not {kept}"
    except Refusal as refusal:
        yield str(refusal)


def attacks_and_saves(monster: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for action in monster.get("actions", []) + monster.get("legendary_actions", []):
        if options := action.get("attacks") or action.get("options", {}).get("from", {}).get("options"):
            for option in options:
                yield option["name"], option | {"desc": action["desc"].split(option["name"] + ".")[1].split("\n")[0]}
        elif re.match(r"The \w+ makes one bite attack", action["desc"]):
            continue
        elif "Hit:" in action["desc"] or re.search(r"DC \d+ [\w ]*saving throw", action["desc"]):
            yield action["name"].partition(" (Costs")[0], action


def cast(casting: dict[str, Any], spells: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each spell with dice of damage and an attack or a save, put in the words of an action."""
    for known in casting.get("spells", []):
        spell = spells[known["name"]]
        words = " ".join(spell["desc"])
        dice = re.findall(r"(\d+d\d+(?: \+ \d+)?) \w+ damage", next(iter(re.findall(r"[^.]*\dd\d[^.]*", words)), ""))
        if not dice or "damage" not in spell or not {"attack_type", "dc"} & spell.keys():
            continue
        if not spell["level"]:
            times = 1 + sum(casting.get("level", 1) >= level for level in (5, 11, 17))
            dice = [f"{times}{each[1:]}" for each in dice]
        dice = dice[:1] if "end of its next turn" in words else dice
        blows = " plus ".join(f"1 ({each}) some damage" for each in dice)
        if "attack_type" in spell:
            yield (
                spell["name"],
                {"desc": f"Hit: {blows}.", "attack_bonus": casting.get("modifier"), "miss": "On a miss" in words},
            )
        else:
            rest = ", or half as much" * ("half as much" in words) + ", pushed 10" * ("pushed 10 feet" in words)
            yield (
                spell["name"],
                {"desc": f"DC {casting['dc']} {spell['dc']['dc_type']['name']} saving throw, {blows}{rest}."},
            )


def measure(folder: Path, fights: bool = True) -> tuple[dict[str, tuple[int, int]], list[str]]:
    """How many of each kind are right, of how many; and what is wrong."""
    right, tried, wrong = Counter[str](), Counter[str](), list[str]()

    def count(what: str, good: bool, fault: str = "") -> None:
        tried[what] += 1
        right[what] += good
        wrong.extend([fault] * bool(fault and not good))

    path = folder / "srd" / "monsters.json"
    if not path.exists():
        return {}, []
    spells = {each["name"]: each for each in json.loads((folder / "srd" / "spells.json").read_text())}
    entries = read_piece(path, ImportOptions(others=[folder / "srd" / "spells.json"])).entries
    for monster, entry in zip(json.loads(path.read_text()), entries, strict=True):
        fight = staged(entry.build())
        figure, slips = named(fight, "Monster"), [str(each) for each in cautions.likely_mistakes(fight)]
        count("monsters that import and check", not slips, f"{entry.name}: {slips}")
        if fights:
            count("fights that finish", play_out(fight, "1").winner != "undecided", f"{entry.name}: no end")
        for name, action in attacks_and_saves(monster):
            ours = next(each for each in (*figure.weapons, *figure.abilities) if each.name == name)
            runs = bool(getattr(ours, "damage", 0)) or not ours.hit.startswith("gm ")
            count("attacks and saves that run by themselves", runs)
            count("attacks and saves with no note for the GM", 'gm "' not in ours.hit)
            if shape := re.search(r"(\d+)-foot (cone|line)", action["desc"]):
                same = bool(ours.area) and (ours.area.shape, 5 * ours.area.size) == (shape[2], int(shape[1]))
                count("cones and lines of the stated length", same, f"{entry.name}, {name}: {ours.area}")
            if usage := action.get("usage"):
                limit = (usage["min_value"], None) if "min_value" in usage else (None, usage.get("times", 1))
                count("recharges and uses as stated", (ours.recharge, ours.uses) == limit, f"{entry.name}, {name}")
            if runs:
                found = list(faults(fight, name, action))
                count("of those that run, as stated under forced dice", not found, f"{entry.name}, {name}: {found}")
        for trait in monster.get("special_abilities", []):
            for name, action in cast(trait.get("spellcasting", {}), spells):
                ours = next(each for each in figure.abilities if each.name == name)
                count("casters' harmful spells that run by themselves", runs := not ours.hit.startswith("gm "))
                if runs:
                    found = list(faults(fight, name, action))
                    count("of those spells, as stated under forced dice", not found, f"{entry.name}, {name}: {found}")
            if re.search(r"DC \d+ \w+ saving throw", trait["desc"]):
                own = next(each for each in (*figure.traits, *figure.abilities) if each.name == trait["name"])
                runs = "fail" in getattr(own, "do", "").partition("gm ")[0] or bool(getattr(own, "save", None))
                charges = [each for each in figure.weapons if re.search(r"walked >= \d+ and fail", each.hit)]
                runs |= bool(charges) and "straight toward" in trait["desc"]
                count("special traits with a save that run by themselves", runs)
    return {what: (right[what], number) for what, number in tried.items()}, wrong


if __name__ == "__main__":
    scores, found = measure(Path(sys.argv[1]), "--no-fights" not in sys.argv)
    print(*found, *(f"{what}: {good} of {number}" for what, (good, number) in scores.items()), sep="\n")
    sys.exit(bool(found))
