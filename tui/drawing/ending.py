"""How the summary of a fight looks: who won, and a table of who did what."""

from rich.cells import cell_len

from engine.base.messages import tr, trs
from engine.model import LOOK
from engine.referee import View
from engine.table import Reckoning, Share
from tui.drawing.chips import CHIP, chip, shortened
from tui.text.spans import Row, Span, fit, width_of, wrap

NAMES, BAR = 18, 12
_SIDES = ("heroes", "neutral", "foes")


def banner(reckoning: Reckoning, width: int, tall: bool) -> list[Row]:
    role = f"chip-{reckoning.winner}" if reckoning.winner in _SIDES else "chip-plain"
    rounds = trs("{count} round", "{count} rounds", reckoning.rounds)
    words = wrap([Span(f"★  {reckoning.verdict}  ·  {rounds}  ★", role)], width, 0)
    rows = [[], *words, []] if tall else words
    return [fit([Span(" " * ((width - width_of(row)) // 2), role), *row], width, role) for row in rows]


def _numbers(share: Share) -> list[str]:
    return [str(each) for each in (share.blows, share.dealt, share.taken, share.felled, share.healed)]


def table(reckoning: Reckoning, view: View, width: int) -> tuple[Row, list[Row]]:
    """Its heading, and its rows. The winners come first, and the greatest of each column is picked out."""
    figures = view.fight.figures

    def side(share: Share) -> tuple[bool, str]:
        found = figures[share.who.id].side if share.who.id in figures else "~"
        return found != (reckoning.winner if reckoning.winner in _SIDES else "heroes"), found

    def fate(share: Share) -> str:
        figure = figures.get(share.who.id)
        return f" † {LOOK(figure.status)}" if figure and figure.status != "ok" else ""

    shares = sorted(reckoning.shares, key=lambda share: (side(share), -share.dealt.known, -share.blows))
    heads = [tr("Blows"), tr("Dealt"), tr("Taken"), tr("Felled"), tr("Healed")]
    sizes = [max(4, cell_len(head)) + 1 + (width > 90) for head in heads]
    fates = max((cell_len(fate(share)) for share in shares), default=0)
    names = max((cell_len(str(share.who)) for share in shares), default=0)
    names = max(4, min(names, NAMES, width - CHIP - 1 - fates - sum(sizes)))
    first = CHIP + 1 + names + fates
    left = width - first - sum(sizes) - 3
    longest = max((cell_len(str(share.best.words)) for share in shares if share.best), default=0)
    beside, most = left >= max(longest, cell_len(tr("Best blow"))), max([s.dealt.known for s in shares], default=0)
    bar = min(BAR, left - longest - 1) if most and left - longest > BAR // 2 else 0
    columns = list(zip(*map(_numbers, shares), strict=True))
    tops = [max((int(text) for text in column if text.isdigit()), default=0) for column in columns]

    def cells(texts: list[Span], after_dealt: Row) -> Row:
        row = [
            each._replace(text=" " * (n - cell_len(each.text)) + each.text)
            for each, n in zip(texts, sizes, strict=True)
        ]
        return [*row[:2], *(fit([Span(" "), *after_dealt], bar + 1) if bar else []), *row[2:]]

    rows: list[Row] = []
    for at, share in enumerate(shares):
        if at and side(share) != side(shares[at - 1]):
            rows.append([])
        badge = chip(view, share.who.id)
        name = fit([badge, Span(f" {shortened(str(share.who), names)}"), Span(fate(share), "harm")], first)
        numbers = [
            Span("·", "line") if text == "0" else Span(text, "key" if text == str(top) else "dim" * (text == "?"))
            for text, top in zip(_numbers(share), tops, strict=True)
        ]
        length = -(-share.dealt.known * bar // max(1, most))
        row = name + cells(numbers, [Span("━" * length, side(share)[1] if side(share)[1] in _SIDES else "dim")])
        rows.append(row + ([Span(f"   {share.best.words}", "dim")] if share.best and beside else []))
        if share.best and not beside:
            best = wrap([Span(tr("best blow: {blow}", blow=share.best.words), "dim")], width - CHIP - 1)
            rows += [[Span(" " * (CHIP + 1)), *each] for each in best]
    if any(each.more for share in shares for each in (share.dealt, share.taken, share.healed)):
        rows += [[], *wrap([Span(tr("? and + stand for amounts that only the GM knows."), "dim")], width, 0)]
    heading = [Span(" " * first), *cells([Span(head, "dim") for head in heads], [])]
    return heading + [Span(f"   {tr('Best blow')}", "dim")] * beside, rows
