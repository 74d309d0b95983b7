"""What every turn order shares: the start and end of a turn, and paying for an action."""

from engine.base.messages import Given, Message, msg
from engine.base.refusal import Refusal
from engine.kernel.moments import Passed, Spending, TurnEnding
from engine.kernel.play import Play
from engine.kernel.steps import FigureStep
from engine.model.abilities import Deed
from engine.model.actions import FREE, Attack, Effort, Payment
from engine.model.extras import EXTRAS, Extras
from engine.model.figure import ACTED, Figure
from engine.model.terms import LOOK
from engine.rules import conditions

FORBIDDEN: dict[Deed, Message] = {
    "move": msg("{who} can't move, because of the trait {trait}."),
    "attack": msg("{who} can't attack, because of the trait {trait}."),
    "use": msg("{who} can't use abilities, because of the trait {trait}."),
    "defend": msg("{who} can't defend, because of the trait {trait}."),
    "react": msg("{who} can't react, because of the trait {trait}."),
}


def wipe_marks(play: Play, who: str, *spans: str) -> None:
    if not (marks := play.figure(who).marks):
        return
    kept = {mark: value for mark, value in marks.items() if mark.partition(":")[0] not in spans}
    if len(kept) < len(marks):
        play.change(who, marks=kept)


def begin_turn(play: Play, who: str) -> None:
    wipe_marks(play, who, "turn")
    conditions.turn_begins(play, who)
    for system in play.having["turn_begins"]:
        system.turn_begins(play, who)


def give_up_turn(play: Play, who: str) -> None:
    """The figure passes. Walking is no action (P4)."""
    if ACTED not in play.figure(who).marks:
        play.tell("pass", who)
        play.moment(Passed(who))


def end_turn(play: Play, who: str) -> None:
    play.then(*play.moment(TurnEnding(who)).steps, *conditions.turn_ends(play, who), TurnOver(who))


class TurnOver(FigureStep, frozen=True, tag="turn.over"):
    def run(self, play: Play) -> None:
        for system in play.having["turn_ends"]:
            system.turn_ends(play, self.who)


def able(play: Play, who: str) -> Figure:
    """G2: the figure, if it is in a state to do anything."""
    figure = play.figure(who)
    if not figure.active:
        raise Refusal(
            "{who} is {status} and can't act. The GM can `heal` or `undo`.", who=figure, status=LOOK(figure.status)
        )
    return figure


def fighting(play: Play, who: str) -> Figure:
    """The figure, if it is able and takes part in a running fight."""
    figure = able(play, who)
    if not play.fight.running:
        raise Refusal("No fight is running. The GM begins one with `start`.")
    if figure.hidden:
        raise Refusal("{who} is hidden and has no turns. `reveal` it first.", who=figure)
    return figure


def at_liberty(play: Play, who: str) -> bool:
    """G9, M10: whether the figure is outside any turn order, and so moves for free."""
    figure = able(play, who)
    if not play.fight.running and play.fight.frozen and not figure.hidden:
        raise Refusal("The GM has frozen the figures. Wait for `unfreeze`.")
    return figure.hidden or not play.fight.running


def permit(play: Play, who: str, deed: Deed, attack: Attack | None = None) -> None:
    """K3: refuse what a trait forbids."""
    figure = play.figure(who)
    if trait := play.forbidder(figure, deed, attack):
        raise Refusal(FORBIDDEN[deed].filled(who=figure, trait=trait))


def require(play: Play, word: str, refusal: Message) -> None:
    """Refuse a word that no rule in use grants."""
    if word not in play.grants:
        raise Refusal(refusal)


def nothing_to_haste() -> Refusal:
    return Refusal("That costs nothing now, so it can't be hasted. Leave out `haste`.")


def spend(play: Play, who: str, effort: Effort) -> Payment:
    """Pay for an action in a running fight. The caller follows it with `Done`."""
    fighting(play, who)
    if effort.haste:
        require(play, "haste", msg("These rules have no `haste`: it needs penalty tokens."))
    payment = Payment() if effort.size == "free" else play.order.pay(play, who, effort)
    if effort.haste and payment.cost == FREE:
        raise nothing_to_haste()
    play.cost = payment.cost
    play.mark(who, ACTED)
    return payment


def announce(play: Play, who: str, effort: Effort, kind: str, /, **facts: Given) -> None:
    """Log an action that has been paid for, and let the rules take what it earns."""
    play.tell(kind, who, {"cost": play.cost} if play.cost != FREE else None, **facts)
    for system in play.having["action_begins"]:
        system.action_begins(play, who, effort)


def perform(play: Play, who: str, effort: Effort, kind: str, /, **facts: Given) -> None:
    """Pay for an action and log it. Steps that the caller adds run before it is done."""
    spend(play, who, effort)
    announce(play, who, effort, kind, **facts)
    play.then(Done(who, effort))


def perform_any_time(play: Play, who: str, effort: Effort, kind: str, /, **facts: Given) -> None:
    """G9: an action that is free outside a fight."""
    if not at_liberty(play, who):
        perform(play, who, effort, kind, **facts)
    elif effort.haste:
        raise nothing_to_haste()
    else:
        play.tell(kind, who, **facts)


class Done(FigureStep, frozen=True, tag="done"):
    effort: Effort

    def run(self, play: Play) -> None:
        for system in play.having["action_ends"]:
            system.action_ends(play, self.who, self.effort)


def require_extras(play: Play, extras: Extras) -> None:
    for word in extras:
        if needs := EXTRAS[word].needs:
            require(play, *needs)


def spend_extras(play: Play, who: str, extras: Extras) -> None:
    if extras:
        require_extras(play, extras)
        play.moment(Spending(who, extras))
