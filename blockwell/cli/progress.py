"""The progress bar of a long command."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_bar(total: int, unit: str) -> "tqdm[Any]":
    """Return a bar on standard error, which shows only if that is a terminal."""
    # It is imported late, since that takes a noticeable part of the start of every command.
    from tqdm import tqdm

    return tqdm(total=total, unit=f" {unit}", disable=None)
