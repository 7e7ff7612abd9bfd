"""Typing a number into a menu's row."""

from collections.abc import Callable

LONGEST = 10


class NumberEntry:
    """The digits that have been typed into the chosen row, until they are confirmed or given up.

    A fraction, such as the 16.7 ms of one frame, is rounded to the nearest whole number.
    """

    def __init__(self) -> None:
        self.digits = ""
        self._set_number: Callable[[int], object] | None = None

    def add(self, digit: str, set_number: Callable[[int], object]) -> None:
        self.digits = (self.digits + digit)[:LONGEST]
        self._set_number = set_number

    def add_point(self, set_number: Callable[[int], object]) -> None:
        if "." not in self.digits:
            self.add("." if self.digits else "0.", set_number)

    def erase(self) -> None:
        self.digits = self.digits[:-1]

    def cancel(self) -> None:
        self.digits = ""

    def confirm(self) -> None:
        digits, self.digits = self.digits, ""
        if digits and self._set_number:
            self._set_number(round(float(digits)))
