"""Playing cards: faces, backs and empty slots, in three sizes."""

from collections.abc import Callable
from functools import partial

from engine.model import BACK, CardRow
from tui.text.spans import Row, Span, beside, clickable

SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
OnPlay = Callable[[str], object] | None


def _parts(card: str) -> tuple[str, str]:
    """The rank and the suit. A joker has a star."""
    return (card[:-1], SUITS[card[-1]]) if card[-1] in SUITS else (card, "★")


def _red(card: str) -> bool:
    return card[-1] in "HD" or card == "RJ"


def card_text(card: str) -> Span:
    if card == BACK:
        return Span("▒▒", "dim")
    return Span(card[:-1] + SUITS.get(card[-1], card[-1]), "harm bold" if _red(card) else "bold")


def _role(card: str, playable: bool) -> str:
    return "face-back" if card == BACK else "face" + "-now" * playable + "-red" * _red(card)


def small_card(card: str, playable: bool = False, suit: bool = True, filled: bool = True) -> Span:
    """Filled ones would run together in rows that touch."""
    text = "░" * (1 + suit) if card == BACK else card_text(card).text if suit else _parts(card)[0]
    if filled or (playable and card != BACK):
        return Span(text, _role(card, playable))
    return Span(text.replace("░", "■"), "token" if card == BACK else card_text(card).role)


def _card(card: str, playable: bool, width: int, large: bool) -> list[Row]:
    """One that can be played now is gold, and has an arrow."""
    (rank, suit), playable = _parts(card), playable and card != BACK
    pad, arrow = " " * (width > 4), "▲" * playable
    if card == BACK:
        lines = [(pad + "░" * (width - 2 * len(pad)) + pad)] * 3
    elif width > 2:
        lines = [pad + rank, " " * ((width - 1) // 2) + suit, (arrow or rank).rjust(width - len(pad))]
    else:
        lines = [rank, suit, arrow]
    rows = [[Span(line.ljust(width), _role(card, playable))] for line in lines]
    edge = "back" if card == BACK else "gold" if playable else "ivory"
    return [[Span("▄" * width, edge)], *rows, [Span("▀" * width, edge)]] if large else rows


def _slot(width: int, large: bool) -> list[Row]:
    inner = width - 2
    lines = [f"╭{'┄' * inner}╮", *[f"┆{' ' * inner}┆"] * (3 if large else 1), f"╰{'┄' * inner}╯"]
    return [[Span(line, "line")] for line in lines]


def cards(row: CardRow, card_width: int, large: bool, play: OnPlay = None, most: int = 99) -> list[Row]:
    """Past the `most` that there is room for, the rest are counted."""
    drawn: list[Row] = []
    shown = row.cards if len(row.cards) <= most else row.cards[: most - 1]
    for card in shown:
        face = _card(card, card in row.playable, card_width, large)
        drawn = beside(drawn, clickable(face, play and partial(play, card)))
    if shown != row.cards:
        drawn = beside(drawn, [*[[]] * (1 + large), [Span(f"+{len(row.cards) - len(shown)}", "bold")]])
    for _ in range(row.slots - len(row.cards)):
        drawn = beside(drawn, _slot(card_width, large))
    return drawn
