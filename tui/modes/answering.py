"""An open prompt, for the seat that may answer it."""

from functools import partial

from msgspec.structs import replace
from rich.cells import cell_len

from engine.base.messages import msg, signed, tr
from engine.commands import Always, Answer, syntax_of
from engine.grid import Cell
from engine.model import ASK, BLOCK_WITH, CHOICE, EXTRAS, QUESTIONS, Prompt, Response, extras_of, with_extra
from engine.referee import defences, other_blocks
from tui.control.controller import Controller
from tui.control.mode import Mode
from tui.drawing import odds
from tui.input.editline import EditLine
from tui.input.keys import Action
from tui.modes import bindings
from tui.modes.modding import mod_action
from tui.modes.popups import Item, Menu
from tui.text.spans import Row, Span, clickable, cut, fit, flow, width_of, wrap

ODDS_COLUMN = 60
POLICIES = {
    "best": msg("the larger pool after tokens"),
    "any": msg("ask, and offer a block if any weapon can be paid for"),
    "attacks": msg("ask only about attacks and the watched figure"),
    "watched": msg("ask only about the watched figure"),
    "serious": msg("ask only if the blow would leave half or less"),
    ASK: msg("ask every time"),
}


class Answering(Mode):
    def __init__(self, ui: Controller, prompt: Prompt) -> None:
        super().__init__(ui)
        self.prompt, self._at = prompt, prompt.choices.index(prompt.suggested or prompt.choices[0])
        self.response = Response()

    @property
    def offered(self) -> tuple[str, ...]:
        """A chosen weapon may make a block possible that was not."""
        return tuple(dict.fromkeys([*self.prompt.choices, *["block"] * bool(self.response.weapon)]))

    def way(self, choice: str) -> str:
        """The key of the choice's note, given the weapon and the extras."""
        if choice == "block" and self.response.weapon:
            return BLOCK_WITH + self.response.weapon
        way = " ".join((choice, *self.response.extras))
        return way if way in self.prompt.notes else choice

    def label(self, choice: str) -> str:
        if choice == "block" and self.response.weapon:
            return tr("block with {weapon}", weapon=self.response.weapon)
        return " ".join([str(CHOICE(choice)), *map(tr, self.way(choice).split()[1:])])

    def valid(self) -> bool:
        return self.ui.is_asking(self)

    def answer(self, *words: str) -> None:
        added = Response() if words == ("none",) else self.response
        self.ui.submit(Answer(self.prompt.who, words, added.weapon * (words == ("block",)), added.extras, added.mods))

    def amend(self, field: str, value: object) -> None:
        self.response = replace(self.response, **{field: value})

    def next_weapon(self) -> None:
        weapons = ["", *other_blocks(self.prompt)]
        self.amend("weapon", weapons[(weapons.index(self.response.weapon) + 1) % len(weapons)])
        self._at = self.offered.index("block") if "block" in self.offered else 0

    def _toggle(self, word: str) -> Action:
        extras, held = self.response.extras, EXTRAS[word].held(self.ui.view.fight.figures[self.prompt.who])
        label = tr("no {option}", option=tr(word)) if word in extras else tr(word)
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

    def stand_by(self, standing: str) -> None:
        self.ui.submit(Always(self.prompt.who, self.prompt.kind, standing))
        if standing in self.prompt.choices:
            self.answer(standing)

    def always(self) -> None:
        answers = QUESTIONS[self.prompt.kind].standing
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
                Action((str(key),), str(CHOICE(choice)), partial(self.answer, choice), rank=2)
                for key, choice in enumerate(offered, 1)
            ),
            Action(("down", "right"), tr("next choice"), partial(self.step, 1)),
            Action(("up", "left"), tr("previous choice"), partial(self.step, -1), rank=2),
            *self.additions(),
        ]

    def actions(self) -> list[Action]:
        always = Action(("a",), tr("always…"), self.always, tr("Give a standing answer."), rank=0)
        back = self.back()._replace(ready=self.ui.left_to_player(self.prompt.who))
        return [*self.own_actions(), always, back, *bindings.general(self.ui)]

    def title(self) -> list[Span]:
        return [Span(str(self.prompt.text), "heading")]

    def preview(self, width: int) -> list[Row]:
        rows, longest, view = [], max(cell_len(self.label(each)) for each in self.offered), self.ui.view
        found = self.ui.remember(("defences", self.response), lambda: defences(view, self.response))
        for number, choice in enumerate(self.offered):
            label = self.label(choice)
            name = Span(f" {cut(label, longest)} ", "chosen" if number == self._at else "bold")
            row = [Span(f"{number + 1} ", "key"), name, Span(f" {self.prompt.notes.get(self.way(choice), '')}")]
            lines = [row]
            if choice in found:
                note = odds.defence_note(found[choice])
                column = max(width_of(row), min(ODDS_COLUMN, width - len(note) - 1))
                lines = flow([fit(row, column), [Span(note, "dim")]], width, " ", longest + 5)
            rows += clickable([line for each in lines for line in wrap(each, width)], partial(self.answer, choice))
        added = [f"{signed(each.value)} {each.reason}".strip() for each in self.response.mods]
        if added := added + [str(EXTRAS[word].shown(count=1)) for word in self.response.extras]:
            rows += wrap([Span(tr("Added to the roll:") + " ", "dim"), Span(", ".join(added), "key")], width)
        if (attack := self.prompt.attack) and not view.knows(attack.who):
            assumed = tr("The odds take {who} to have ordinary stats and gear.", who=view.fight.named(attack.who))
            rows.append([Span(assumed, "dim")])
        return rows


class EnteringDice(Answering):
    def __init__(self, ui: Controller, prompt: Prompt) -> None:
        super().__init__(ui, prompt)
        self.line = EditLine()

    def own_actions(self) -> list[Action]:
        words = self.line.text.split()
        return [
            Action(
                ("enter",),
                tr("use these faces") if words else tr("let the board roll"),
                partial(self.answer, *words),
                rank=0,
            ),
            Action(("backspace",), tr("erase"), partial(self.line.press, "backspace"), ready=bool(words)),
        ]

    def press(self, key: str) -> None:
        if key.isdigit() or key in (" ", ","):
            self.line.insert(key)
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        self.line.insert(text)

    def preview(self, width: int) -> list[Row]:
        sides = self.prompt.dice[1] if self.prompt.dice else 0
        faces = (
            [Span(f"[{face}]", "key", partial(self.line.insert, f"{face} "))] for face in range(1, min(sides, 20) + 1)
        )
        hint = [Span(tr("Type or click the faces that you rolled. Enter alone lets the board roll."), "dim")]
        return [[Span(tr("Faces:") + " "), *self.line.row(width - 8)], *flow(faces, width, " "), hint]
