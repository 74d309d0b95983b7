"""What an attack or an ability would come to: for its targets, for bystanders and for its user."""

from collections.abc import Iterator

from engine.base.messages import decimal, msg, tr, trs, worded
from engine.grid import Cell, cell_name
from engine.model import CONDITION
from engine.referee import Fate, Odds, Outlook, View, assumptions, resource_label
from tui.drawing import odds
from tui.drawing.ground import Mark
from tui.drawing.layout import Part, note
from tui.drawing.odds import Line, Record
from tui.text.spans import Row, Span

SHOVED = "◆"
"""On the map, where a push or a pull would end."""
SURE = 1 - 1e-9
HAPPENINGS = {"summon": msg("Summons {name}"), "zone": msg("Leaves a zone: {name}"), "gm": msg("For the GM: {name}")}


def _average(amount: float) -> Row:
    return [Span(decimal(amount, ".1f"), "bold"), Span(" " + tr("on average"))]


def _blow(found: Odds, hits: str) -> Iterator[Line]:
    if hits:
        yield Line(0, hits, found.hit)
    if found.mean:
        yield Line(2 if found.drop else 4.6, tr("Takes it down"), found.drop)
        yield Line(3.5, tr("Damage"), _average(found.mean), extra=odds.histogram(found.damage))


def _changes(fate: Fate) -> Iterator[Line]:
    """All but its wounds."""
    if fate.healing:
        yield Line(1.5, tr("Heals"), _average(fate.healing))
    if fate.rise:
        yield Line(2, tr("Gets it up"), fate.rise, "good")
    if fate.shield:
        yield Line(2, tr("Shield"), _average(fate.shield))
    for label, chance in fate.conditions.items():
        yield Line(3, tr("Leaves it {condition}", condition=CONDITION(label)), chance)
    for label, chance in fate.cures.items():
        yield Line(3, tr("Cures {condition}", condition=CONDITION(label)), chance, "good")
    for cells, chance in fate.slides.items():
        yield Line(3, trs("Slides it {count} cell", "Slides it {count} cells", cells), chance)
    for cells, chance in fate.steps.items():
        yield Line(3, trs("Steps {count} cell", "Steps {count} cells", cells), chance)
    for name, amount in fate.gains.items():
        what = resource_label(name)
        label = tr("Gains {name}", name=what) if amount > 0 else tr("Loses {name}", name=what)
        yield Line(4.5, label, _average(abs(amount)))


def _shoves(view: View, fate: Fate) -> Iterator[Line]:
    ends: dict[tuple[Cell, str | None, int, bool], float] = {}
    for shove in fate.shoves:
        end = shove.to, shove.into, shove.fall, shove.blind
        ends[end] = ends.get(end, 0) + shove.chance
    for (to, into, fall, blind), chance in ends.items():
        label = (
            tr("Unseen past {cell}", cell=cell_name(to))
            if blind
            else tr("Falls {height} to {cell}", height=fall, cell=cell_name(to))
            if fall
            else tr("Ends at {cell}", cell=cell_name(to))
            if into is None
            else tr("Into {who} at {cell}", who=view.fight.named(into), cell=cell_name(to))
            if into
            else tr("Crashes at {cell}", cell=cell_name(to))
        )
        yield Line(2.8, label, chance)


def _tiers(fate: Fate) -> Iterator[Line]:
    for outcome, chance in fate.outcomes.items():
        if outcome.startswith("tier"):
            yield Line(3.2 if fate.hit < SURE else 0.5, tr("Tier {tier}", tier=outcome[-1]), chance)


def _price(view: View, user: Fate) -> Iterator[Line]:
    """What the user suffers, drain included."""
    who = view.fight.named(user.who)
    if user.mean:
        yield Line(1.8, tr("Hurts {who}", who=who), 1 - user.damage[0], "harm")
        yield Line(4.2, tr("Damage to {who}", who=who), _average(user.mean))
        yield Line(2.2 if user.drop else 7.5, tr("Takes {who} down", who=who), user.drop, "harm")


def _in_words(lines: Iterator[Line]) -> str:
    def worded(line: Line) -> str:
        if isinstance(line.value, list):
            return f"{line.label} {''.join(span.text for span in line.value)}"
        return line.label if line.value > SURE else tr("{outcome} {chance:%}", outcome=line.label, chance=line.value)

    return " · ".join(map(worded, lines))


def _name(view: View, fate: Fate, user: str) -> Row:
    figure = view.fight.figures[fate.who]
    harmed = fate.mean and figure.side == view.fight.figures[user].side
    warning = tr("{who} (self!)", who=figure) if fate.who == user else tr("{who} (ally!)", who=figure)
    return [Span(warning, "harm bold") if harmed else Span(worded(figure.name), f"{figure.side} bold")]


def _table(view: View, fates: tuple[Fate, ...], user: str, hits: str) -> Part:
    """Allies in harm's way come first, so that they are never left out."""
    wounds = any(fate.mean for fate in fates)
    records = []
    for fate in sorted(fates, key=lambda fate: "harm" not in _name(view, fate, user)[0].role):
        values: list[float | str] = [fate.hit, fate.drop, decimal(fate.mean, ".1f")]
        rest = (line for lines in (_tiers(fate), _shoves(view, fate), _changes(fate)) for line in lines)
        records.append(Record(_name(view, fate, user), values[: 3 if wounds else 1], _in_words(rest)))
    return odds.growing_table([hits, tr("Takes down"), tr("Damage")][: 3 if wounds else 1], records)


def _assumed(view: View, who: str, found: Odds) -> Part:
    """A guess that a foe can't defend decides the odds, so it is among the last lines to give way."""
    text = str(assumptions(view, who, found))
    return note(2 if found.helpless and not view.knows(who) else 6.2, [Span(text, "dim")] * bool(text))


def of_blow(view: View, target: str, found: Odds) -> list[Part]:
    """For a weapon that only does damage."""
    return [*odds.lines([*_blow(found, tr("Hits"))]), _assumed(view, target, found)]


def of_outlook(view: View, ahead: Outlook, user: str, area: bool, save: bool) -> list[Part]:
    """One target has a bar for each outcome. Several, or any in an area, have a row each."""
    hits, fates, parts, lines = tr("Fails to save") if save else tr("Hits"), ahead.targets, list[Part](), list[Line]()
    if len(fates) == 1 and not area:
        fate = fates[0]
        certain = fate.hit > SURE
        lines += [*_tiers(fate), *_blow(fate.odds, hits * (not certain)), *_shoves(view, fate), *_changes(fate)]
        lines.sort(key=lambda line: line.label != hits)
    elif fates:
        parts.append(_table(view, fates, user, hits))
    elif area:
        parts.append(note(2, [Span(tr("Nobody is in the area."), "notice")]))
    bystanders = list(ahead.others)
    if ahead.user and user not in (fate.who for fate in fates):
        lines += _price(view, ahead.user)
        bystanders.append(ahead.user._replace(mean=0.0))
    parts += odds.lines(lines)
    for fate in bystanders:
        every = (line for lines in (_blow(fate.odds, ""), _shoves(view, fate), _changes(fate)) for line in lines)
        if text := _in_words(every):
            parts.append(note(4.5, [*_name(view, fate, user), Span(f": {text}")]))
    for verb, name, chance in ahead.happenings:
        parts.append(note(3, [Span(_in_words(iter([Line(0, str(HAPPENINGS[verb].filled(name=name)), chance)])))]))
    if not ahead.exact:
        parts.append(note(6, [Span(tr("Each target is reckoned as if it were the only one."), "dim")]))
    if not ahead.user:
        parts.append(note(3, [Span(tr("There are too many dice to give all the odds."), "dim")]))
    return parts + [_assumed(view, fate.who, fate.odds) for fate in fates[:1]]


def shove_marks(ahead: Outlook | None) -> dict[Cell, Mark]:
    shoves = (shove for fate in (ahead.fates if ahead else ()) for shove in fate.shoves)
    return {
        shove.to: Mark(f"▼{shove.fall}", "bold", "aimed") if shove.fall else Mark(SHOVED, "key", "path")
        for shove in sorted(shoves, key=lambda shove: shove.fall)
    }
