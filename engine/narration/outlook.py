"""The odds of an ability, as labelled sentences."""

from collections.abc import Iterator, Mapping, Sequence

from engine.base.messages import Message, Text, joined, msg, msgc, msgs
from engine.grid.cells import cell_name
from engine.model.terms import CONDITION, SIDE
from engine.referee import seat_odds
from engine.referee.fates import DEAD, Fate, Outlook, Shove, resource_label
from engine.referee.view import View

SPANS, SHOVES = 8, 6
"""The most that are listed."""
COMMON = 0.995
"""The spans are even up to where this share of the blows lies. The last takes in the rest."""
OUTCOME = {
    DEAD: msg("dead already"),
    "miss": msg("miss"),
    "saved": msgc("saving throw", "saved"),
    "hit": msg("hit"),
    **{f"tier {tier}": msg("tier {tier}", tier=tier) for tier in (1, 2, 3)},
}
HAPPENING = {
    "summon": msg("Also: summons {name}, {chance:%}."),
    "zone": msg("Also: makes a zone of {name}, {chance:%}."),
    "gm": msg("Also, for the GM, {chance:%}: {name}"),
}


def _listed(chances: Mapping[Text, float]) -> Text:
    return joined(*(msg("{what} {chance:%}", what=what, chance=chance) for what, chance in chances.items()), by=",")


def spans(damage: Sequence[float]) -> dict[Text, float]:
    """The chances of the amounts, gathered into few enough spans to read."""
    amounts = [amount for amount, chance in enumerate(damage) if chance and amount]
    groups = [[amount] for amount in amounts]
    if len(amounts) + bool(damage[0]) > SPANS:
        left, common = sum(damage[1:]) * COMMON, 0
        while left > 0 and common < len(amounts):
            left, common = left - damage[amounts[common]], common + 1
        width = -(-common // (SPANS - 1))
        groups = [amounts[start : start + width] for start in range(0, common, width)]
        groups[-1] = amounts[(len(groups) - 1) * width :]
    found: dict[Text, float] = {msg("none"): damage[0]} if damage[0] else {}
    for group in groups:
        label = msg("{low} to {high}", low=group[0], high=group[-1]) if group[1:] else str(group[0])
        found[label] = sum(damage[amount] for amount in group)
    return found


def _shove(view: View, shove: Shove) -> Message:
    if shove.blind:
        sentence = msg("Moved: {who} goes from {at} toward unseen ground, {chance}.")
    elif shove.fall:
        sentence = msgs(
            "Moved: {who} falls {count} cell and ends at {at}, {chance}.",
            "Moved: {who} falls {count} cells and ends at {at}, {chance}.",
            shove.fall,
        )
    elif shove.into is None:
        sentence = msg("Moved: {who} ends at {at}, {chance}.")
    elif shove.into:
        sentence = msg("Moved: {who} ends at {at} and collides with {other}, {chance}.")
    else:
        sentence = msg("Moved: {who} ends at {at} and hits an obstacle, {chance}.")
    chance = msg("{chance:%} ({outcome})", outcome=OUTCOME[shove.outcome]) if shove.outcome else msg("{chance:%}")
    other = view.fight.named(shove.into or "")
    return sentence.filled(at=cell_name(shove.to), other=other, chance=chance.filled(chance=shove.chance))


def _harm(view: View, fate: Fate, user: bool) -> Iterator[Message]:
    if fate.mean:
        cost = msg("Cost to {who}: {mean:.1} damage expected, {drop:%} to drop.")
        sentence = cost if user else msg("Damage to {who}: {mean:.1} expected, {drop:%} to drop.")
        yield sentence.filled(mean=fate.mean, drop=fate.drop)
        if len(amounts := spans(fate.damage)) > 1:
            listed = (msg("{amount} ({chance:%})", amount=amount, chance=p) for amount, p in amounts.items())
            yield msg("Amounts for {who}: {amounts}.", amounts=joined(*listed, by=","))
    elif fate.drop and view.fight.figures[fate.who].active:
        yield msg("Risk to {who}: {drop:%} to drop.", drop=fate.drop)


def _changes(view: View, fate: Fate) -> Iterator[Message]:
    if fate.healing:
        yield msg("Healing for {who}: {mean:.1} expected.", mean=fate.healing)
    if fate.rise:
        yield msg("Recovery for {who}: {chance:%} to get up.", chance=fate.rise)
    if fate.shield:
        yield msg("Shield for {who}: {mean:.1} more expected.", mean=fate.shield)
    for sentence, chances in (
        (msg("Conditions on {who}: {labels}."), fate.conditions),
        (msg("Cured on {who}: {labels}."), fate.cures),
    ):
        if chances:
            yield sentence.filled(labels=_listed({CONDITION(label): p for label, p in chances.items()}))
    for shove in sorted(fate.shoves, key=lambda each: -each.chance)[:SHOVES]:
        yield _shove(view, shove)
    for cells, chance in sorted(fate.slides.items()):
        yield msgs(
            "Moved: {who} slides up to {count} cell, {chance:%}.",
            "Moved: {who} slides up to {count} cells, {chance:%}.",
            cells,
            chance=chance,
        )
    for cells, chance in sorted(fate.steps.items()):
        yield msgs(
            "Moved: {who} may step {count} cell, {chance:%}.",
            "Moved: {who} may step up to {count} cells, {chance:%}.",
            cells,
            chance=chance,
        )
    yield from (_gain(view, fate.who, name, mean) for name, mean in fate.gains.items())


def _gain(view: View, who: str, name: str, mean: float) -> Message:
    figure = view.fight.figures[who]
    if name in figure.resources or name not in view.fight.shared.get(figure.side, ()):
        gain, loss = (
            msg("Resources: {who} gains {name}, {mean:.1} on average."),
            msg("Resources: {who} loses {name}, {mean:.1} on average."),
        )
    else:
        gain = msg("Resources: the {side} gain {name}, {mean:.1} on average.")
        loss = msg("Resources: the {side} lose {name}, {mean:.1} on average.")
    return (gain if mean > 0 else loss).filled(mean=abs(mean), name=resource_label(name), side=SIDE(figure.side))


def fate_sentences(view: View, fate: Fate, user: bool = False) -> list[Text]:
    found = [*_harm(view, fate, user), *_changes(view, fate)]
    if fate.outcomes and (fate.outcomes != {"hit": 1} or not found):
        outcomes = _listed({OUTCOME[word]: chance for word, chance in fate.outcomes.items()})
        found.insert(0, msg("Outcome for {who}: {outcomes}.", outcomes=outcomes))
    assumed = seat_odds.assumptions(view, fate.who, fate.odds) if found else ""
    return [*(each.filled(who=view.fight.named(fate.who)) for each in found), *([assumed] if assumed else [])]


def outlook_sentences(view: View, outlook: Outlook | None) -> Iterator[Text]:
    """None stands for an action with too many dice."""
    if not outlook:
        yield msg("There are too many dice to give the odds.")
        return
    for fate in outlook.fates:
        yield from fate_sentences(view, fate, fate is outlook.user and not fate.outcomes)
    for verb, name, chance in outlook.happenings:
        yield HAPPENING[verb].filled(name=name, chance=chance)
    if not outlook.exact:
        yield msg("These odds take each target as if it were the only one.")
    if not outlook.user:
        yield msg("There are too many dice to give the rest of the odds.")
