"""Using an ability (A1)."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.base.messages import Given as Fact
from engine.base.messages import msg
from engine.base.refusal import Refusal
from engine.base.text import excerpt, pick
from engine.grid.cells import Cell, cell_name
from engine.kernel import mods
from engine.kernel.command import FigureCommand
from engine.kernel.play import Play
from engine.kernel.syntax import syntax_of
from engine.kernel.words import WORDS, Given, Word
from engine.model.abilities import Ability
from engine.model.actions import FREE, Cause, Usage
from engine.model.events import Modifier
from engine.model.extras import EXTRAS, Extras
from engine.model.figure import Figure, Weapon
from engine.rules import turns
from engine.rules.abilities import aiming, contests, joining, paying, supply
from engine.rules.commands.attack import Blast, Strike
from engine.rules.effects import scope


def _means(figure: Figure) -> dict[str, Ability | Weapon]:
    """By name. An ability hides a weapon of its name, which `attack` still takes."""
    return {each.name: each for each in figure.weapons} | {each.name: each for each in figure.abilities}


def _named(play: Play, who: str, word: str) -> Ability | Weapon:
    if not (means := _means(play.figure(who))):
        if play.fight.veiled and not (play.figure(who).hero or play.handed(who)):
            raise Refusal("You don't know what {who} can do. Name a figure of your own.", who=play.named(who))
        raise Refusal("{who} has no ability and no weapon. Use `act`.", who=play.named(who))
    return means[pick(word, means, msg("ability or weapon"))]


def _dials(play: Play, given: Given) -> Iterable[str]:
    ability = _means(play.figure(given["who"])).get(given.get("ability", ""))
    return [ability.dial.name] if isinstance(ability, Ability) and ability.dial else []


def _dial(word: str, play: Play, given: Given) -> str:
    if dials := _dials(play, given):
        return pick(word, list(dials), msg("dial"))
    raise Refusal("{word} doesn't belong here. Write: {usage}", word=excerpt(word), usage=syntax_of(Use).usage)


WORDS["ABILITY"] = Word(
    msg("ability or weapon"),
    lambda play, given: _means(play.figure(given["who"])),
    lambda word, play, given: _named(play, given["who"], word).name,
    one=msg("an ability or a weapon"),
)
WORDS["DIAL"] = Word(msg("dial"), _dials, _dial, one=msg("a dial"))


class Use(FigureCommand, frozen=True, tag="use"):
    """Use an ability on figures, at a cell, or else on the user. A weapon's name attacks."""

    syntax = (
        "use ability:ABILITY [on=targets:NAME,…] [at=at:CELL] [dial:DIAL] [setting:±N] [mode=mode:MODE] "
        "[haste] [extras] [mod=mod:MOD…] [anyway]"
    )

    ability: str
    targets: tuple[str, ...] = ()
    at: Cell | None = None
    dial: str = ""
    setting: int | None = None
    mode: str = ""
    haste: bool = False
    extras: Extras = ()
    mod: tuple[Modifier, ...] = ()
    anyway: bool = False

    def open_to_players(self, play: Play) -> bool:
        return not self.anyway

    def means(self, play: Play) -> Ability | Weapon:
        return _named(play, self.who, self.ability)

    def run(self, play: Play) -> None:
        if isinstance(means := self.means(play), Weapon):
            self.as_attack(means).run(play)
        else:
            self._use(play, means)

    def as_attack(self, weapon: Weapon) -> Strike | Blast:
        if self.dial or self.setting is not None:
            raise Refusal("{name} has no dial. Leave out the number.", name=weapon.name)
        who, name, haste, extras, mod, anyway = self.who, weapon.name, self.haste, self.extras, self.mod, self.anyway
        if len(self.targets) == 1 and self.at is None:
            return Strike(who, self.targets[0], name, haste, extras, mod, anyway, self.mode)
        if weapon.area and not self.targets and (self.at or weapon.area.shape == "around"):
            return Blast(who, self.at or (0, 0), name, None, 0, haste, extras, mod, anyway, self.mode)
        raise Refusal("The {weapon} attacks one figure. Name it after `on`.", weapon=name)

    def sweep(self, play: Play, ability: Ability) -> aiming.Sweep:
        targets = tuple(play.figure(who).id for who in self.targets)
        return aiming.sweep(play.fight, ability, play.figure(self.who), targets, self.at, self.anyway, play.known)

    def _check_words(self, play: Play, ability: Ability) -> None:
        if self.mode:
            raise Refusal("Only a weapon has modes. Leave out `mode`.")
        if self.dial and self.setting is None:
            raise Refusal("Give a number after `{dial}`.", dial=self.dial)
        turns.require_extras(play, self.extras)
        for word in self.extras:
            if "test" not in EXTRAS[word].verbs and not ability.attacks:
                raise Refusal("{name} is no attack. Leave out `{word}`.", name=ability.name, word=word)
        rolls = ability.roll is not None or (ability.scatter and ability.scatter.roll is not None)
        if not rolls and (self.extras or self.mod):
            raise Refusal("{name} has no roll of its own to add to. Leave out `edge` and `mod`.", name=ability.name)

    def _use(self, play: Play, ability: Ability) -> None:
        who = turns.able(play, self.who).id
        self._check_words(play, ability)
        numbers = supply.dialled(play, who, ability, self.setting)
        targets, _, aim = self.sweep(play, ability)
        cause = Cause(who, "", ability.name, scope.new_use(play), numbers, aim, ability.area)
        usage = Usage(ability, cause, self.extras, mods.credited(play, self.mod), self.anyway)
        first = "" if ability.area else next(iter(targets), "")
        attack = contests.attack_of(usage, first or who) if ability.attacks else None
        paying.admit(play, ability, replace(cause, target=first), attack)
        effort = paying.pay(play, who, ability, self.haste)
        usage = replace(usage, ability=joining.as_used(play, who, ability, targets))
        self._announce(play, usage, () if ability.area else targets)
        if effort:
            for system in play.systems:
                system.action_begins(play, who, effort)
            play.then(turns.Done(who, effort))
        contests.commit(play, usage, targets, *(play.order.interruptions(play, who, effort.verb) if effort else ()))

    def _announce(self, play: Play, usage: Usage, targets: tuple[str, ...]) -> None:
        """Players who see the user learn the ability's name, and nothing of a target that is out of their sight."""
        ability, cause = usage.ability, usage.cause
        secrets: dict[str, Fact] = {} if play.cost in ("", FREE) else {"cost": play.cost}
        for name, setting in cause.numbers.items():
            secrets |= {"dial": name, "setting": setting}
        facts: dict[str, Fact] = {"name": ability.name}
        if targets not in ((), (self.who,)):
            (secrets if play.unseen(*targets) else facts)["targets"] = [*map(play.named, targets)]
        if cause.aim and not (ability.area and ability.area.shape == "around"):
            facts["at"] = cell_name(cause.aim)
        if play.figure(self.who).hero and play.unseen(*targets):
            secrets.pop("targets", None)
        play.tell("use.area" if ability.area else "use", self.who, secrets, **facts)
