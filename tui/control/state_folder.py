"""The user's private state folder."""

from pathlib import Path

import platformdirs

from engine.base.disk import os_refusal, write_new
from engine.base.library import APP


def state_path(*names: str) -> Path:
    return platformdirs.user_state_path(APP, appauthor=False).joinpath(*names)


def write_private(path: Path, data: bytes, overwrite: bool = True) -> None:
    """All or nothing, and readable by the owner alone from the first moment."""
    try:
        for folder in (state_path(), *reversed([each for each in path.parents if state_path() in each.parents])):
            folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise os_refusal(path, error) from None
    write_new(path, data, overwrite, mode=0o600)
