"""An open prompt, for the seat that may answer it."""

from collections.abc import Collection, Iterator
from functools import partial

from msgspec.structs import replace

from engine.base.messages import decimal, msg, signed, tr, worded
from engine.commands import Always, Answer, key_word, syntax_of
from engine.grid import Cell
from engine.model import ASK, BLOCK_WITH, CHOICE, EXTRAS, QUESTIONS, Ability, Prompt, Response, extras_of, with_extra
from engine.narration import abilities
from engine.referee import Odds, defences, other_blocks
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import odds, preview
from tui.drawing.layout import Form, Part, lay_out, note
from tui.input.keys import Action, cycled
from tui.modes import bindings
from tui.modes.mods import mod_action
from tui.modes.popups import Item, Menu
from tui.text.spans import Row, Span, clickable, fit, flow, width_of, wrap

POLICIES = {
    "best": msg("the larger pool after tokens"),
    "any": msg("ask, and offer a block if any weapon can be paid for"),
    "attacks": msg("ask only about attacks and the watched figure"),
    "watched": msg("ask only about the watched figure"),
    "serious": msg("ask only if the blow would leave half or less"),
    "dire": msg("ask only if the blow would leave the hero dying or down"),
    "first": msg("use the first reaction that is offered"),
    "stay": msg("leave the figure where it is"),
    ASK: msg("ask every time"),
}
RIDER_KEYS = {"defence": "d", "resist": "s", "damage": "t", "react": "x"}


class Answering(Mode):
    def __init__(self, ui: Controller, prompt: Prompt) -> None:
        super().__init__(ui)
        self.prompt, self._at = prompt, prompt.choices.index(prompt.suggested or prompt.choices[0])
        self.response = Response()

    @property
    def offered(self) -> tuple[str, ...]:
        """A chosen weapon may make a block possible that was not."""
        return tuple(dict.fromkeys([*self.prompt.choices, *["block"] * bool(self.response.weapon)]))

    @property
    def _abilities(self) -> tuple[Ability, ...]:
        """A question may be for the GM, who is no figure."""
        figure = self.ui.view.fight.figures.get(self.prompt.who)
        return figure.abilities if figure else ()

    def way(self, choice: str) -> str:
        """The key of the choice's note, given the weapon and the extras."""
        if choice == "block" and self.response.weapon:
            return BLOCK_WITH + self.response.weapon
        way = " ".join((choice, *self.response.extras))
        return way if way in self.prompt.notes else choice

    def label(self, choice: str) -> str:
        if choice == "block" and self.response.weapon:
            return tr("block with {weapon}", weapon=self.response.weapon)
        return " ".join([worded(CHOICE(choice)), *map(key_word, self.way(choice).split()[1:])])

    def valid(self) -> bool:
        return self.ui.is_asking(self)

    def answer(self, *words: str) -> None:
        added = Response() if words == ("none",) else self.response
        self.ui.submit(Answer(self.prompt.who, words, added.weapon * (words == ("block",)), added.extras, added.mods))

    def amend(self, field: str, value: object) -> None:
        self.response = replace(self.response, **{field: value})

    def next_weapon(self) -> None:
        self.amend("weapon", cycled(["", *other_blocks(self.prompt)], self.response.weapon))
        self._at = self.offered.index("block") if "block" in self.offered else 0

    def _toggle(self, word: str) -> Action:
        extras, held = self.response.extras, EXTRAS[word].held(self.ui.view.fight.figures[self.prompt.who])
        label = tr("no {option}", option=key_word(word)) if word in extras else key_word(word)
        return Action(
            (word[0],),
            label,
            partial(self.amend, "extras", with_extra(extras, word, word not in extras)),
            ready=held > 0,
        )

    def additions(self) -> list[Action]:
        """What a defence or a resistance roll can take."""
        ui, prompt, now = self.ui, self.prompt, self.response
        if not QUESTIONS[prompt.kind].responds:
            return []
        view, (*_, slot) = ui.view, syntax_of(Answer).slots
        actions = [
            Action(("w",), tr("block with…"), self.next_weapon, ready=bool(other_blocks(prompt)), rank=0),
            *(self._toggle(extra.word) for extra in extras_of("answer")),
            mod_action(ui, "+", slot, now.mods, partial(self.amend, "mods")),
        ]
        if prompt.kind == "defence" and "resist" in view.grants:
            asks = view.standing_answer(prompt.who, "resist") == ASK
            toggle = partial(ui.submit, Always(prompt.who, "resist", "roll" if asks else ASK))
            label = tr("resist at once") if asks else tr("ask to resist")
            actions.append(Action(("r",), label, toggle, tr("Whether to be asked before a resistance roll.")))
        return actions

    def riders(self) -> list[tuple[Action, str, bool]]:
        """What this answer settles too: the key that steps its choices, the choice, and whether that may spend."""
        waits, found = self.ui.table.waits, []
        for rider, choice in waits.riders(self.ui.view):
            step = partial(waits.prefer, self.prompt.who, rider.kind, cycled(list(rider.choices), choice))
            about = tr("Settle it now, so that this attack asks nothing more.")
            action = Action((RIDER_KEYS[rider.kind],), str(rider.label), step, about, rank=1 + (choice != "roll"))
            found.append((action, str(rider.choices[choice]), choice != "roll"))
        return found

    def _rider_parts(self) -> Iterator[Part]:
        for action, choice, spends in self.riders():
            row = [Span(f"{action.key} ", "key"), Span(f"{action.label}: ", "dim"), Span(choice)]
            yield note(0 if spends else 3, clickable([row], action.run)[0])

    def crowded(self) -> bool:
        return any(spends for *_, spends in self.riders())

    def stand_by(self, standing: str) -> None:
        self.ui.submit(Always(self.prompt.who, self.prompt.kind, standing))
        if standing in self.prompt.choices:
            self.answer(standing)

    def always(self) -> None:
        answers = QUESTIONS[self.prompt.kind].standing_of(self._abilities)
        items = [
            Item(str(CHOICE(each)), partial(self.stand_by, each), str(POLICIES.get(each, msg("now and from now on"))))
            for each in answers
        ]
        self.ui.enter(Menu(self.ui, tr("{who} always answers", who=self.ui.name_of(self.prompt.who)), items))

    def step(self, by: int) -> None:
        self._at = (self._at + by) % len(self.offered)

    def point(self, cell: Cell, what: str) -> None:
        """A stray click on the map must not answer."""
        self.ui.put_cursor(cell)

    def own_actions(self) -> list[Action]:
        offered = self.offered
        return [
            Action(("enter",), self.label(offered[self._at]), partial(self.answer, offered[self._at]), rank=0),
            *(
                Action((str(key),), worded(CHOICE(choice)), partial(self.answer, choice), rank=2)
                for key, choice in enumerate(offered, 1)
            ),
            Action(("down", "right"), tr("next choice"), partial(self.step, 1)),
            Action(("up", "left"), tr("previous choice"), partial(self.step, -1), rank=2),
            *self.additions(),
            *(action for action, *_ in self.riders()),
        ]

    def actions(self) -> list[Action]:
        always = Action(("a",), tr("always…"), self.always, tr("Give a standing answer."), rank=0)
        back = self.back()._replace(ready=self.ui.left_to_player(self.prompt.who))
        suggested = offer.actions() if (offer := self.ui.suggestion()) else []
        return [*self.own_actions(), *suggested, always, back, *bindings.general(self.ui)]

    def title(self) -> list[Span]:
        return [Span(str(self.prompt.text), "heading")]

    def _names(self) -> list[Row]:
        return [
            clickable(
                [[Span(f"{at + 1} ", "key"), Span(f" {self.label(choice)} ", "chosen" if at == self._at else "bold")]],
                partial(self.answer, choice),
            )[0]
            for at, choice in enumerate(self.offered)
        ]

    def _note(self, choice: str) -> str:
        """What it costs and gives. A reaction says what it does in words."""
        said = str(self.prompt.notes.get(self.way(choice), ""))
        own = (each for each in self._abilities if each.name == choice)
        ability = next(own, None) if QUESTIONS[self.prompt.kind].own_choices else None
        return (
            said.replace(ability.hit, abilities.summary(ability), 1)
            if ability and ability.hit and not ability.text
            else said
        )

    def _table(self, found: dict[str, Odds], columns: int, beneath: Collection[str], width: int) -> list[Row]:
        """The odds of the attack against each defence. Notes that don't fit beside them go under these choices."""
        heads = [tr("Is hit"), tr("Goes down"), tr("Damage")]
        records = []
        for name, choice in zip(self._names(), self.offered, strict=True):
            each = found.get(choice)
            values: list[float | str] = [each.hit, each.drop, decimal(each.mean, ".1f")] if each else ["", "", ""]
            records.append(
                odds.Record(name, values, self._note(choice), choice in beneath, partial(self.answer, choice))
            )
        return odds.table(heads[:columns], records, width)

    def _list(self, width: int) -> list[Row]:
        names = self._names()
        column = max(map(width_of, names)) + 1
        rows = (
            clickable(wrap([*fit(name, column), Span(self._note(choice))], width, 4), partial(self.answer, choice))
            for name, choice in zip(names, self.offered, strict=True)
        )
        return [row for each in rows for row in each]

    def _in_a_line(self, width: int) -> list[Row]:
        return flow(self._names(), width) + wrap([Span(self._note(self.offered[self._at]))], width)

    def fitted(self, width: int, height: int) -> list[Row]:
        view = self.ui.view
        forms = [Form(0, self._in_a_line), Form(1, self._list)]
        found = self.ui.remember(("defences", self.response), lambda: defences(view, self.response))
        stranger = attack.who if (attack := self.prompt.attack) and not view.knows(attack.who) else ""
        blind = stranger and len(found) > 1 and len({(round(e.hit, 2), round(e.mean, 1)) for e in found.values()}) == 1
        if found and not blind:
            forms.append(Form(2, partial(self._table, found, 3, [self.offered[self._at]])))
            forms.append(Form(2.5, partial(self._table, found, 1, self.offered)))
            forms.append(Form(4, partial(self._table, found, 3, self.offered)))
        parts = [Part(forms), *self._rider_parts()]
        added = [f"{signed(each.value)} {each.reason}".strip() for each in self.response.mods]
        if added := added + [str(EXTRAS[word].shown(count=1)) for word in self.response.extras]:
            parts.append(note(3, [Span(tr("Added to the roll:") + " ", "dim"), Span(", ".join(added), "key")]))
        if offer := self.ui.suggestion():
            parts += [note(5.5, row) for row in offer.preview(width)[:1]]
        if attack:
            parts += [note(5, [Span(each, "token")]) for each in abilities.traits_in_defence(view, attack)]
        if blind:  # a guess that makes every choice alike would say that it doesn't matter, when it may
            unknown = tr("No odds: they depend on numbers that only the GM knows.")
            parts.append(note(2, [Span(unknown, "dim")]))
        elif stranger:
            assumed = tr("The odds take {who} to have ordinary stats and gear.", who=view.fight.named(stranger))
            parts.append(note(6, [Span(assumed, "dim")]))
        return lay_out(parts, width, height)

    def preview(self, width: int) -> list[Row]:
        return self.fitted(width, preview.BRIEF)
