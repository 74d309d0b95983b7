"""Bringing what an older format stored up to today's, one format at a time. docs/saves.md says how to add one."""

from typing import Any

from engine.saves.migrations import to_2

STEPS = (to_2,)
VERSION = 1 + len(STEPS)


def state(data: dict[str, Any], version: int) -> dict[str, Any]:
    for step in STEPS[version - 1 :]:
        data = step.state(data)
    return data


def event(data: dict[str, Any], version: int) -> dict[str, Any]:
    for step in STEPS[version - 1 :]:
        data = step.event(data)
    return data
