"""Typing a number into a menu's row."""

from collections.abc import Callable

LONGEST = 5


class NumberEntry:
    """The digits that have been typed into the chosen row, until they are confirmed or given up."""

    def __init__(self) -> None:
        self.digits = ""
        self._set_number: Callable[[int], object] | None = None

    def add(self, digit: str, set_number: Callable[[int], object]) -> None:
        self.digits = (self.digits + digit)[:LONGEST]
        self._set_number = set_number

    def erase(self) -> None:
        self.digits = self.digits[:-1]

    def cancel(self) -> None:
        self.digits = ""

    def confirm(self) -> None:
        digits, self.digits = self.digits, ""
        if digits and self._set_number:
            self._set_number(int(digits))
