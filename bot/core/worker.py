"""One process for slow work and for users' files. `pool.py` shares jobs out among several."""

import asyncio
import ctypes
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import TypeVar

from bot.solver.errors import InputError

log = logging.getLogger(__name__)
T = TypeVar("T")

LONGEST_SECONDS = 45
#: Only Linux enforces this.
MOST_BYTES = 2**30
IDLE_SECONDS = 600
#: The bot goes first, and the worker still gets a quarter of a core that another program wants.
NICENESS = 5
_SECONDS_BETWEEN_REPORTS = 0.5


class Worker:
    """Runs jobs in a process that starts on first use, and ends when it fails or has been idle.

    The caller must wait for one job to end before it sends the next.
    """

    def __init__(self, seconds: float = LONGEST_SECONDS, memory: int = MOST_BYTES) -> None:
        self._seconds, self._memory = seconds, memory
        self._process: WorkerProcess | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

    @property
    def pid(self) -> int | None:
        """The id of the worker process, or None while there is no process."""
        return self._process.pid if self._process else None

    @property
    def is_started(self) -> bool:
        """Whether there is a living process, so that a job need not wait for one to start."""
        return self._process is not None and self._process.is_alive()

    async def run(
        self,
        job: Callable[[], T],
        charge: Callable[[float], object] | None = None,
        *,
        seconds: float | None = None,
    ) -> T:
        """Run a job in the worker process and return its result. The job must pickle.

        `charge` is called with the seconds of processor time that the job used, even if it failed.
        A job that takes over `seconds` by the clock, runs out of memory or crashes raises an
        InputError that says so.
        """
        seconds = seconds or self._seconds
        if self._idle_timer:
            self._idle_timer.cancel()
        process = await self._living_process()
        used_before = process.processor_seconds
        try:
            async with asyncio.timeout(seconds):
                return await process.run(job)
        except TimeoutError:
            raise self._give_up(f"took over {seconds:.0f} seconds") from None
        except MemoryError:
            raise self._give_up("needed too much memory") from None
        except BrokenProcessPool:
            raise self._give_up("crashed") from None
        finally:
            if self._process:
                self._idle_timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
            if charge:
                charge(process.processor_seconds - used_before)

    def close(self) -> None:
        """End the worker process, whatever it is doing. The next job starts another."""
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._process:
            self._process.kill()
        self._process = self._idle_timer = None

    async def _living_process(self) -> "WorkerProcess":
        """Return the worker process, and start it first if need be, or raise InputError."""
        process = self._process
        if process is None or not process.is_alive():
            self.close()
            process = self._process = WorkerProcess(self._memory)
            try:
                async with asyncio.timeout(LONGEST_SECONDS):
                    await process.start()
            except (TimeoutError, BrokenProcessPool):
                raise self._give_up("could not start") from None
        return process

    def _give_up(self, cause: str) -> InputError:
        """End the worker process after a failed job, and return the error to show to the player.

        `cause` says what the job did, such as "crashed".
        """
        log.warning("A job in the worker process %s", cause)
        self.close()
        return InputError(
            f"That search {cause}, so it was stopped. Try again, or try a smaller one."
        )


class WorkerProcess:
    """One child process, from its start to its end. It never outlives its parent."""

    def __init__(self, memory: int) -> None:
        # The process inherits this. With threads, numpy is many times slower on a busy host.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        spawn = multiprocessing.get_context("spawn")
        # Shared memory, so that it can still be read after the process has been killed.
        self._used: ctypes.c_double = spawn.RawValue(ctypes.c_double)
        self._pool = ProcessPoolExecutor(1, spawn, _set_up, (NICENESS, memory, self._used))
        self._child: BaseProcess | None = None

    @property
    def pid(self) -> int | None:
        """The id of the worker process, or None if it has not been started."""
        return self._child.pid if self._child else None

    @property
    def processor_seconds(self) -> float:
        """The processor time that the worker process had used when it last reported."""
        return self._used.value

    async def start(self) -> None:
        """Start the worker process, and wait until it can take a job."""
        others = multiprocessing.active_children()
        # A spawned process imports __main__, which would start a script's bot a second time.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            starting = self.run(os.getpid)
        finally:
            sys.modules["__main__"] = main
        # It is noted before any wait, so that it can be killed while it is still starting.
        children = multiprocessing.active_children()
        self._child = next((child for child in children if child not in others), None)
        await starting

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """Send a job to the worker process, and return the future of its result."""
        return asyncio.get_running_loop().run_in_executor(self._pool, partial(_run_and_report, job))

    def is_alive(self) -> bool:
        """Return whether the worker process has started and has not ended."""
        return self._child is not None and self._child.is_alive()

    def kill(self) -> None:
        """End the worker process at once, and cancel any job that waits for it."""
        if self._child:
            self._child.kill()
        self._pool.shutdown(cancel_futures=True)


# Everything below runs in the worker process.

_used = ctypes.c_double()


def _set_up(niceness: int, memory: int, used: ctypes.c_double) -> None:
    """Lower a new worker process's priority, limit its memory, and make it exit with the bot.

    `memory` is in bytes. `used` is shared memory, in which it reports its processor seconds.
    """
    global _used
    _used = used
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then ends this
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    threading.Thread(target=_report_until_parent_exits, daemon=True).start()


def _run_and_report(job: Callable[[], T]) -> T:
    """Run a job in the worker process, then put its total processor time in shared memory."""
    try:
        return job()
    except MemoryError:
        # numpy's own kind holds the array's type, and can't be sent back if that does not pickle.
        raise MemoryError from None
    finally:
        _used.value = time.process_time()


def _report_until_parent_exits() -> None:
    """Keep writing the worker's processor time to shared memory, and exit when the bot does.

    The bot can then tell what a job used even if it never finishes.
    """
    if parent := multiprocessing.parent_process():
        while not wait([parent.sentinel], _SECONDS_BETWEEN_REPORTS):
            _used.value = time.process_time()
        os._exit(0)
