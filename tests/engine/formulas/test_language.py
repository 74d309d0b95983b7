"""F1, F6 and the grammar of effects."""

import itertools
import random

import icepool
import pytest

from engine import Refusal
from engine.base import limits
from engine.dice import chances
from engine.formulas import distribution, evaluate, holds, names, parse_effects, parse_formula, parse_test, rolls, walk
from engine.formulas import effects as verbs
from engine.formulas.trees import Dice, Fails, Is, Name, Operation
from engine.narration import clauses
from tests.support.soak import SEED, no_hang, sized


class Fixed:
    """Each die shows 2, a third of a pool hits, and a save fails if it needs over 10."""

    def __init__(self):
        self.saves = []

    def name(self, name, of_target):
        return {"might": 5 if of_target else 3, "сила": 4, "बल": 6, "melee": 2, "d6x": 7}.get(name, 0)

    def dice(self, dice):
        return dice.term.value([2] * dice.term.number)

    def pool(self, count):
        assert 1 <= count <= limits.NUMBER
        return count // 3

    def has(self, label, of_target):
        return label == ("off balance" if of_target else "prone")

    def attack(self, kind):
        return kind == "melee"

    def fails(self, roll, needs, once):
        self.saves.append(roll)
        return needs > 10


@pytest.mark.parametrize(
    ("text", "result"),
    [
        *[(7, 7), ("2 + 3 * 4", 14), ("(2 + 3) * 4", 20), ("10 - 3 - 2", 5), ("7 / 2", 3), ("-7 / 2", -4)],
        *[("-might / 2", -2), ("2 * -might", -6), ("3 × 2 − 1", 5), ("Might + TARGET.might", 8), ("lacking", 0)],
        *[("Сила + बल", 10), ("d6x", 7), ("min(might, 2) + max(1, 2, 9)", 11), ("pool(might * 3)", 3)],
        *[("pool(-2)", 0), ("3d6 + d8", 8), ("4d6kh3", 6), ("2к6!", 4), ("d%", 2), ("5 / lacking", 0)],
        *[("999 * 999 / 999", 999), ("999 * 999 * 999 * 999", 999), ("0 - 999 * 2", -999), ("500 * 4 - 999 - 999", 2)],
    ],
)
def test_F1_a_formula_comes_to(text, result):
    assert evaluate(parse_formula(text), Fixed()) == result


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        *[("might = 3", True), ("might != 3", False), ("might<=3", True), ("target.might > might", True)],
        *[("1d6>=2", True), ("1d6!=2", False), ("(might + 1) / 2 = 2", True), ("((might) > 3)", False)],
        *[("melee or ranged and 1 = 2", True), ("(melee or ranged) and 1 = 2", False), ("not ranged and melee", True)],
        *[("is prone", True), ("target is prone", False), ("target is off balance and is prone", True)],
        *[('(target is "off balance")', True), ("is not prone", False), ("melee > 2", False)],
        *[("fails(might, 8 + might)", True), ("not fails(might, 10)", True)],
    ],
)
def test_a_test_holds(text, answer):
    assert holds(parse_test(text), Fixed()) is answer


def test_a_save_is_made_only_if_it_matters():
    scope = Fixed()
    assert holds(parse_test("ranged and fails(body, 11) or fails(might, 11) or fails(wits, 11)"), scope)
    assert scope.saves == [Name("might")]


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("damage force + hits stun", verbs.Damage(Operation("+", Name("force"), Name("hits")), track="stun")),
        ("Damage 2 Fire", verbs.Damage(2, "fire")),
        ("damage stun stun", verbs.Damage(Name("stun"), track="stun")),
        ("damage 2 огонь psyche resisted", verbs.Damage(2, "огонь", "psyche", True)),
        ("damage 9 - far resisted ap 1", verbs.Damage(Operation("-", 9, Name("far")), resisted=True, ap=1)),
        ("heal 3 stun", verbs.Heal(3, "stun")),
        ("self shield 5", verbs.Shield(5, who="self")),
        ("soften blow", verbs.Soften(Name("blow"))),
        ("condition bleeding save", verbs.Condition("bleeding", lasts="save")),
        ("condition off-balance turn", verbs.Condition("off-balance", lasts="turn")),
        ("condition on fire rounds hits", verbs.Condition("on fire", Name("hits"))),
        ('condition "last turn"', verbs.Condition("last turn")),
        ("cure dragon's curse", verbs.Cure("dragon's curse")),
        ("if is prone: target push 1", verbs.Push(1, test=Is("prone"), who="target")),
        ("if fails(body, 2):pull 1;", verbs.Pull(1, test=Fails(Name("body"), 2))),
        ("slide 2", verbs.Slide(2)),
        ("step 2", verbs.Step(2)),
        ("gain tokens 2", verbs.Gain("tokens", 2)),
        ("lose mana force", verbs.Lose("mana", Name("force"))),
        ("strike great axe", verbs.Strike("great axe")),
        ("summon «Dire Wolf»", verbs.Summon("Dire Wolf")),
        ("zone burning rounds 2", verbs.Zone("burning", 2)),
        ('gm "Say ""no""; then: run"', verbs.Gm('Say "no"; then: run')),
        ("gm 'it's dark; very'", verbs.Gm("it's dark; very")),
    ],
)
def test_an_effect_reads_as(text, effect):
    assert parse_effects(text) == (effect,)


def test_effects_keep_their_order_names_and_dice():
    effects = parse_effects("damage 1d6 + a; if target.b > a: heal 1d6; push c")
    assert [each.verb for each in effects] == ["damage", "heal", "push"]
    assert names(effects) == ("a", "b", "c")
    assert len({node for node in walk(effects) if isinstance(node, Dice)}) == 2
    assert [*map(rolls, effects)] == [True, True, False]
    assert parse_effects(" ") == ()


@pytest.mark.parametrize(
    ("parse", "text", "said"),
    [
        (
            parse_effects,
            "push 1; damge 2",
            "At character 9, 'damge 2': There is no effect 'damge'. Did you mean damage",
        ),
        (parse_effects, "damage 2 fire resistd", "Did you mean resisted?"),
        (parse_effects, "damage", "At the end of 'damage': Put a number, a name or dice here."),
        (parse_effects, "damage 2 ap 1", "Put `resisted` before `ap`"),
        (parse_effects, "damage 2 push 1", "Put `;` between effects"),
        (parse_effects, "condition dazed round 2", "Write `rounds N`"),
        (parse_effects, "if melee damage 1", "Put `:` after the test"),
        (parse_effects, "gain 2 mana", "Name a resource"),
        (parse_effects, 'gm "oh', "never closed"),
        (parse_effects, "push 1;" * 31, "at most 30"),
        (parse_effects, "summon " + "x" * 61, "60 characters"),
        (parse_formula, "8d6>=5", "pool(8)"),
        (parse_formula, "mni(1, 2)", "Did you mean min?"),
        (parse_formula, "1 / (2 - 2)", "At character 5, '(2 - 2)': This divides by 0"),
        (parse_formula, "1.5", "whole numbers"),
        (parse_formula, "taget.might", "Only `target`"),
        (parse_formula, "(1", "Put `)` here"),
        (parse_formula, "9" * 3000, "too large"),
        (parse_formula, "600d6 + 600d6", "too many dice"),
        (parse_formula, "1d1", "2 to 1000 sides"),
        (parse_formula, "(" * 2000, "20 deep"),
        (parse_formula, "1+" * 200 + "1", "at most 100"),
        (parse_formula, " " * 4001, "too long"),
        (parse_test, "not " * 900, "20 deep"),
        (parse_test, "meele", "Did you mean melee?"),
        (parse_test, "melee adn ranged", "Did you mean and?"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_mistake_says_where_and_what_to_do(parse, text, said):
    with pytest.raises(Refusal) as caught:
        parse(text)
    assert said in str(caught.value)


def _formula(rng, depth=3):
    if not depth or rng.random() < 0.3:
        return rng.choice(["1", "7", "999", "might", "target.might", "сила", "1d4", "3d4kh2", "-2"])
    form = rng.choice(
        ["{} + {}", "{} - {}", "{}*{}", "{}/{}", "({})", "-({})", "min({}, {})", "max({},{})", "pool({})"]
    )
    return form.format(_formula(rng, depth - 1), _formula(rng, depth - 1))


def _test(rng, depth=2):
    if depth and rng.random() < 0.5:
        return rng.choice(["{} and {}", "{} or {}", "not {}", "({})"]).format(*(_test(rng, depth - 1) for _ in "ab"))
    form = rng.choice(["{} < {}", "{}!={}", "fails({}, {})", "melee", "target is off balance"])
    return form.format(_formula(rng, 2), _formula(rng, 2))


def _effect(rng):
    rest = rng.choice(["{}", "{} fire stun resisted ap 1", "dazed rounds {}", "mana {}", '"a; b"', "big one save"])
    return f"if {_test(rng)}: " * rng.randrange(2) + f"{rng.choice([*verbs.VERBS])} {rest.format(_formula(rng))}"


def test_any_text_is_read_or_refused():
    rng, read = random.Random(SEED), 0
    scraps = [*"()\"'«;:,.!=<-*/d%0 \n\0{}²٣İ\u0301\ud800", "not ", " is ", "target", " rounds ", "9" * 12, "fails("]
    uses = [
        (_formula, lambda text: abs(evaluate(parse_formula(text), Fixed())) <= limits.NUMBER),
        (_test, lambda text: holds(parse_test(text), Fixed()) in (True, False)),
        (_effect, lambda text: str(clauses.effects(text, clauses.OF_ABILITY))),
    ]
    for make, use in itertools.islice(itertools.cycle(uses), tries := sized(3000, 200_000)):
        text = make(rng)
        for _ in range(rng.randrange(4)):
            place = rng.randrange(len(text) + 1)
            text = text[:place] + rng.choice(scraps) * rng.choice([0, 1, 1, 1, 300]) + text[place + rng.randrange(3) :]
        try:
            with no_hang():
                assert use(text), text
            read += 1
        except Refusal as refusal:
            assert len(str(refusal)) < 400 and str(refusal).isprintable(), text
    assert tries / 10 < read < tries * 0.9


def test_a_formula_is_shown_as_one_that_means_the_same():
    rng = random.Random(SEED)
    for text in (_formula(rng) for _ in range(500)):
        try:
            tree = parse_formula(text)
        except Refusal as refusal:
            assert "divides by 0" in str(refusal)
            continue
        assert evaluate(parse_formula(clauses.amount(tree)), Fixed()) == evaluate(tree, Fixed()), text


D, HIT = icepool.d, icepool.Die([0, 0, 1])


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6 + might", 2 @ D(6) + 3),
        ("1d6 - 1d6", D(6) - D(6)),
        ("(1d8 - 5) / 2 * target.might", (D(8) - 5) // 2 * 5),
        ("max(1d20, 1d20) - min(4d6kh3, 9)", icepool.highest(D(20), D(20)) - D(6).highest(4, 3).clip(None, 9)),
        ("might - pool(6)", 3 - 6 @ HIT),
        ("pool(1d6 - 2)", (D(6) - 2).clip(0, None) @ HIT),
        ("12 / (1d4 - 1)", D(4).map(lambda face: 12 // (face - 1) if face > 1 else 0)),
        ("1d6 * 300", (D(6) * 300).clip(None, 999)),
        ("1d6!", D(6).explode(depth=20)),
    ],
)
def test_distributions_agree_with_icepool(text, die):
    found = distribution(parse_formula(text), Fixed().name, chances.hits)
    for result in {*found, *die.outcomes()}:
        assert found.get(result, 0) == pytest.approx(float(die.probability(result)), abs=1e-12)


def test_dice_that_have_fallen_are_certain_and_too_many_have_no_odds():
    tree = parse_formula("1d6 + 1d2")
    assert distribution(tree, Fixed().name, chances.hits, {tree.left: 4}) == {5: 0.5, 6: 0.5}
    with pytest.raises(chances.TooMany):
        distribution(parse_formula("1d1000 * 1d1000 * 1d1000"), Fixed().name, chances.hits)
