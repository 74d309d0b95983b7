"""Steel Compendium files: the tier clauses that run by themselves, by forced dice and a second reading."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from engine.base import limits
from engine.content import cautions, encounter, writer
from engine.content.importing import steel
from engine.content.importing.combining import combine
from engine.grid.cells import cell_name
from engine.model.abilities import Ability
from engine.table.table import Table
from engine.tools.simulation import play_out

STATS = {name[0]: name for name in ("might", "agility", "reason", "intuition", "presence")}
HERO = {"might": 2, "agility": 1, "reason": 0, "intuition": 3, "presence": -1}
LEVELS = {"weak": 1, "average": 2, "strong": 3}
CONDITIONS = ("bleeding", "dazed", "frightened", "grabbed", "prone", "restrained", "slowed", "taunted", "weakened")
POTENCY = r"\b([marip]) ?< ?(-?\d+|weak|average|strong)"
REGULAR = re.compile(
    rf"({POTENCY},? )?(\d+( \+ [marip])? (\w+ )?damage|(push|pull|slide) \d+"
    rf"|({'|'.join(CONDITIONS)})( \((save ends|eot)\))?)"
)
WANTED = {"regular": 0.95, "all": 0.85}
HERO_FILE = """
[[figure]]
name = "Ann"
side = "heroes"
at = "A1"
stats = { might = 3, stamina = 60, recoveries = 0 }
weapons = [{ name = "bow", range = 20, tiers = [30, 45, 60] }]
"""
START = 30
ARENA = f'''
rules = {{ preset = "heroic" }}
map = {{ grid = """{("." * 60 + chr(10)) * 3}""" }}
figure = [
  {{ name = "User", side = "foes", at = "A2", dice = "table" }},
  {{ name = "Dummy", side = "heroes", at = "{cell_name((START, 1))}", dice = "table", stats = {{ stamina = 500 }} }},
]
'''


def stated(clauses: list[str], scores: dict[str, int]) -> dict:
    """What the words say happens to a target with these scores, when every damage die shows 1."""
    said = {"damage": 0, "moved": 0, "conditions": set()}
    for clause in clauses:
        if (found := re.search(POTENCY, clause)) and scores[STATS[found[1]]] >= int(LEVELS.get(found[2], found[2])):
            clause = clause[: found.start()]
        clause = re.sub(POTENCY, "", clause)
        for terms in re.findall(r"((?:\w+ \+ )*\b(?:\d\w*|[marip](?: or [marip])?)) (?:[a-z]+ )?damage", clause):
            for term in terms.split(" + "):
                letters = [HERO[STATS[each]] for each in term.split(" or ") if each in STATS]
                said["damage"] += max(letters) if letters else int(term.partition("d")[0])
        for vertical, verb, far in re.findall(r"(vertical\w* )?(push|pull|slid)\w* (?:up to )?(\d+)", clause):
            if not (vertical and verb == "push"):
                said["moved"] += int(far) * (-1 if verb == "pull" else 1)
            if vertical and verb != "pull" and int(far) > 1:  # it comes down again, by V6
                said["damage"] += 2 * int(far)
                said["conditions"].add(("prone", ""))
        lasts = "save" if "(save ends)" in clause else "turn" if re.search(r"\(eot\)|next turn", clause) else ""
        for word in re.findall(r"[a-z]+", clause):
            if word in CONDITIONS or f"{word} (" in clause or f"is {word} until" in clause:
                said["conditions"].add(
                    (word, lasts if word not in ("prone", "grabbed") or f"{word} (" in clause else "")
                )
    return said


def played(arena, ability: Ability, tier: int, scores: dict[str, int], slide: int) -> dict:
    """Only its contest and its tiers are kept, so that nothing else it does is counted."""
    bare = Ability("It", range=60, roll=ability.roll, versus=ability.versus, save=ability.save, tiers=ability.tiers)
    user, dummy = arena.figures.values()
    figures = [replace(user, abilities=(bare,), stats=HERO), replace(dummy, stats=dummy.stats | scores)]
    table = Table(replace(arena, figures={each.id: each for each in figures}), 1)
    formula, own = (ability.save.roll, scores) if ability.save else (ability.roll, HERO)
    bonus = formula if isinstance(formula, int) else max(own[name] for name in own if name in formula)
    natural, contested = (2, min(18, 14 - bonus), 20)[tier], False
    table.send("User: use It on Dummy")
    while prompt := table.fight.prompt:
        if prompt.kind == "dice":
            faces = [1] * prompt.dice[0] if contested else [natural // 2, natural - natural // 2]
            table.send("dice " + " ".join(map(str, faces)))
            contested = True
        else:
            cell = cell_name((START + slide, 1))
            table.send(f"answer {cell if cell in prompt.choices else 'stay'}")
    after = table.fight.figures[dummy.id]
    conditions = {(each.label, each.lasts if each.lasts in ("save", "turn") else "") for each in after.conditions}
    return {"damage": 500 - after.values["stamina"], "moved": after.at[0] - START, "conditions": conditions}


def _features(path: Path) -> Iterator[tuple[dict, Ability | None]]:
    raw = json.loads(path.read_bytes())
    for block in raw.get("monsters", [raw]):
        piece = steel.read(block)
        made = piece.recruits[0].figure.abilities if piece.recruits else piece.book.abilities.values()
        for feature in block["features"]:
            yield feature, next((each for each in made if each.name == feature["name"]), None)


def _agrees(arena, ability: Ability, tier: int, clauses: list[str], exact: bool) -> bool:
    """Against a target just below each potency, and one that just meets it."""
    levels = {STATS[letter]: int(LEVELS.get(n, n)) for letter, n in re.findall(POTENCY, ";".join(clauses))}
    for below in (1, 0) if levels else (0,):
        scores = dict.fromkeys(HERO, 0) | {name: level - below for name, level in levels.items()}
        said = stated(clauses, scores)
        got = played(arena, ability, tier, scores, said["moved"] * ("slid" in ";".join(clauses)))
        got["conditions"] = {each for each in got["conditions"] if not each[0].endswith("next strike")}
        more = got["damage"] >= said["damage"] and got["conditions"] >= said["conditions"]
        if got != said and (exact or not more or said["moved"] not in (0, got["moved"])):
            return False
    return True


def count(paths: list[Path]) -> tuple[Counter, list[str]]:
    """With the tiers that play otherwise than they read. A tier that the GM has a part in may do more, but no less."""
    arena, counts, wrong = encounter.parse(ARENA, "arena"), Counter(), []
    for feature, ability in (each for path in paths for each in _features(path)):
        for effect, tier in ((effect, tier) for effect in feature["effects"] for tier in range(3)):
            text = " ".join(effect.get(f"tier{tier + 1}", "").replace("*", "").lower().split())
            clauses = [each.strip() for each in text.split(";") if each.strip()]
            rolled = clauses and ability and ability.tiers and f") {text}" not in ability.text.lower()
            run = [each for each in clauses if rolled and f'gm "{each}"' not in ability.tiers[tier].lower()]
            if run and not _agrees(arena, ability, tier, run, run == clauses):
                wrong.append(f"{feature['name']}: {text}")
                run = []
            for clause in clauses:
                for kind in ("all", "regular")[: 1 + bool(REGULAR.fullmatch(clause.rstrip(".")))]:
                    counts.update({kind: 1, f"{kind} run": clause in run})
    return counts, wrong


def _fights(path: Path, fights: bool) -> Iterator[tuple[str, str, bool]]:
    """Each block by itself, against one hero. A file of abilities gives them all to the hero."""
    raw = json.loads(path.read_bytes())
    with TemporaryDirectory() as folder:
        for block in raw.get("monsters", [raw]):
            (source := Path(folder, "block.json")).write_text(json.dumps(block))
            (hero := Path(folder, "hero.toml")).write_text(HERO_FILE)
            text = writer.dumps(combine([source, hero]).fight)
            if "free_strike" not in block:
                names = [each["name"] for each in block["features"]][: limits.LISTED]
                text += f"abilities = {writer.written(names)}\n" + HERO_FILE.replace("heroes", "foes").replace(
                    "A1", "E1"
                ).replace("Ann", "Bo")
            fight, name = encounter.parse(text, path.name), block.get("name", path.name)
            yield "blocks and lists that import and check", name, not cautions.likely_mistakes(fight)
            if fights:
                yield "fights that finish", name, play_out(fight, "1").winner != "undecided"


def measure(folder: Path, fights: bool = True) -> tuple[dict[str, tuple[int, int]], list[str]]:
    """How many of each kind are right, of how many; and what is wrong."""
    counts, wrong = count(paths := sorted((folder / "steel").glob("*.json")))
    scores = {f"{kind} tier clauses that run as stated": (counts[f"{kind} run"], counts[kind]) for kind in WANTED}
    wrong += [
        f"too few of {kind} clauses run" for kind in WANTED if counts[f"{kind} run"] < WANTED[kind] * counts[kind]
    ]
    for what, name, good in (each for path in paths for each in _fights(path, fights)):
        right, tried = scores.get(what, (0, 0))
        scores[what] = right + good, tried + 1
        wrong += [f"{name} is not among the {what}"] * (not good)
    return scores, wrong


if __name__ == "__main__":
    scores, faults = measure(Path(sys.argv[1]), "--no-fights" not in sys.argv)
    print(*faults, *(f"{what}: {good} of {tried}" for what, (good, tried) in scores.items()), sep="\n")
    sys.exit(bool(faults))
