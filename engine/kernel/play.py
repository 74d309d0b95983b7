"""One command in the making: the state as it changes, and the means that rules have to change it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import convert
from msgspec.structs import replace

from engine.base.messages import Given, Mention, Phrase, Text, facts_of
from engine.base.refusal import Refusal
from engine.dice.source import Chance
from engine.kernel.files import Files
from engine.kernel.moments import Moment
from engine.kernel.steps import Step
from engine.kernel.systems import Combat, Order, System
from engine.model import fog, stats
from engine.model.abilities import Bonus, Deed
from engine.model.actions import Attack, Occasion
from engine.model.events import Audience, Event, Modifier, Roll
from engine.model.figure import Figure
from engine.model.glimpses import glimpses_of
from engine.model.options import Option
from engine.model.prompts import Question
from engine.model.state import GM, Fight, Part, Pending, Prompt, Rules

M = TypeVar("M", bound=Moment)
P = TypeVar("P", bound=Part)
Standing = Mapping[str, Mapping[str, str]]
"""Standing answers given with `always`, by figure and kind of question."""
Wording = Callable[[], tuple[Text, Mapping[str, Text]]]
"""Gives a prompt's text and a note on each choice. It is called only if the question is put."""

GMS_MOD = Phrase("modifier.mod.gm", "GM's mod[: {reason}]")


class Hooks(dict[str | type[Moment], tuple[System, ...]]):
    """The systems that do anything in a hook, by its name, or at a kind of moment."""

    def __init__(self, systems: tuple[System, ...]) -> None:
        self._systems = systems

    def __missing__(self, key: str | type[Moment]) -> tuple[System, ...]:
        if isinstance(key, str):
            found = [each for each in self._systems if getattr(type(each), key) is not getattr(System, key)]
        else:
            found = [each for each in self["moment"] if issubclass(key, getattr(each.moment, "heeds", Moment))]
        return self.setdefault(key, tuple(found))


class RuleSet(NamedTuple):
    order: Order
    combat: Combat
    all: tuple[System, ...]
    grants: frozenset[str]
    replaced: frozenset[str]
    having: Hooks
    unscripted: Hooks
    """The same for a fight with no trait and no ability, in which the system that runs them is not asked."""


_tag: Callable[[Any], str] = cache(lambda kind: kind.tag())
_counts: Callable[[Modifier], int] = attrgetter("value")
_about: Callable[[Modifier], str] = attrgetter("about")


class Wait(Exception):
    """The running step needs an answer."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Rehearsed(Exception):
    """A rehearsal has come to its first roll."""

    def __init__(self, plan: Roll) -> None:
        self.plan = plan


class Foresight(Protocol):
    """Stands in for the dice while odds are worked out: it says what each roll is supposed to come to."""

    def pool(self, plan: Roll, needs: int, again: int) -> Roll: ...
    def total(self, plan: Roll) -> Roll: ...


class Play:
    """Nothing here outlives a refusal: the table takes `fight` and `events` only from a play that ends well.

    Without `chance` it is a rehearsal, in which every unanswered question is declined and the first roll ends it.
    """

    foresight: Foresight | None = None
    partied = False
    """Whether the heroes are a party, who take the place of an encounter's own."""

    def __init__(
        self,
        fight: Fight,
        rule_set: Callable[[Rules], RuleSet],
        chance: Chance | None = None,
        standing: Standing | None = None,
    ) -> None:
        self._rule_set = rule_set
        self.switch_to(fight)
        self.chance = chance
        self.standing = standing or {}
        self.seat = GM
        """The name of the seat that gave the command."""
        self.known: Fight | None = None
        """What the player who gave the command knows; paths are planned on it. None for the GM."""
        self.held: frozenset[str] = frozenset()
        """G4: the figures that connected players hold."""
        self.unattended: frozenset[str] = frozenset()
        """Those for whom nobody is there to answer."""
        self.owners: Mapping[str, str] = {}
        """The seats that figures have been handed to."""
        self.step: Step | None = None
        """The step that is running."""
        self.files: Files | None = None
        """The files that the command may name. A rehearsal has none."""
        self.events: list[Event] = []
        self.cost: Text = ""
        """What the command has been charged, in words."""
        self.keys: list[str] = []
        """The places in `Fight.answers` that the running step has looked at."""
        self.planned: dict[str, tuple[object, Roll]] = {}
        """Rolls that were foreseen for a choice, each with all that it rests on."""
        self.in_reach: object = None
        """The last attack that was found to be in reach, as all that this rests on."""
        self._silent = False
        self._lookout = fog.Lookout()

    def fork(self, silent: bool = False) -> "Play":
        """A rehearsal that starts from here. A `silent` one logs nothing."""
        fork = Play(self.fight, self._rule_set, None, self.standing)
        fork.owners, fork._silent = self.owners, silent
        return fork

    def switch_to(self, fight: Fight) -> None:
        """Go on with a fight that may have other rules."""
        self.fight = fight
        rules = self._rule_set(fight.rules)
        self.order, self.combat, self.systems, self.grants, self.replaced, self._hooks, self.having = rules
        self.traited = False
        """False only if the fight has no trait at all. Rules ask this first, and then leave at once."""
        self.scripted = False
        """Likewise, for traits, abilities and minions."""
        self._notice(fight.figures.values())

    def _notice(self, figures: Iterable[Figure]) -> None:
        if self.fight.book.traits:
            self.traited, self.scripted, self.having = True, True, self._hooks
        for figure in figures:
            if figure.traits or figure.abilities or figure.minion:
                self.traited, self.scripted, self.having = self.traited or bool(figure.traits), True, self._hooks

    # Reading

    def figure(self, who: str) -> Figure:
        """By id. A house rule may give the name."""
        try:
            return self.fight.figures[who]
        except KeyError:
            if who in self.fight.names:
                return self.fight.figures[self.fight.names[who]]
            raise Refusal("There is no figure '{name}'.", name=who) from None

    def named(self, who: str) -> Mention:
        return self.fight.named(who)

    def stat(self, figure: Figure, stat: str) -> int:
        if stat in figure.stats:
            return figure.stats[stat]
        if stat in self.combat.stats:
            return self.combat.stats[stat]
        if stat in stats.COMMON:
            return stats.COMMON[stat]
        match stat:
            case "pain_threshold":
                return max(1, self.combat.pain_threshold(self, figure))
            case "initiative":
                return self.stat(figure, "reaction") + self.stat(figure, "intuition")
        return self.combat.derived_stat(self, figure, stat) or figure.skills.get(stat, 0)

    def option(self, option: Option) -> Any:
        given = self.fight.rules.options
        return convert(given[option.name], option.shape) if option.name in given else option.default

    def part(self, kind: type[P]) -> P:
        return self.fight.parts.get(_tag(kind)) or kind()  # type: ignore[return-value]

    def modifiers(self, occasion: Occasion, mod: int = 0, parts: tuple[Modifier, ...] = ()) -> tuple[Modifier, ...]:
        """G3, G5: what every rule in use adds to a roll, and a `mod`: the GM's, unless its `parts` are given."""
        found: list[Modifier] = []
        for system in self.having["modifiers"]:
            found += filter(_counts, system.modifiers(self, occasion))
        return (*found, *(parts or ([Modifier(GMS_MOD(), mod)] if mod else ())))

    def bonuses(self, figure: Figure, to: Bonus, attack: Attack | None = None) -> tuple[Modifier, ...]:
        """K2: what traits add to a resistance roll, to initiative, to damage, to a walk or to a `defence` number."""
        found: list[Modifier] = []
        for system in self.having["bonuses"]:
            found += system.bonuses(self, figure, to, attack)
        return tuple(found)

    def bonus(self, figure: Figure, to: Bonus, attack: Attack | None = None) -> int:
        return sum(map(_counts, self.bonuses(figure, to, attack)))

    def pace(self, figure: Figure) -> int:
        """The stat `walk`, as traits leave it."""
        return max(0, self.stat(figure, "walk") + self.bonus(figure, "walk"))

    def forbidder(self, figure: Figure, deed: Deed, attack: Attack | None = None) -> Text:
        """K3: the trait that keeps the figure from this, if any. `turns.permit` refuses in its name."""
        for system in self.having["forbids"]:
            if name := system.forbids(self, figure, deed, attack):
                return name
        return ""

    def wounds(self, who: str) -> tuple[Modifier, ...]:
        figure = self.figure(who)
        return tuple(filter(_counts, self.combat.wounds(self, figure.unhurt or figure)))

    # Changing

    def update(self, **changes: Any) -> None:
        self.fight = replace(self.fight, **changes)
        if "figures" in changes or "book" in changes:
            self._notice(self.fight.figures.values())

    def put(self, figure: Figure) -> None:
        self.fight = replace(self.fight, figures={**self.fight.figures, figure.id: figure})
        if figure.traits or figure.abilities or figure.minion:
            self._notice([figure])

    def put_part(self, part: Part) -> None:
        self.fight = replace(self.fight, parts={**self.fight.parts, _tag(type(part)): part})

    def change(self, who: str, **changes: Any) -> None:
        self.put(replace(self.figure(who), **changes))

    def add(self, who: str, key: str, amount: int) -> None:
        """Change a current value by so much."""
        figure = self.figure(who)
        self.put(replace(figure, values={**figure.values, key: figure.values.get(key, 0) + amount}))

    def mark(self, who: str, mark: str, value: int = 1) -> None:
        """Set a mark; 0 removes it."""
        figure = self.figure(who)
        if figure.marks.get(mark, 0) != value:
            marks = {**figure.marks, mark: value}
            if not value:
                del marks[mark]
            self.put(replace(figure, marks=marks))

    def then(self, *steps: Pending) -> None:
        """Do these next, in this order, ahead of all that was waiting."""
        self.fight = replace(self.fight, steps=steps + self.fight.steps)

    def moment(self, moment: M) -> M:
        """Let every rule in use take part, and give the moment as they have left it."""
        for system in self.having[type(moment)]:
            system.moment(self, moment)
        return moment

    # Telling

    def audience(self, who: str) -> Audience:
        figure = self.fight.figures.get(who)
        if figure is None or figure.side == "heroes":
            return "all"
        return "veiled" if self._lookout.sees(self.fight, figure) else "gm"

    def unseen(self, *ids: str) -> set[str]:
        fight, found = self.fight, set()
        for who in ids:
            if (figure := fight.figures.get(who)) and figure.side != "heroes" and not self._lookout.sees(fight, figure):
                found.add(who)
        return found

    def blind(self, attack: Attack) -> bool:
        """Whether players watch the attacker but can't see the target. Its rolls must then leave the attacker as is."""
        return bool(self.unseen(attack.target)) and (self.handed(attack.who) or not self.unseen(attack.who))

    def handed(self, who: str) -> bool:
        return self.owners.get(who, GM) != GM

    def _log(
        self,
        kind: str,
        who: str,
        given: dict[str, Given],
        audience: Audience | None = None,
        secrets: Mapping[str, Given] | None = None,
        roll: Roll | None = None,
    ) -> None:
        """It is about `who`, any `target` and those whom the running step is aimed at.

        If the heroes can't see one of them, it is kept for the GM and for a seat that holds all that it gives away.
        Without an `audience`, it has that of `who`.
        """
        if self._silent:
            return
        audience = audience or self.audience(who)
        facts, hidden = facts_of(given), facts_of(dict(secrets)) if secrets else {}
        about = self.step.aimed_at if self.step else ()
        if "target" in facts:
            if isinstance(target := facts["target"], str):
                target = facts["target"] = self.named(target)
            about += (target.id,) if isinstance(target, Mention) else ()
        event = Event(kind, who, facts, hidden, roll, audience)
        if (figure := self.fight.figures.get(who)) and figure.own_id:
            event = replace(event, renamed=figure.name)
        all_seen = not about or (audience == "veiled" and about == (who,))
        unseen = () if all_seen else self.unseen(*about)
        if unseen or audience == "gm":
            seats = {self.owners.get(name, GM) for name in (unseen if figure and figure.hero else {event.who, *unseen})}
            event = replace(event, audience="gm", privy=tuple(seats - {GM}) if len(seats) == 1 else ())
            self.events += glimpses_of(event, self.unseen(who, *unseen), bool(figure and figure.hero))
        self.events.append(event)

    def tell(self, kind: str, who: str = "", secrets: Mapping[str, Given] | None = None, /, **facts: Given) -> None:
        """Log an event for all who can see the figures that it is about."""
        self._log(kind, who, facts, secrets=secrets)

    def confide(self, kind: str, who: str = "", /, **facts: Given) -> None:
        """Log an event that players learn of only if it concerns a hero, or a figure that they hold."""
        public = who in self.fight.figures and self.figure(who).hero
        self._log(kind, who, facts, "all" if public else "gm")

    def call(self, kind: str, called: Collection[str], /, **facts: Given) -> None:
        """Log an event that names nobody, for all who can see one of the figures that it calls on."""
        if len(self.unseen(*called)) < len(called):
            self.events.append(Event(kind, facts=facts_of(facts)))
        else:
            seats = {self.owners.get(name, GM) for name in called} - {GM}
            self.events.append(Event(kind, facts=facts_of(facts), audience="gm", privy=tuple(sorted(seats))))

    def show(self, roll: Roll, kind: str = "", /, **facts: Given) -> Roll:
        logged = roll
        if roll.modifiers and any(map(_about, roll.modifiers)):
            kept = [each if self.unseen(each.about) else replace(each, about="") for each in roll.modifiers]
            logged = replace(roll, modifiers=tuple(kept))
        self._log(f"roll.{kind or roll.purpose}", roll.who, facts, roll=logged)
        return roll

    def confide_roll(self, roll: Roll, /, **facts: Given) -> None:
        """Log a roll as `confide` does an event."""
        self._log(f"roll.{roll.purpose}", roll.who, facts, "all" if self.figure(roll.who).hero else "gm", roll=roll)

    # Asking

    def ask(
        self,
        who: str,
        question: Question,
        wording: Wording,
        choices: tuple[str, ...] | None = None,
        policy: Callable[[str], str] | None = None,
        attack: Attack | None = None,
    ) -> str:
        """Someone's decision. `policy` turns a standing answer such as `best` into a choice, or ASK."""
        choices = choices or question.choices
        if len(choices) == 1 and not question.even_alone:
            return question.declines or choices[-1]
        key = self.key(who, question.kind)
        if (answer := self.fight.answers.get(key)) in choices:
            return answer
        if self.chance is None:
            return question.declines or choices[-1]
        if not (self.fight.prompt and self.fight.prompt.key == key):
            standing = self.standing_answer(who, question)
            fallbacks = (question.for_others, question.declines or choices[-1]) if who in self.unattended else ()
            for each in (standing, *fallbacks):
                if (choice := policy(each) if policy and each in question.policies else each) in choices:
                    return choice
        suggested = policy(question.for_others) if policy and question.for_others in question.policies else ""
        text, notes = wording()
        suggested *= suggested in choices
        raise Wait(Prompt(who, question.kind, choices, key, text, dict(notes), suggested, attack=attack))

    def standing_answer(self, who: str, question: Question) -> str:
        if given := self.standing.get(who, {}).get(question.kind):
            return given
        figure = self.fight.figures.get(who)
        default = question.for_heroes if figure and figure.hero else question.for_others
        return figure.always.get(question.kind, default) if figure else default

    def real_dice(self, who: str) -> bool:
        figure = self.fight.figures.get(who)
        return bool(((figure and figure.dice) or self.fight.rules.options.get("dice")) == "table")

    def key(self, who: str, topic: str) -> str:
        self.keys.append(key := f"{len(self.keys)} {topic} {who}")
        return key
