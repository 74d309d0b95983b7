"""What the selected figure can do, as actions with their keys."""

from collections.abc import Iterable
from functools import partial

from engine.base.messages import tr, worded
from engine.commands import (
    Blast,
    Command,
    DoorCommand,
    Fly,
    Go,
    Journey,
    Move,
    Strike,
    syntax_of,
    verb_word,
    verbs,
)
from engine.model import Ability, Weapon
from engine.referee import Preview
from tui.control.controller import Controller
from tui.input.keys import Action
from tui.modes import arsenal
from tui.modes.composing import Confirm, compose
from tui.modes.doors import door, near_door, use_door
from tui.modes.moving import Moving
from tui.modes.popups import Item, Menu
from tui.modes.squads import squad_actions
from tui.text.spans import Act

FIGURE_KEYS = {
    "attack": ("a", 0),
    "move": ("m", 0),
    "fly": ("j", 0),
    "pass": ("p", 0),
    "reload": ("R", 1),
    "sleeve": ("s", 1),
    "open": ("o", 1),
    "close": ("o", 1),
    "stand": ("l", 1),
    "defend": ("d", 1),
    "run": ("r", 1),
    "shift": ("f", 1),
    "rest": ("b", 1),
    "emerge": ("e", 1),
    "delay": ("D", 1),
    "go": ("G", 2),
    "prone": ("l", 2),
    "area": ("B", 1),
    "dive": ("v", 2),
    "watch": ("w", 2),
    "test": ("t", 2),
    "act": ("x", 2),
}
"""A figure's commands that have a key, with their claim to the footer. The rest are in its menu."""
FEATURED = tuple(verb for verb, (_, rank) in FIGURE_KEYS.items() if rank < 2 or verb == "go")


def _armed(ui: Controller) -> bool:
    """Whether it could pay for an attack, given a target."""
    return any(isinstance(entry.means, Weapon) and not entry.why_not for entry in ui.repertoire)


def can_attack(ui: Controller) -> bool:
    """Whether the selected figure can attack, or could if it walked first."""
    if any(action.ready for action in figure_actions(ui, featured=True) if action.name == "attack"):
        return True
    return _armed(ui) and ui.selected in ui.view.acting and ui.view.can_set_out(Move, ui.selected)


def _hasten(ui: Controller, aim: Act) -> None:
    aim()
    if isinstance(ui.mode, Confirm):
        ui.mode.amend("haste", True)


def _hasted(ui: Controller, verb: str, kind: type[Command]) -> Action:
    """P5: the action, opened for a preview with haste on."""
    who = ui.selected
    action = partial(Action, (), verb_word(verb), help=tr(kind.summary()), name=verb)

    if kind in (Strike, Blast):
        unhasted = _figure_action(ui, verb, kind)
        return action(partial(_hasten, ui, unhasted.run), ready=unhasted.ready)
    if issubclass(kind, Journey):
        return action(lambda: ui.enter(Moving(ui, kind, haste=True)), ready=ui.view.can_set_out(kind, who))
    if issubclass(kind, DoorCommand):
        near = door(ui, ui.cursor, kind, haste=True) or near_door(ui, kind, haste=True)
        command = near or kind(who, ui.cursor, haste=True)
        return action(lambda: ui.enter(Confirm(ui, command)), ready=bool(near))
    given = {"who": who, "haste": True}
    if any(not slot.optional for slot in syntax_of(kind).slots):
        return action(partial(compose, ui, kind, **given))
    ready = ui.allows(kind(**given))
    return action(lambda: ui.enter(Confirm(ui, kind(**given))), ready=ready)


def _haste_menu(ui: Controller) -> None:
    kinds = {verb: kind for verb, kind in _figure_verbs(ui).items() if "haste" in kind.__struct_fields__}
    items = [Item.of(_hasted(ui, verb, kind)) for verb, kind in kinds.items()]
    usable = (entry for entry in ui.repertoire if isinstance(entry.means, Ability) and not entry.why_not)
    items += [Item(worded(entry.name), partial(_hasten, ui, partial(arsenal.take_up, ui, entry))) for entry in usable]
    heading = tr("{who} hastes, for a token", who=ui.name_of(ui.selected))
    ui.enter(Menu(ui, heading, sorted(items, key=lambda item: not item.ready)))


def _fly(ui: Controller) -> None:
    from tui.modes.flying import Flying

    ui.enter(Flying(ui))


def _figure_action(ui: Controller, verb: str, kind: type[Command]) -> Action:
    view, who = ui.view, ui.selected
    key, rank = FIGURE_KEYS.get(verb, ("", 2))
    action = partial(Action, (key,) if key else (), verb_word(verb), help=tr(kind.summary()), rank=rank, name=verb)
    if kind is Strike:
        return action(partial(arsenal.aim, ui), ready=_armed(ui) and view.can_strike(who))
    if kind is Blast:
        armed = any(weapon.area for weapon in view.fight.figures[who].weapons)
        return action(partial(arsenal.blast, ui), ready=who in view.acting and (armed or view.seat.gm), rank=2 - armed)
    if issubclass(kind, Journey):
        return action(lambda: ui.enter(Moving(ui, kind)), ready=view.can_set_out(kind, who))
    if kind is Fly:
        return action(partial(_fly, ui), ready=view.can_set_out(Move, who))
    if kind is Go and (late := view.stepping_in):
        name = who if who in late else late[0]
        label = verb_word(verb) if name == who else tr("{who}: go", who=ui.name_of(name))
        return action(partial(ui.submit, Go(name)), rank=0)._replace(label=label)
    if issubclass(kind, DoorCommand):
        return action(partial(use_door, ui, kind), ready=who in view.mine and bool(near_door(ui, kind)))
    given = {"who": who}
    if any(not slot.optional for slot in syntax_of(kind).slots) or kind.mid_prompt:
        return action(partial(compose, ui, kind, **given), ready=who in view.mine)
    command = kind(**given)
    seen = ui.foresee(command)
    at_once = verb == "pass" or not isinstance(seen, Preview) or not seen.roll
    run = partial(ui.submit, command) if at_once else partial(compose, ui, kind, **given)
    needed = verb == "reload" and not all(view.loaded(who, weapon) for weapon in view.fight.figures[who].weapons)
    return action(run, ready=isinstance(seen, Preview), rank=0 if needed else rank)


def _figure_verbs(ui: Controller, wanted: Iterable[str] = ()) -> dict[str, type[Command]]:
    kinds = verbs()
    hidden = ("answer", "use") if ui.figure and ui.figure.flies else ("answer", "use", "fly")
    order = [verb for verb in wanted or {**FIGURE_KEYS, **kinds} if verb in kinds and verb not in hidden]
    return {verb: kinds[verb] for verb in order if kinds[verb].role == "figure" and ui.view.offers(kinds[verb])}


def _affordable(ui: Controller, verb: str, kind: type[Command]) -> Action:
    """What only haste can pay for opens hasted."""
    action = _figure_action(ui, verb, kind)
    if action.ready or not ui.view.may_haste(ui.selected):
        return action
    if any(slot.field == "haste" for slot in syntax_of(kind).slots[-1:]) and (hasted := _hasted(ui, verb, kind)).ready:
        return action._replace(run=hasted.run, ready=True)
    return action


def figure_actions(ui: Controller, featured: bool = False) -> list[Action]:
    """Each takes a rehearsal, so the footer asks only for the `featured`, which may have a claim to it."""
    who = ui.selected

    def build() -> list[Action]:
        kinds = _figure_verbs(ui, () if not featured else ("go",) if ui.view.sidelined(who) else FEATURED)
        about = tr("Do any action in half the time, for a penalty token (P5).")
        haste = Action(("H",), tr("haste"), partial(_haste_menu, ui), about, ui.view.may_haste(who))
        return [
            *squad_actions(ui),
            *(ui.remember(("action", who, verb), partial(_affordable, ui, verb, kinds[verb])) for verb in kinds),
            *[haste] * ("haste" in ui.view.grants),
            *arsenal.actions(ui),
        ]

    return ui.remember(("figure actions", who, featured), build) if ui.figure else []
