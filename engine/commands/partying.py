"""Commands for a party that lasts, and for players' own sheets."""

from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Text, msg
from engine.base.refusal import Refusal
from engine.base.text import matching, pick
from engine.content import writer
from engine.content.editing import Amend
from engine.content.folder import check_free, toml_name
from engine.kernel.command import Command
from engine.kernel.play import Play
from engine.kernel.syntax import write
from engine.kernel.words import WORDS
from engine.model import books
from engine.model.events import Event
from engine.model.figure import Figure
from engine.model.seats import WATCH, Seat
from engine.model.state import GM, Book
from engine.referee.resolving import rehearse
from engine.rules import supplies
from engine.rules.commands.campaign import enlist
from engine.rules.commands.overrides import Heal
from engine.saves.history import Brought
from engine.table.requests import TableCommand
from engine.table.table import Table
from engine.tokens.hero import EndSession, HeroPool

if TYPE_CHECKING:
    from engine.content.party.bringing import Offer

OWN_KEYS = (
    *("stats", "skills", "resources", "armour", "weapons", "abilities", "traits", "immune", "weak"),
    *("flies", "climbs", "vision"),
)
"""What a player may change. A name, a size or a squad could clash with a secret."""

# Only the table knows what waits, and a seat may have lost its hero, so any word is taken.
WORDS["SENDER"] = WORDS["SEAT"]._replace(read=WORDS["WORD"].read)


def check_leave(table: Table) -> None:
    if not table.history.sheets:
        raise Refusal("The GM keeps the sheets at this table. Ask for `party sheets on`.")


def bring(table: Table, seat: Seat, data: bytes) -> list[Text]:
    """Lay a character before the GM, in place of any that this seat has sent before."""
    from engine.content.party.bringing import read_offer

    check_leave(table)
    offer = read_offer(data)
    others = (each for each in table.view(seat).fight.figures.values() if each.hero and each.id != seat.name)
    if offer.hero.name.casefold() in (each.name.casefold() for each in others):
        raise Refusal("There is a {name} already. Choose another name.", name=offer.hero.name)
    brought = Brought(offer.written, tuple(map(str, offer.remarks)))
    table.offers_read[brought] = offer
    event = replace(table.event("party.offered", seat, name=offer.hero.name), seats=(seat.name, GM))
    table.note(None, seat, [event], offers={seat.name: brought})
    held = table.fight.figures.get(seat.name) if seat.name != WATCH else None
    if held and held.hero:
        verdict = msg("{name} waits for the GM, to take the place of {who}.", name=offer.hero, who=held)
    else:
        verdict = msg("{name} waits for the GM, to join as a new hero.", name=offer.hero)
    return [*offer.remarks, verdict]


class KeepParty(TableCommand, frozen=True, tag="party.keep"):
    """Make the heroes a party in a file of its own, which play then keeps up to date."""

    syntax = "party keep file:WORD [replace]"
    role = "gm"

    file: str
    replace: bool = False

    def run_at(self, table: Table, seat: Seat) -> None:
        from engine.table import party_file

        path = table.folder_for(seat).place(toml_name(self.file))
        check_free(path, self.replace)
        party_file.keep(table, path, write(self, table.fight))


class RestParty(Command, frozen=True, tag="party.rest"):
    """Between fights, make the living heroes whole, end their conditions and close the session of hero tokens."""

    syntax = "party rest"

    def run(self, play: Play) -> None:
        if play.fight.running:
            raise Refusal("The heroes can't rest during a fight. `end` closes it.")
        living = [each for each in play.fight.figures.values() if each.hero and each.status != "dead"]
        if not living:
            raise Refusal("Nobody is alive to rest.")
        supplies.refill_side(play, "heroes")
        for hero in living:
            play.put(replace(hero, conditions=()))
            Heal(hero.id, "full").run(play)
        if play.part(HeroPool).in_session:
            EndSession().run(play)


class OwnSheets(TableCommand, frozen=True, tag="party.sheets"):
    """Let players change their own sheets and bring characters over SSH, or stop that."""

    syntax = "party sheets setting:on|off"
    role = "gm"

    setting: Literal["on", "off"]

    def run_at(self, table: Table, seat: Seat) -> None:
        table.note(self, seat, [Event(f"party.sheets.{self.setting}")], sheets=self.setting == "on")


class OwnSheet(TableCommand, frozen=True, tag="sheet"):
    """With the GM's leave, change a key of your own hero, such as stats.body. `default` clears it."""

    syntax = "sheet key:WORD value:TEXT"
    personal = True

    key: str
    value: str

    def run_at(self, table: Table, seat: Seat) -> None:
        known = table.view(seat).fight
        if not (seat.name in table.figures_of(seat) and known.figures[seat.name].hero):
            raise Refusal("This seat has no hero of its own. The GM changes figures with `edit`.")
        check_leave(table)
        if self.key.lower().partition(".")[0] not in OWN_KEYS:
            raise Refusal("That key is the GM's. Yours are: {keys:,}.", keys=OWN_KEYS)
        if table.fight.steps:
            raise Refusal("An action is under way. Finish it, or undo it, first.")
        edit = Amend(seat.name, self.key, self.value)
        before, after = known.figures[seat.name], rehearse(known, edit, seat.name).after.figures[seat.name]
        if any(trait.everyone and trait not in before.traits for trait in after.traits):
            raise Refusal("A character can't bring a trait that everyone has. Remove the key 'everyone'.")
        if len(writer.written(writer.figure_table(after))) > limits.SHEET:
            raise Refusal("That sheet is too long: written out, its limit is {most} letters.", most=limits.SHEET)
        table.step(edit, seat)


class _OnOffer(TableCommand, frozen=True):
    role = "gm"

    sender: str = ""

    def offer(self, table: Table) -> tuple[str, "Offer"]:
        seats = {table.fight.name_of(seat): seat for seat in table.offers}
        if not seats:
            raise Refusal("No character waits. A player sends one with `ssh LINE bring < FILE`.")
        if not self.sender and len(seats) > 1:
            raise Refusal("Several characters wait. Name the seat: {seats:or}.", seats=seats)
        brought = [seat for seat, offer in table.offers.items() if matching(self.sender, [offer.hero.name])]
        if len(brought) == 1 and not matching(self.sender, list(seats)):
            seat = brought[0]
        else:
            seat = seats[pick(self.sender, seats, msg("seat")) if self.sender else min(seats)]
        return seat, table.offers[seat]


class ShowOffer(_OnOffer, frozen=True, tag="party.show"):
    """Read the whole sheet of a character that a player has brought."""

    syntax = "party show [sender:SENDER]"

    def run_at(self, table: Table, seat: Seat) -> None:
        lines = filter(None, self.offer(table)[1].written.split("\n"))
        table.note(self, seat, [Event("note", facts={"text": line}, audience="gm") for line in lines])


class RefuseOffer(_OnOffer, frozen=True, tag="party.refuse"):
    """Turn away a character that a player has brought."""

    syntax = "party refuse [sender:SENDER]"

    def run_at(self, table: Table, seat: Seat) -> None:
        sender, offer = self.offer(table)
        event = Event("party.refused", facts={"name": offer.hero.name}, seats=(sender, GM))
        table.note(self, seat, [event], offers={sender: None})


class AcceptOffer(_OnOffer, frozen=True, tag="party.accept"):
    """Accept a character that a player has brought, in place of that seat's hero or as a new one."""

    syntax = "party accept [sender:SENDER]"

    def run_at(self, table: Table, seat: Seat) -> None:
        sender, offer = self.offer(table)
        admit = _Admit(self.sender, "" if sender in (GM, WATCH) else sender, offer.hero, offer.book)
        table.step(admit, seat, offers={sender: None})


class _Admit(AcceptOffer, frozen=True, tag="party.admit"):
    """The step that an acceptance comes to."""

    mid_prompt = False

    seat: str = ""
    hero: Figure | None = None
    book: Book = Book()

    def run(self, play: Play) -> None:
        assert self.hero
        play.update(book=books.joined_by(play.fight.book, [self.hero], self.book))
        enlist(play, self.hero, self.seat)
