"""A claim is stopped when it hangs, and not when it is merely slow."""

import os
import signal
import time
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from properties.harness import at_most, claim
from properties.harness.declare.options import Options
from properties.harness.judge.checks import judge
from properties.isolation import watchdog
from properties.isolation.watchdog import TimeLimit
from tests.hanging import HeldClock, hang, main_thread_hangs


def test_a_hung_claim_is_an_error_that_says_where(monkeypatch):
    monkeypatch.setattr(watchdog, "monotonic", HeldClock(main_thread_hangs))

    @claim("hangs", over=st.integers(0, 100))
    def hangs(n):
        hang()

    with watchdog.interrupting(TimeLimit(1), "--limit"):
        result = judge(*hangs.checks, Options(0, "quick"))
    assert (result.verdict, result.unexpected) == ("error", True)
    assert result.message.startswith("It spent over 1 s on one instance, and was stopped. --limit changes")
    assert ": hang()" in result.message


def test_each_instance_rewinds_the_clock(monkeypatch):
    clock, late = HeldClock(lambda: False), {}
    monkeypatch.setattr(watchdog, "monotonic", clock)
    countdown = watchdog.Countdown(1, watchdog.counters)

    @claim("slow", over=st.integers(0, 3))
    def slow(n):
        if n not in late:
            clock.now += 0.9
            late[n] = countdown.runs_out()
        return at_most(n, 3)

    assert judge(*slow.checks, Options(0, "quick")).verdict == "holds"
    assert list(late.values()) == [False] * 4
    countdown.runs_out()
    clock.now += 1.1
    assert [countdown.runs_out(), countdown.runs_out()] == [True, False]


def test_ctrl_c_is_not_taken_for_a_hang():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt), watchdog.interrupting(TimeLimit(100), "--limit"):
        os.kill(os.getpid(), signal.SIGINT), time.sleep(60)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.parametrize("over", [st.integers(0, 100), st.just(0)])
def test_ctrl_c_stops_a_claim_that_swallows_it(over):
    calls = []

    @claim("deaf", over=over)
    def deaf(n):
        calls.append(n)
        if len(calls) == 1:
            with suppress(BaseException):
                signal.raise_signal(signal.SIGINT)
        return at_most(n, 100)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), watchdog.interrupting(TimeLimit(1e4), "--limit"):
            judge(*deaf.checks, Options(0, "quick"))
    finally:
        signal.signal(signal.SIGINT, before)
    assert len(calls) < 10
    assert judge(*deaf.checks, Options(0, "quick")).verdict == "holds"


def test_arithmetic_on_huge_integers_is_stopped():
    with pytest.raises(watchdog.Hung), watchdog.interrupting(watchdog.TimeLimit(0.2), "--timeout"):
        pow(3, 10**9)
