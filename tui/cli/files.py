"""The commands that work on files."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from engine import Refusal
from engine.base import disk, library, limits
from engine.base.charsets import read_text
from engine.base.reading import read_bytes
from engine.base.text import clean, counted
from engine.content import encounter
from engine.saves import journal, save
from tui.cli.options import PATH


@click.command()
@click.argument("file")
def check(file: str) -> None:
    """Validate an encounter or a save, without changing it, and warn of likely slips."""
    from engine.content.cautions import negative_damage, slips

    path = library.locate(file)
    if save.is_save(path, read_bytes(path, 100, whole=False)):
        contents = save.read(path)
        fight, kind = contents.history.fight, f"a save of {counted(len(contents.history.done), 'step')}"
        if contents.notice:
            click.echo(contents.notice, err=True)
    else:
        text, guess = read_text(read_bytes(path, limits.ENCOUNTER_BYTES), str(path))
        fight, kind = encounter.parse(text, str(path), path.stem), "an encounter"
        if faults := list(negative_damage(fight)):
            raise Refusal(f"{path}: {' '.join(faults)}")
        _warn([f"the text was read as {guess}. Save the file as UTF-8 to be sure."] * bool(guess) + slips(fight))
    size = f"{fight.board.width}×{fight.board.height} cells"
    click.echo(f"{file} is fine: {kind}, '{fight.title}', with {counted(len(fight.figures), 'figure')} on {size}.")


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, help="Where to write the copy.")
def recover(file: Path, output: Path | None) -> None:
    """Copy a damaged save up to its last good step. The original is left alone."""
    copy = output or file.with_stem(f"{file.stem}-recovered")
    click.echo(f"Wrote {copy}, with {counted(journal.recover(file, copy), 'step')}.")


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@click.option("-o", "--output", type=PATH, metavar="OUT.toml", help="Where to write it. Without this, it is printed.")
@click.option("--force", is_flag=True, help="Overwrite the output file.")
@click.option("--preset", help="The rules to play by.  [default: house]")
@click.option("--title", help="The encounter's title.")
@click.option("--encoding", help="Of files that are not Unicode, such as windows-1251.")
@click.option("--delimiter", help="Between a roster's columns: one character, or tab.")
@click.option("--windows", is_flag=True, help="Take a Universal VTT portal that is not closed as a window.")
def import_files(files: tuple[Path, ...], output: Path | None, force: bool, **options: Any) -> None:
    """Make an encounter from maps, rosters and character files."""
    from engine.content import comments, writer
    from engine.content.cautions import slips
    from engine.content.importing import ImportOptions, combine

    updated = output if output and any(_same(output, file) for file in files) else None
    if updated and not _is_encounter(updated):
        raise Refusal(f"{output} is one of the files to import. Write the encounter to another, such as OUT.toml.")
    _check_free(output, force)
    fight, report = combine(files, ImportOptions(**options))
    text = comments.kept_from(updated, writer.dumps(fight)) if updated else writer.dumps(fight)
    if len(text.encode()) > limits.ENCOUNTER_BYTES:
        raise Refusal("The encounter would be too large a file to open again. Import a part of the map.")
    click.echo("\n".join(report), err=True)
    _warn(slips(fight))
    _deliver(text, output, force)


@click.command()
@click.argument("file", metavar="SAVE")
@click.option("--gm", is_flag=True, help="Include what only the GM knows.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Where to write it. Without this, it is printed.")
@click.option("--force", is_flag=True, help="Overwrite the output file.")
def export(file: str, gm: bool, output: Path | None, force: bool) -> None:
    """Write a saved fight as a Markdown report, as the players saw it."""
    from engine.table import Table
    from engine.table.export import markdown

    path = library.locate(file)
    if not save.is_save(path, read_bytes(path, 100, whole=False)):
        raise Refusal(f"{file} is not a save, so it has no log. Give the {library.SUFFIX} file that playing made.")
    if output and _same(output, path):
        raise Refusal(f"{output} is the save itself. Write the report to another file.")
    _check_free(output, force)
    contents = save.read(path)
    if contents.notice:
        click.echo(contents.notice, err=True)
    _deliver(markdown(Table.holding(contents), gm), output, force)


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {clean(warning)}", err=True)


def _same(one: Path, other: Path) -> bool:
    return os.path.exists(one) and os.path.exists(other) and one.samefile(other)


def _is_encounter(path: Path) -> bool:
    with suppress(Refusal):
        return bool(encounter.load(path))
    return False


def _check_free(output: Path | None, force: bool) -> None:
    if output:
        disk.check_replaceable(output)
    if output and not force and os.path.isfile(output):
        raise Refusal(f"{output} exists already. Choose another name, or add --force to overwrite it.")


def _deliver(text: str, output: Path | None, force: bool) -> None:
    if output:
        disk.write_new(output, text, force)
        click.echo(f"Wrote {output}.", err=True)
    else:
        click.echo(text.encode(errors="replace"), nl=False)
