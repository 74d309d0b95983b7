"""Sorting the events that a seat knows into passages: one for each action, with all that came of it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from engine.base.messages import Mention, Message
from engine.model.events import Event
from engine.narration.headlines import DEEDS

Place = tuple[int, int]
"""Where an event stands: the number of its entry in the history, and its own among those that the seat knows."""
Style = Literal["deed", "result", "round", "heading", "talk", "correction", "undo", "notice", "routine"]


def _kinds(text: str) -> frozenset[str]:
    return frozenset(text.split())


FALLS = _kinds("status.dying status.critical status.down status.mad status.dead")
ATTACKS = _kinds("attack.melee attack.ranged attack.area attack.around unseen.melee unseen.ranged power.opportunity")
TRAITS = _kinds("trait.acts trait.acts.on")
_ASIDES = TRAITS | _kinds("react cards.intercept")
"""They break into another's action, which goes on afterwards."""
_DEFENCES = _kinds("cards.full_defence cards.dive hero.heal")
"""Deeds of their own, unless they answer an attack."""
_OF_THE_DOER = _kinds("roll.attack roll.ability roll.damage miss damage.added hero.surged natural.1 natural.20")
_AGAINST = _kinds("roll.dodge roll.block roll.withstand use.withstood")
_ENDS_A_BLOW = _kinds("damage unharmed damage.immune use.withstood")
_MOVES_ON = _kinds(
    "turn round.over points.column sides.open cards.call.joker cards.call.sleeve cards.call.hand zone.gone "
    "light.gone light.back"
)
_ROUTINE = _MOVES_ON | _kinds(
    "token.shed gained gained.shared use.recharged roll.recharge condition.lasts points.borrowed cards.shuffled "
    "cards.shuffled.joker cards.shuffled.dry cards.second_deck tie tie.reaction tie.file tie.both"
)
_DEAL = _kinds(
    "roll.initiative roll.surprise surprised cards.drawn cards.black_joker cards.red_joker cards.lost.joker "
    "cards.lost.owed cards.lost.surprise"
)
_STYLES: dict[Style, frozenset[str]] = {
    "round": _kinds("round"),
    "heading": _kinds("start end loaded retry decided.heroes decided.foes decided.nobody"),
    "talk": _kinds("say whisper point roll.free"),
    "undo": _kinds("undo redo"),
    "correction": _kinds(
        "set set.shared placed applied restored freeze unfreeze unveiled fog.on fog.off cards.taken cards.given "
        "cards.dealt cards.stacked hero.award locked unlocked light.bright light.dim light.dark lamp.lit lamp.out"
    ),
    "notice": _kinds(
        "note handed away back always dice lurking added removed hidden spotted revealed secret_door auto.on auto.off "
        "pace.watch pace.approve save.rescued walled_in effect.gm effect.skipped effect.cut_short squad.able "
        "party.kept party.unwritten party.sheets.on party.sheets.off party.offered party.refused party.accepted "
        "arrived arrival.set arrival.dropped arrival.barred arrival.awaited arrival.lull party.settings "
        "party.sheet squad.skipped hero.session_end"
    ),
}
_SETTINGS = ("brisk.", "clock.", "away.", "presence.")
_STYLE_OF = {kind: style for style, kinds in _STYLES.items() for kind in kinds}


class Passage(Struct, eq=False):
    place: Place
    style: Style
    head: Event
    """What it is about."""
    events: list[Event] = []
    undone: bool = False

    @property
    def who(self) -> str:
        return self.head.who

    @property
    def targets(self) -> list[str]:
        named = self.head.facts.get("targets") or self.head.facts.get("target")
        return [each.id for each in (named if isinstance(named, tuple) else (named,)) if isinstance(each, Mention)]

    def may_reach(self, who: str) -> bool:
        """Whether it is a deed that was aimed at this figure, or at nobody in particular."""
        if self.style != "deed" or who == self.who:
            return False
        if self.head.kind in TRAITS or self.head.kind in ("react", "use.area", "roll.attack", "roll.ability"):
            return True
        if self.head.kind in ATTACKS or self.head.kind == "use":
            return who in self.targets or not self.targets or "at" in self.head.facts
        return False

    def owes_a_blow(self, who: str) -> bool:
        """Whether it has rolled against this figure, and nothing has come of that yet."""
        owes = False
        for event in self.events:
            if event.kind in ("roll.attack", "roll.ability") or (event.roll and event.who == who):
                owes = True
            elif event.kind == "miss" or (event.kind in _ENDS_A_BLOW and event.who == who):
                owes = False
        return owes and self.may_reach(who)


def lateness(event: Event) -> Message | None:
    """The autopilot's reason, if that is the clock."""
    reason = event.facts.get("reason")
    return reason if isinstance(reason, Message) and reason.key == "auto.late" else None


class _Sorter:
    def __init__(self, correction: bool) -> None:
        self.passages: list[Passage] = []
        self._correction = correction
        self._open: list[Passage] = []
        """Those that can still grow. The last is the one in hand."""
        self._early: list[tuple[Place, Event]] = []
        """Events that lead up to whatever comes next."""

    def take(self, place: Place, event: Event, blow_follows: bool) -> None:
        kind = event.kind
        routine = kind in _MOVES_ON or (kind in _ROUTINE and not self._open and not self._correction)
        if kind in _MOVES_ON:
            self._open.clear()
        leads_up = kind == "auto" or (kind in ("token.earned", "edge") and not self._open)
        if leads_up or (routine and (self._early or not self.passages)):
            self._early.append((place, event))
            return
        home = self.passages[-1] if routine else self._home(event, blow_follows) or self._begin(place, event)
        home.events += [*(early for _, early in self._early), event]
        self._early.clear()

    def finish(self) -> list[Passage]:
        if early := [event for _, event in self._early]:
            if self.passages:
                self.passages[-1].events += early
            else:
                style: Style = "notice" if any(map(lateness, early)) else "routine"
                self.passages.append(Passage(self._early[0][0], style, early[0], early))
        return self.passages

    def _begin(self, place: Place, event: Event) -> Passage:
        kind = event.kind
        style: Style = _STYLE_OF.get(kind) or ("deed" if kind in DEEDS else "result")
        if kind.startswith(_SETTINGS):
            style = "notice"
        elif kind.startswith("edit.") or (self._correction and style == "result" and not self.passages):
            style = "correction"
        passage = Passage(place, style, event)
        self.passages.append(passage)
        if style in ("round", "heading", "correction"):
            self._open.clear()
        if style not in ("talk", "undo", "notice"):
            self._open.append(passage)
        return passage

    def _resume(self, found: Iterator[Passage]) -> Passage | None:
        if passage := next(found, None):
            self._open.remove(passage)
            self._open.append(passage)
        return passage

    def _home(self, event: Event, blow_follows: bool) -> Passage | None:
        """The passage that the event goes on with, if it begins none."""
        kind, who, latest = event.kind, event.who, self._open[::-1]
        if not latest or kind in _STYLE_OF or kind.startswith(("edit.", *_SETTINGS)):
            return None
        if kind in _DEAL:
            return self._resume(each for each in latest if each.style == "round") or latest[0]
        if kind in _OF_THE_DOER:
            own = (each for each in latest if each.who == who and each.style == "deed")
            acts = (each for each in own if each.head.kind not in TRAITS or kind == "roll.damage")
            return self._resume(acts) or (None if kind in DEEDS else latest[0])
        if kind in _DEFENCES:
            return self._resume(each for each in latest if each.may_reach(who))
        if kind in DEEDS:
            return None
        if latest[0].style in ("round", "heading"):
            return latest[0] if kind in _ROUTINE or kind == "hero.session" else None
        if latest[0].head.kind in _ASIDES and not blow_follows:
            broken_into = (each for each in latest if each.head.kind not in TRAITS)
            if kind in _AGAINST:
                return self._resume(each for each in broken_into if each.may_reach(who)) or latest[0]
            if kind in ("damage", "shield.took"):
                return self._resume(each for each in broken_into if each.owes_a_blow(who)) or latest[0]
        return latest[0]


def _blow_follows(event: Event, later: Sequence[tuple[Place, Event]]) -> bool:
    """What a reaction costs its user comes before the blow that it answers."""
    for _, each in later:
        if each.kind in DEEDS or each.kind in _MOVES_ON:
            break
        if each.kind == "damage" and each.who == event.who:
            return True
    return False


def passages_of(told: Sequence[tuple[Place, Event]], undone: bool = False, correction: bool = False) -> list[Passage]:
    """For the events of one command and of the answers to its prompts. Each event lands in exactly one passage."""
    sorter = _Sorter(correction)
    for at, (place, event) in enumerate(told):
        sorter.take(place, event, event.kind == "damage" and _blow_follows(event, told[at + 1 : at + 9]))
    for passage in sorter.finish():
        passage.undone = undone
    return sorter.passages
