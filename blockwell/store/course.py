"""The Journey's shipped files: its course, its challenges and their solutions. Each is read when needed."""

from functools import cache
from pathlib import Path

from blockwell.formats.mode import ModeFile
from blockwell.formats.typed import convert
from blockwell.paths import resource
from blockwell.store.config import opened_config
from blockwell.store.modes import load_mode
from blockwell.store.replays import SUFFIX
from blockwell.village.course import Course


@cache
def load_course() -> Course:
    with opened_config("course.toml") as data:
        return convert(data, Course)


@cache
def load_challenge(name: str) -> ModeFile:
    return load_mode(resource("config", "journey", f"{name}.toml"), is_shipped=True)


def solution_path(name: str) -> Path:
    return resource("config", "solutions", name + SUFFIX)
