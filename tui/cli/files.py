"""The commands that work on files."""

from pathlib import Path

import click

from engine.files import encounter, library, save
from engine.files.reading import read_bytes
from engine.text import counted
from tui.cli.options import PATH


@click.command()
@click.argument("file")
def check(file: str) -> None:
    """Validate an encounter or a save, without changing it."""
    path = library.locate(file)
    if save.is_save(path, read_bytes(path, 100, whole=False)):
        contents = save.read(path)
        fight, kind = contents.history.fight, f"a save of {counted(len(contents.history.done), 'step')}"
        if contents.notice:
            click.echo(contents.notice, err=True)
    else:
        fight, kind = encounter.load(path), "an encounter"
    size = f"{fight.board.width}×{fight.board.height} cells"
    click.echo(f"{file} is fine: {kind}, '{fight.title}', with {counted(len(fight.figures), 'figure')} on {size}.")


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, help="Where to write the copy.")
def recover(file: Path, output: Path | None) -> None:
    """Copy a damaged save up to its last good step. The original is left alone."""
    copy = output or file.with_stem(f"{file.stem}-recovered")
    click.echo(f"Wrote {copy}, with {counted(save.recover(file, copy), 'step')}.")
