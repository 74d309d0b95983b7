"""The forms of abilities and traits: one of them, and those that a figure has."""

from collections.abc import Callable
from functools import partial

from engine.base.language import speaking, spoken
from engine.base.messages import tr, worded
from engine.commands import Amend, Command, Define, Grant, Include, Kind, Revoke, Undefine
from engine.content import form
from engine.content.form import Ability, Book, Trait
from engine.model import Figure
from engine.narration import manual
from tui.control.controller import Controller
from tui.editor.fields import ListForm, ask_name, item
from tui.modes.popups import Item, Menu, Sheet
from tui.text.spans import Row, Span, wrap

Entry = Ability | Trait
SENTENCE_ROWS = 5


def shelved(book: Book, kind: Kind) -> list[Entry]:
    return [*book.abilities.values()] if kind == "ability" else [*book.traits.values()]


def held(figure: Figure, kind: Kind) -> tuple[Entry, ...]:
    return figure.abilities if kind == "ability" else figure.traits


class EntryForm(Sheet):
    """It follows the entry by its place among the holder's, or the book's, so that it survives a change of name."""

    def __init__(self, ui: Controller, kind: Kind, place: int, who: str = "") -> None:
        super().__init__(ui, tr("Edit an ability") if kind == "ability" else tr("Edit a trait"))
        self._kind: Kind = kind
        self._place, self._who, self._alone = place, who, False
        self._count = len(self._entries())

    def _entries(self) -> list[Entry]:
        fight = self.ui.view.fight
        return [*held(fight.figures[self._who], self._kind)] if self._who else shelved(fight.book, self._kind)

    def valid(self) -> bool:
        return (not self._who or self._who in self.ui.view.fight.figures) and len(self._entries()) == self._count

    @property
    def entry(self) -> Entry:
        return self._entries()[self._place]

    @property
    def _in_book(self) -> bool:
        return self.entry in shelved(self.ui.view.fight.book, self._kind)

    def _change(self, key: str, text: str) -> Command:
        table = form.changed(self.entry, key, text)
        if self._in_book and not self._alone:
            return Define(self._kind, self.entry.name, form.as_typed(self.entry, table))
        listed = "abilities" if self._kind == "ability" else "traits"
        return Amend(self._who, f"{listed}.{self._place + 1}", form.written(table))

    def _switch(self) -> None:
        self._alone = not self._alone

    def intro(self, width: int) -> list[Row]:
        rows = wrap([Span(manual.in_full(self.entry), "good")], width, 0)
        return rows if len(rows) <= SENTENCE_ROWS else [*rows[: SENTENCE_ROWS - 1], [Span("…", "good")]]

    def build(self) -> list[Item]:
        ui, entry = self.ui, self.entry
        items = [item(ui, field, self._change, entry) for field in form.entry_fields(ui.view.fight, entry)]
        if self._who and self._in_book:
            reach = tr("changes: this figure's alone") if self._alone else tr("changes: for all who have it")
            items.insert(1, Item(reach, self._switch, tr("It comes from the book. Choose to switch.")))
        drop = Revoke(self._who, self._kind, entry.name) if self._who else Undefine(self._kind, entry.name)
        return [*items, Item(tr("take it away"), partial(ui.submit, drop))]


class Catalogue(Menu):
    """The whole description of the entry under the cursor shows before it is chosen."""

    def __init__(self, ui: Controller, heading: str, offers: list[tuple[Item, str]]) -> None:
        super().__init__(ui, heading, [each for each, _ in offers])
        self._described = {each.label: words for each, words in offers}

    def intro(self, width: int) -> list[Row]:
        chosen = self.chosen()
        rows = wrap([Span(self._described[chosen.label] if chosen else "", "good")], width, 0)
        return [*rows, *[[]] * SENTENCE_ROWS][: max(SENTENCE_ROWS, min(len(rows), 9))]


def write_new(ui: Controller, kind: Kind, who: str = "", keys: str = "{}") -> None:
    def begin(name: str) -> None:
        ui.submit(Define(kind, name, keys))
        ui.catch_up()
        if who:
            ui.submit(Grant(who, kind, name))
            ui.catch_up()
        fight = ui.view.fight
        entries = held(fight.figures[who], kind) if who else shelved(fight.book, kind)
        names = [each.name.casefold() for each in entries]
        ui.enter(EntryForm(ui, kind, names.index(" ".join(name.split()).casefold()), who))

    ask_name(ui, tr("What is it called?"), begin)


def _offer(ui: Controller, kind: Kind, who: str) -> None:
    def take(entry: Entry, source: str) -> None:
        if source:
            ui.submit(Include(source))
        ui.submit(Grant(who, kind, entry.name))

    fight, offers = ui.view.fight, list[tuple[Item, str]]()
    seen = {each.name.casefold() for each in held(fight.figures[who], kind)}
    shipped = sorted(form.shipped().items(), key=lambda pair: len(pair[1].abilities) + len(pair[1].traits))
    for source, book in (("", fight.book), *shipped):
        note = tr("includes the book {name}", name=source) if source else tr("in this encounter's book")
        with speaking(spoken(), partial(form.in_books, (source,)) if source else ui.table.shipped):
            for entry in shelved(book, kind):
                if entry.name.casefold() not in seen:
                    seen.add(entry.name.casefold())
                    offer = Item(worded(entry.name), partial(take, entry, source), note, name=entry.name)
                    offers.append((offer, manual.in_full(entry)))
    ui.enter(Catalogue(ui, tr("Give {who}", who=fight.figures[who]), offers))


def opener(ui: Controller, kind: Kind, place: int, who: str = "") -> Callable[[], None]:
    return lambda: ui.enter(EntryForm(ui, kind, place, who))


def of_figure(ui: Controller, kind: Kind, who: str) -> None:
    def build() -> list[Item]:
        entries = held(ui.view.fight.figures[who], kind)
        return [
            *(Item(each.name, opener(ui, kind, place, who), manual.gist(each)) for place, each in enumerate(entries)),
            Item(tr("new…"), partial(write_new, ui, kind, who), tr("Write one from nothing.")),
            Item(tr("from a book…"), partial(_offer, ui, kind, who), tr("This encounter's, or a shipped one.")),
        ]

    heading = tr("Abilities") if kind == "ability" else tr("Traits")
    ui.enter(ListForm(ui, heading, build))
