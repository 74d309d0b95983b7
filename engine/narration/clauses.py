"""Formulas, tests and effects in words. Effects and tests are clauses, for a sentence to hold."""

from typing import NamedTuple

from engine.base.messages import Message, Text, msg, msgc, msgs
from engine.formulas import effects as verbs
from engine.formulas import parse_effects, parse_formula, parse_test, trees
from engine.model.terms import CONDITION, MEETS, VALUE, in_words

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
IT, USER, TARGET, OTHER = msg("it"), msg("the user"), msg("the target"), msg("the other figure")


class Cast(NamedTuple):
    """What a sentence calls the user, the target, and the one that effects land on unless they say."""

    user: Message
    target: Message
    bearer: Message


OF_ABILITY, AFTERWARDS, OF_TRAIT = Cast(USER, TARGET, TARGET), Cast(USER, TARGET, USER), Cast(IT, OTHER, IT)


def _written(tree: trees.Formula, binding: int = 0) -> str:
    """In brackets, if it holds together less tightly than `binding`."""
    if isinstance(tree, int):
        return str(tree).replace("-", "−")
    if isinstance(tree, trees.Name):
        return in_words("target." * tree.of_target + tree.name)
    if isinstance(tree, trees.Dice):
        return tree.written
    if isinstance(tree, trees.Pool):
        return f"{in_words('pool')}({_written(tree.dice)})"
    if not (own := _BINDING.get(tree.sign)):
        return f"{in_words(tree.sign)}({_written(tree.left)}, {_written(tree.right)})"
    if tree.sign == "-" and tree.left == 0:
        return "−" + _written(tree.right, 3)
    text = f"{_written(tree.left, own)} {tree.sign.replace('-', '−')} {_written(tree.right, own + 1)}"
    return f"({text})" if own < binding else text


def amount(tree: trees.Formula) -> str:
    """A formula among words, in brackets unless it is one thing."""
    return _written(tree, 3)


def formula(text: str | int) -> str:
    return _written(parse_formula(text))


def _test(tree: trees.Test, cast: Cast, bearer: Message, inner: bool = False) -> Text:
    match tree:
        case trees.Comparison(sign, left, right):
            return f"{_written(left)} {sign} {_written(right)}"
        case trees.Joined(word, parts):
            whole = msg("{parts}") if word == "and" else msg("{parts:or}")
            whole = whole.filled(parts=[_test(part, cast, bearer, True) for part in parts])
            return msg("({test})", test=whole) if inner else whole
        case trees.Is(label, of_target):
            who = cast.target if of_target else cast.user
            return msgc("in a test", "{who} is {label}", who=who, label=CONDITION(label))
        case trees.Not(trees.Is(label, of_target)):
            return msg("{who} is not {label}", who=cast.target if of_target else cast.user, label=CONDITION(label))
        case trees.Attack(kind):
            return msg("the attack is melee") if kind == "melee" else msg("the attack is ranged")
        case trees.Fails(roll, needs):
            return msg(
                "{who} fails a save of {roll} against {needs}", who=bearer, roll=amount(roll), needs=amount(needs)
            )
        case trees.Not(denied):
            return msg("not ({test})", test=_test(denied, cast, bearer))


def test(text: str, cast: Cast) -> Text:
    return _test(parse_test(text), cast, cast.bearer)


def _counted(phrase: Message, number: trees.Formula) -> Message:
    """A message of two forms, whose `count` may be a formula."""
    return phrase.filled(count=number if isinstance(number, int) else amount(number))


def rounds(number: trees.Formula) -> Message:
    return _counted(msgs("for {count} round", "for {count} rounds", 0), number)


def cells(number: trees.Formula) -> Message:
    return _counted(msgs("{count} cell", "{count} cells", 0), number)


def distance(text: str | int) -> Message:
    return cells(parse_formula(text))


def _damage(blow: verbs.Damage) -> Message:
    kinds = [word for word in (blow.type, VALUE(blow.track)) if word]
    return msg("{who} takes {amount} {kinds: } damage", kinds=kinds) if kinds else msg("{who} takes {amount} damage")


def _lasting(effect: verbs.Condition) -> Message:
    if effect.rounds is not None:
        return msg("{who} is {label} {rounds}", rounds=rounds(effect.rounds))
    if effect.save:
        line = msg("{who} is {label} until it makes a save of {roll} against {needs}")
        return line.filled(roll=amount(effect.save[0]), needs=amount(effect.save[1]))
    if effect.of_user:
        return msg("{who} is {label} until the end of the user's next turn")
    return {
        "turn": msg("{who} is {label} until the end of its next turn"),
        "save": msg("{who} is {label} until it saves"),
    }.get(effect.lasts, msg("{who} is {label}"))


_MEASURED = {
    verbs.Heal: msg("{who} heals {amount}"),
    verbs.Shield: msg("{who} gets a shield of {amount}"),
    verbs.Soften: msg("the blow is lessened by {amount}"),
    verbs.Push: msg("{who} is pushed {cells}"),
    verbs.Pull: msg("{who} is pulled {cells}"),
    verbs.Slide: msg("{who} is slid up to {cells}"),
    verbs.Step: msg("{who} may step up to {cells}"),
}
_VERTICAL = {
    ("push", "up"): msg("{who} is pushed {cells} upward"),
    ("push", "down"): msg("{who} is pushed {cells} downward"),
    ("pull", "vertical"): msg("{who} is pulled {cells}, in height too"),
    ("slide", "up"): msg("{who} is slid up to {cells}, and thrown that far upward"),
    ("slide", "down"): msg("{who} is slid up to {cells}, and forced that far downward"),
}


def _deed(effect: verbs.Effect, cast: Cast, who: Message) -> Message:
    match effect:
        case verbs.Damage():
            blow = _damage(effect).filled(who=who, amount=amount(effect.amount))
            if effect.meets != "protection":
                form = msg("{blow} (resisted with {armour})", blow=blow)
                if effect.ap:
                    form = msg("{blow} (resisted with {armour}, piercing {ap})", blow=blow, ap=_written(effect.ap))
                return form.filled(armour=MEETS[effect.meets])
            if effect.ap:
                return msg("{blow} (resisted, piercing {ap})", blow=blow, ap=_written(effect.ap))
            return msg("{blow} (resisted)", blow=blow) if effect.resisted else blow
        case verbs.Heal(number, track) if track:
            return msg("{who} heals {amount} {track}", amount=amount(number), track=VALUE(track))
        case verbs.Light(number, lasts) if lasts is not None:
            line = msg("{who}, or the cell aimed at, sheds light for {cells} ({rounds})", cells=cells(number))
            return line.filled(rounds=rounds(lasts))
        case verbs.Light(0):
            return msg("the light of {who}, or of the cell aimed at, goes out")
        case verbs.Light(number):
            return msg("{who}, or the cell aimed at, sheds light for {cells}", cells=cells(number))
        case verbs.Force(number, way) if way:
            return _VERTICAL[effect.verb, way].filled(cells=cells(number))
        case verbs.Measured(number) if type(effect) in _MEASURED:
            return _MEASURED[type(effect)].filled(amount=_written(number), cells=cells(number))
        case verbs.Condition(label):
            return _lasting(effect).filled(label=CONDITION(label))
        case verbs.Cure(label):
            return msg("{who} is no longer {label}", label=CONDITION(label))
        case verbs.Gain(name, number):
            return msg("{who} gains {name} ×{amount}", amount=amount(number), name=VALUE(name))
        case verbs.Lose(name, number):
            return msg("{who} loses {name} ×{amount}", amount=amount(number), name=VALUE(name))
        case verbs.Strike(weapon):
            return msg("{user} attacks {who} with {weapon}", user=cast.user, weapon=weapon)
        case verbs.Summon(name):
            return msg("{name} is summoned", name=name)
        case verbs.Zone(trait, None):
            return msg("the area is {trait}", trait=CONDITION(trait))
        case verbs.Zone(trait, number) if number is not None:
            return msg("the area is {trait} {rounds}", trait=CONDITION(trait), rounds=rounds(number))
        case verbs.Gm(text):
            return msg("the GM is told “{text}”", text=text)
    return msg("{who} undergoes {verb}", verb=effect.verb)


def effect(effect: verbs.Effect, cast: Cast) -> Message:
    who = {"self": cast.user, "target": cast.target}.get(effect.who, cast.bearer)
    deed = _deed(effect, cast, who).filled(who=who)
    return msg("if {test}, {effect}", test=_test(effect.test, cast, who), effect=deed) if effect.test else deed


def effects(text: str, cast: Cast) -> Message:
    clauses = [effect(each, cast) for each in parse_effects(text)]
    return msg("{clauses:;}", clauses=clauses) if clauses else msg("nothing happens")
