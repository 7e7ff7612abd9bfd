from msgspec import Struct

STARTED_AT, PART = "BLOCKWELL_BENCH_STARTED_AT", "BLOCKWELL_BENCH_PART"
"""These tell a process that the benchmark starts when it did so, and what that process is to measure."""


class Figure(Struct, frozen=True):
    key: str
    name: str
    unit: str
    value: float | None
    baseline_name: str = ""
    baseline: float | None = None
    note: str = ""
    """Why something was not measured."""

    @property
    def ratio(self) -> float | None:
        return self.value / self.baseline if self.value is not None and self.baseline else None
