"""The commands that work on files."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from engine import Refusal
from engine.base import disk, library
from engine.base.language import naming
from engine.base.messages import Text, msg, msgs, tr, trs
from engine.base.text import clean
from engine.table import Table
from tui.cli.options import PATH, party_option
from tui.cli.translated import argument, command, option

if TYPE_CHECKING:
    from engine.tools.files import Made

T = TypeVar("T")


@command()
@argument("file")
@party_option
def check(file: str, party: Path | None) -> None:
    """Validate an encounter, a book, a party or a save, without changing it, and warn of likely slips."""
    from engine.tools import files

    fight, steps, remarks, warnings, is_book, is_party = files.check(library.locate(file), party)
    naming(Table(fight).shipped)
    _tell(remarks, warnings)
    if is_party:
        names = [*fight.names] or [tr("nobody")]
        click.echo(tr("{file} is fine: a party, '{title}': {names}.", file=file, title=fight.title, names=names))
        return
    if is_book:
        parts = (
            msgs("{count} ability", "{count} abilities", len(fight.book.abilities)),
            msgs("{count} trait", "{count} traits", len(fight.book.traits)),
            *[msgs("{count} weapon", "{count} weapons", len(fight.book.weapons))] * bool(fight.book.weapons),
            msgs("{count} reserve figure", "{count} reserve figures", len(fight.book.reserve)),
        )
        click.echo(tr("{file} is fine: a book of {parts}.", file=file, parts=parts))
        return
    kind = msg("an encounter") if steps is None else msgs("a save of {count} step", "a save of {count} steps", steps)
    verdict = msgs(
        "{file} is fine: {kind}, '{title}', with {count} figure on {width}×{height} cells.",
        "{file} is fine: {kind}, '{title}', with {count} figures on {width}×{height} cells.",
        len(fight.figures),
        file=file,
        kind=kind,
        title=fight.title,
        width=fight.board.width,
        height=fight.board.height,
    )
    click.echo(str(verdict))


@command()
@argument("file", type=PATH)
@option("-o", "--output", type=PATH, help="Where to write the copy.")
def recover(file: Path, output: Path | None) -> None:
    """Copy a damaged save up to its last good step. The original is left alone."""
    from engine.tools import files

    copy, steps = files.recover(file, output)
    click.echo(trs("Wrote {path}, with {count} step.", "Wrote {path}, with {count} steps.", steps, path=str(copy)))


@command("import")
@argument("files", nargs=-1, required=True, type=PATH, metavar="FILE[:N]...")
@option("-o", "--output", type=PATH, metavar="OUT.toml", help="Where to write it. Without this, it is printed.")
@option("--force", is_flag=True, help="Overwrite the output file.")
@option("--preset", help="The rules to play by. By default they follow from the files.")
@option("--side", type=click.Choice(["heroes", "foes", "neutral"]), help="For figures whose file names no side.")
@option("--pick", "picks", multiple=True, metavar="NAME[:N]", help="A block to take from a book. Repeatable.")
@option("--bestiary", is_flag=True, help="Add every block to your bestiary, and make no encounter.")
@option("--title", help="The encounter's title.")
@option("--encoding", help="Of files that are not Unicode, such as windows-1251.")
@option("--delimiter", help="Between a roster's columns: one character, or tab.")
@option("--windows", is_flag=True, help="Take a Universal VTT portal that is not closed as a window.")
@option("--outdoors", is_flag=True, help="Keep what lies outside a Universal VTT map's walls as floor.")
@option("--light", is_flag=True, help="Take a Universal VTT map's own light, which may be dim or dark.")
@option("--locks", is_flag=True, help="Lock a Watabou dungeon's portcullises, steel doors and doors with a keyhole.")
def import_files(files: tuple[Path, ...], output: Path | None, force: bool, bestiary: bool, **options: Any) -> None:
    """Make an encounter from maps, rosters, characters and monsters. FILE:3 brings three of each of its figures.

    Several maps become floors side by side, in the order given.
    """
    from engine.tools.files import import_bestiary, import_encounter

    if not bestiary:
        _deliver(import_encounter(files, output, force, **options), output, force)
    elif output or options["picks"]:
        raise Refusal("--bestiary adds whole books and makes no encounter. Leave out --output and --pick.")
    else:
        _tell(import_bestiary(files, _progress, **options), ())


def _progress(book: Path, blocks: Sequence[T]) -> Iterator[T]:
    with click.progressbar(blocks, label=clean(book.name), show_pos=True, file=sys.stderr) as bar:
        yield from bar


@command()
@argument("file", metavar="SAVE")
@option("--gm", is_flag=True, help="Include what only the GM knows.")
@option("-o", "--output", type=PATH, metavar="FILE", help="Where to write it. Without this, it is printed.")
@option("--force", is_flag=True, help="Overwrite the output file.")
def export(file: str, gm: bool, output: Path | None, force: bool) -> None:
    """Write a saved fight as a Markdown report, as the players saw it."""
    from engine.tools.files import export_report

    _deliver(export_report(file, gm, output, force), output, force)


def _tell(remarks: Sequence[Text], warnings: Sequence[Text]) -> None:
    for remark in filter(None, remarks):
        click.echo(str(remark), err=True)
    for warning in warnings:
        click.echo(clean(tr("Warning: {text}", text=warning)), err=True)


def _deliver(made: "Made", output: Path | None, force: bool) -> None:
    _tell(made.remarks, made.warnings)
    if output:
        disk.write_new(output, made.text, force)
        click.echo(tr("Wrote {path}.", path=str(output)), err=True)
    else:
        click.echo(made.text.encode(errors="replace"), nl=False)
