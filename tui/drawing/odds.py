"""Odds: a line of figures, a small histogram, and alternatives side by side."""

from rich.cells import cell_len

from engine.base.messages import msg, percent, tr
from engine.referee import Alternative, Odds, Preview, View, assumptions, of_preview
from tui.text.spans import Row, Span, flow, picked_out, width_of, wrap

BARS = " ▁▂▃▄▅▆▇█"
MOST_BARS = 16


def histogram(damage: tuple[float, ...]) -> Row:
    """From 1 damage up to where 99% of the blows lie, a bar for each amount or run of amounts."""
    total, tail, most = sum(damage[1:]), 0.0, len(damage) - 1
    while most > 1 and (tail := tail + damage[most]) < total / 100:
        most -= 1
    if total < 1e-9:
        return []
    run = -(-most // MOST_BARS)
    shares = [sum(damage[first : first + run]) for first in range(1, most + 1, run)]
    bars = "".join(BARS[max(share > 1e-9, round(8 * share / max(shares)))] for share in shares)
    return [Span("1", "dim"), Span(bars, "foes"), Span(str(most), "dim")]


def figures(found: Odds) -> list[Row]:
    return [
        picked_out(msg("{chance} to hit"), chance=Span(percent(found.hit), "key")),
        picked_out(msg("{mean} damage"), mean=Span(f"{found.mean:.1f}", "key")),
        picked_out(msg("{chance} to drop"), chance=Span(percent(found.drop), "key")),
    ]


def attack_rows(view: View, seen: Preview, others: list[Alternative], width: int) -> list[Row]:
    """The odds, then the alternatives, then what they assume."""
    if not (seen.attack and (found := of_preview(view, seen))):
        return []
    rows = flow([*figures(found), histogram(found.damage)], width)
    brief = [
        [Span(f"{label} ", "bold"), Span(f"{percent(each.hit)} · {each.mean:.1f} · {percent(each.drop)}")]
        for label, each in others
    ]
    assumed = str(assumptions(view, seen.attack.target, found))
    if cell_len(assumed) + width_of(rows[-1]) + 2 <= width:
        rows[-1].append(Span(f"  {assumed}", "dim"))
        assumed = ""
    return (
        rows
        + (flow([[Span(tr("Or"), "dim")], *brief], width) if brief else [])
        + (wrap([Span(assumed, "dim")], width) if assumed else [])
    )


def defence_note(found: Odds) -> str:
    hit, down = percent(found.hit).rjust(4), percent(found.drop).rjust(4)
    return tr("hit {hit} {mean} damage  down {down}", hit=hit, mean=f"{found.mean:5.1f}", down=down)
