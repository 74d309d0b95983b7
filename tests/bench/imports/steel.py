"""Steel Compendium files: the tier clauses that run by themselves, checked with forced dice against a second reading."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from engine.content import encounter
from engine.content.importing import steel
from engine.grid.cells import cell_name
from engine.model.abilities import Ability
from engine.table.table import Table

STATS = {name[0]: name for name in ("might", "agility", "reason", "intuition", "presence")}
HERO = {"might": 2, "agility": 1, "reason": 0, "intuition": 3, "presence": -1}
LEVELS = {"weak": 1, "average": 2, "strong": 3}
CONDITIONS = ("bleeding", "dazed", "frightened", "grabbed", "prone", "restrained", "slowed", "taunted", "weakened")
POTENCY = r"\b([marip]) ?< ?(-?\d+|weak|average|strong)"
REGULAR = re.compile(
    rf"({POTENCY},? )?(\d+( \+ [marip])? (\w+ )?damage|(push|pull|slide) \d+|({'|'.join(CONDITIONS)})( \((save ends|eot)\))?)"
)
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
        for verb, far in re.findall(r"(push|pull|slid)\w* (?:up to )?(\d+)", clause):
            said["moved"] += int(far) * (-1 if verb == "pull" else 1)
        lasts = "save" if "(save ends)" in clause else "turn" if re.search(r"\(eot\)|next turn", clause) else ""
        for word in re.findall(r"[a-z]+", clause):
            if word in CONDITIONS or f"is {word} (" in clause:
                said["conditions"].add((word, lasts if word not in ("prone", "grabbed") or f"{word} (" in clause else ""))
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
            faces = [1] * prompt.dice if contested else [natural // 2, natural - natural // 2]
            table.send("dice " + " ".join(map(str, faces)))
            contested = True
        else:
            table.send(f"answer {cell_name((START + slide, 1)) if slide else prompt.choices[0]}")
    after = table.fight.figures[dummy.id]
    conditions = {(each.label, each.until if each.until in ("save", "turn") else "") for each in after.conditions}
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


def measure(folder: Path) -> bool:
    counts, wrong = count(sorted((folder / "steel").glob("*.json")))
    shares = {kind: counts[f"{kind} run"] / max(1, counts[kind]) for kind in ("regular", "all")}
    for kind, share in shares.items():
        print(f"Draw Steel, {kind} tier clauses: {counts[f'{kind} run']} of {counts[kind]} run as stated, {share:.1%}")
    print(f"Draw Steel, tiers that play otherwise than they read: {len(wrong)}", *wrong, sep="\n  ")
    return shares["regular"] >= 0.95 and shares["all"] >= 0.85 and not wrong
