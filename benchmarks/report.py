"""Timing, and one line for each figure."""

import statistics
import time

from tests.shared import SHARED

ENABLE = SHARED / "words" / "enable1.txt"
missed = []


def seconds(job, repeat=5):
    """The median time of a job, after one run to warm up."""
    job()
    times = []
    for _ in range(repeat):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def percentile(values, share):
    """The value that this share of the values does not exceed."""
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def figure(what, value, unit="", *, at_most=None, at_least=None):
    """Print a figure, with its target if it has one."""
    target = ""
    if at_most is not None or at_least is not None:
        met = value <= at_most if at_least is None else value >= at_least
        bound = f"at most {at_most:g}" if at_least is None else f"at least {at_least:g}"
        target = f"{bound}: {'met' if met else 'MISSED'}"
        missed.extend([] if met else [what])
    number = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
    print(f"  {what:<62}{number:>10} {unit:<4}{target}", flush=True)


def ratio(what, ours, baseline, at_least):
    """Print how many times faster we are than the baseline."""
    times = f"{ours * 1000:.2f} ms against {baseline * 1000:.2f} ms"
    figure(f"{what}: {times}", baseline / ours, "×", at_least=at_least)
