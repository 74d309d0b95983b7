"""What must hold after any command, whatever the rules."""

from collections import Counter, defaultdict

from engine.kernel.syntax import write
from engine.model.seats import GM_SEAT, Seat
from engine.narration import look
from engine.narration.english import SENTENCES
from engine.narration.sentences import narrate
from engine.order.cards.deck import DECK, SLEEVE_SIZE, Cards
from engine.referee import report
from engine.referee.view import staged
from engine.saves import codec
from engine.table.table import Table
from tests.support import send
from tests.support.player import RandomPlayer


def check_cards(table: Table) -> None:
    cards = staged(table.view()).part(Cards)
    hands = defaultdict(Counter)
    for who, holding in cards.holdings.items():
        hands[holding.squad or (who,)] |= Counter(holding.cards)
    places = sum(hands.values(), Counter([*cards.deck, *cards.discards]))
    assert places.keys() == set(DECK) and len(set(places.values())) == 1
    for who, holding in cards.holdings.items():
        assert who in table.fight.figures
        assert len(holding.sleeve) <= SLEEVE_SIZE and len(holding.hand) <= 8
        assert set(holding.old) <= set(holding.sleeve) and holding.shared in ("", *holding.cards)


def check_waiting(table: Table) -> None:
    fight, view = table.fight, table.view()
    assert bool(fight.steps) == bool(fight.prompt)
    assert set(view.acting) <= fight.figures.keys()
    if fight.prompt:
        assert fight.prompt.who in (*fight.figures, "GM")
    else:
        assert all(fight.figures[who].present for who in view.acting)
        assert bool(view.acting) == (fight.phase == "round")
        assert view.acting or not any(figure.unhurt for figure in fight.figures.values())


def check_room(table: Table) -> None:
    """No two active figures share a cell."""
    taken = Counter(cell for each in table.fight.figures.values() if each.active for cell in each.cells)
    assert set(taken.values()) <= {1} and all(map(table.fight.board.holds, taken))


def check_telling(table: Table, player: str = "Jack") -> None:
    for seat in (GM_SEAT, Seat(player)):
        view = table.view(seat)
        assert report.state(view)["figures"].keys() == view.fight.names.keys()
        assert look.board(view) and view.count
        for event in table.events_for(seat, table.history.entries[-1]):
            assert event.kind in SENTENCES and narrate(event).text


def check_no_dead_end(player: RandomPlayer) -> None:
    """Answering and passing are enough to reach a new round."""
    table = player.table
    while not table.fight.running:
        table.submit(player.onward())
    this_round = table.fight.round
    for _ in range(300):
        table.submit(player.onward())
        if table.fight.round > this_round:
            return
    raise AssertionError(f"The round never ends, after {[each.line.command for each in table.history.entries[-9:]]}")


def play_checked(player: RandomPlayer, steps: int, seat: str = "Jack") -> None:
    table = player.table
    for _ in range(steps):
        before, view, copy = table.fight, table.view(), codec.encode(table.fight)
        command = player.step()
        assert codec.encode(before) == copy, "an old state was changed in place"
        assert view.parse(write(command, table.fight)) == command
        assert view.allows(command)
        check_cards(table)
        check_waiting(table)
        check_room(table)
        check_telling(table, seat)
        after = table.fight
        send(table, "undo")
        assert table.fight == before
        send(table, "redo")
        assert table.fight == after
        send(table, write(player.onward(), table.fight), "undo")
