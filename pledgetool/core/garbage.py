"""Python's garbage collector, in processes of our own."""

import gc


def collect_rarely() -> None:
    """At Python's default, looking for cycles takes a tenth of a run."""
    gc.set_threshold(100_000)
