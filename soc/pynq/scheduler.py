"""Shares the SoC between overlays, threads and coroutines.

Jobs run one at a time, in the order asked. Whoever waits advances the first job, whether or not it
is their own, so a blocking call cannot deadlock with a coroutine that it has suspended, and a
coroutine that is never resumed holds nobody up. The caller's own code never runs under the lock.
"""

import asyncio
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol

from . import wiped
from .errors import BitstreamError, BusyError, HardwareError
from .interrupts import Line
from .link import Link, Steps, T

# What the steps of a message in chunks yield, beside the bits of STATUS that they wait for.
HUNGRY = -1  # For a chunk. If resumed without one, they save the message and yield ASIDE.
HOLDING = -2  # For a chunk too, on a core that cannot save. They are resumed only with one.
ASIDE = -3  # They have left the SoC, until their next chunk.

_NAP_SECONDS = 0.001


class User(Protocol):
    rank: int  # The lowest opened the SoC first.
    timeout: float
    threads: weakref.WeakSet[threading.Thread]  # Those that have used it.

    def check_usable(self) -> None: ...


@dataclass(eq=False)
class _Job(Generic[T]):
    user: User
    steps: Steps[T]
    wake: Callable[[], None] = lambda: None  # Called when it may step, and when it is done.
    outcome: Future[T] = field(default_factory=Future)
    thread: int = field(default_factory=threading.get_ident)
    awaits: int = 0  # What it yielded last.
    idle_since: float = 0


class Scheduler:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.line: Line | None = None
        self.lock = threading.RLock()
        self._jobs: deque[_Job[Any]] = deque()
        self._calls: list[_Job[Any]] = []  # Those jobs, and the ones that stand aside.
        self._stepping = False

    @property
    def is_busy(self) -> bool:
        return bool(self._calls)

    def run(self, user: User, steps: Steps[T]) -> T:
        with self._called(_Job(user, steps)) as job:
            self._drive(job, job.outcome.done)
        return job.outcome.result()

    def feed(self, user: User, steps: Steps[T], inbox: deque[Any], items: Iterable[Any]) -> T:
        """Puts each item into `inbox` once the steps are done with the one before."""
        with self._called(_Job(user, steps, awaits=ASIDE)) as job:
            for item in items:
                with self.lock:
                    user.check_usable()
                    inbox.append(item)
                    job.awaits = 0
                self._drive(job, lambda: job.outcome.done() or (not inbox and job.awaits < 0))
                if job.outcome.done():
                    break
        return job.outcome.result()

    async def run_async(self, user: User, steps: Steps[T]) -> T:
        user.check_usable()
        if not self.line:
            raise BitstreamError(
                "the SoC's irq does not reach PYNQ: join it to IRQ_F2P[0] through an axi_intc, "
                "or use the blocking calls"
            )
        loop, woken = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # The loop was closed under the coroutine.
                loop.call_soon_threadsafe(woken.set)

        helping = False  # Once those ahead are slow or await a chunk: they may never be resumed.
        with self._called(_Job(user, steps, wake)) as job:
            while not job.outcome.done():
                woken.clear()
                if not self._may_step(job):
                    helping = helping or not await _any_in_time(user.timeout, woken)
                    if not helping:
                        continue
                with self.lock:
                    helping = not self._jobs or self._jobs[0] is not job
                    causes = self._step(job)
                    # A job ahead is polled, since its own caller may take its interrupt.
                    if sleeps := causes > 0 and not helping:
                        self.link.interrupt_on(causes)
                if sleeps:
                    await self._interrupt(job, self.line, causes, woken)
                else:
                    await asyncio.sleep(_NAP_SECONDS if causes == HOLDING else 0)
        return job.outcome.result()

    def abort(self, user: User, error: Exception) -> None:
        """Ends each of the user's jobs with that error."""
        with self.lock:
            for job in [job for job in self._calls if job.user is user]:
                self._fail(job, error)

    def leave_to_parent(self) -> None:
        """In a forked child, where a thread that no longer exists may hold the lock."""
        self.link.leave_to_parent()
        self.lock = threading.RLock()
        self._jobs.clear()
        self._calls.clear()

    @contextmanager
    def _called(self, job: _Job[T]) -> Iterator[_Job[T]]:
        try:
            with self.lock:
                job.user.check_usable()
                if self._stepping:
                    raise BusyError("a signal handler cannot use the SoC in the midst of a call")
                job.user.threads.add(threading.current_thread())
                self._calls.append(job)
                if job.awaits != ASIDE:
                    self._jobs.append(job)
            yield job
        finally:
            with self.lock:
                if job in self._calls:  # Cancelled, or interrupted.
                    self._retire(job)

    def _drive(self, job: _Job[T], is_far_enough: Callable[[], bool]) -> None:
        while True:
            with self.lock:
                if is_far_enough():
                    return
                if job not in self._jobs:
                    self._jobs.append(job)
                awaits = self._step(job)
            if awaits == HOLDING and job.awaits != HOLDING:
                time.sleep(_NAP_SECONDS)  # Lets the thread ahead get its chunk.

    def _step(self, caller: _Job[Any]) -> int:
        """Runs the first job until it has to wait, and gives what for."""
        if caller.outcome.done():
            return 0
        job = self._jobs[0]
        if job.awaits == HOLDING:
            return self._contend(job, caller)
        self._stepping = True
        try:
            job.user.check_usable()
            self.link.timeout = job.user.timeout
            job.awaits = next(job.steps)
        except StopIteration as end:
            job.outcome.set_result(end.value)
        except Exception as error:
            wiped.release_frames(error)
            job.outcome.set_exception(error)
        except BaseException as error:
            wiped.release_frames(error)
            job.outcome.set_exception(HardwareError("the transfer was interrupted"))
            raise
        finally:
            self._stepping = False
            if job.outcome.done():
                self._retire(job)
        if job.outcome.done():
            return 0
        if job.awaits < 0:
            job.idle_since = time.monotonic()
            if job.awaits == ASIDE:
                self._jobs.popleft()
            for waiting in self._jobs:
                waiting.wake()
        return job.awaits

    def _contend(self, holder: _Job[Any], caller: _Job[Any]) -> int:
        """The holder's next chunk may depend on the caller, so in the end one of them must fail."""
        is_late = time.monotonic() - holder.idle_since > caller.user.timeout
        if holder.thread != caller.thread and not is_late:
            return HOLDING
        if caller.user.rank < holder.user.rank:
            cause = "the message lost its compact core, between two chunks, to an earlier overlay"
            self._fail(holder, BusyError(cause))
        else:
            cause = "a message on a compact core holds the SoC while it waits for its next chunk"
            self._fail(caller, BusyError(cause))
        return 0

    def _may_step(self, job: _Job[T]) -> bool:
        with self.lock:
            return job.outcome.done() or self._jobs[0] is job or self._jobs[0].awaits < 0

    def _fail(self, job: _Job[T], error: Exception) -> None:
        job.outcome.set_exception(error)
        self._retire(job)

    def _retire(self, job: _Job[T]) -> None:
        self._calls.remove(job)
        with suppress(ValueError):
            self._jobs.remove(job)
        try:
            job.steps.close()  # Ends its session, if it is in one.
        finally:
            job.wake()
            if self._jobs:
                self._jobs[0].wake()

    async def _interrupt(self, job: _Job[T], line: Line, causes: int, woken: asyncio.Event) -> None:
        """Returns on the interrupt, or after the time-out if its cause has not come either."""
        interrupt = line.expect()
        for _ in range(2):  # The cause may come just as the first wait ends.
            if await _any_in_time(job.user.timeout, woken, interrupt):
                return
            with self.lock:
                job.user.check_usable()
                if not self.link.has_any(causes):
                    return
        raise HardwareError(f"the SoC raised {line.pin}, but the interrupt did not arrive")


async def _any_in_time(seconds: float, *events: asyncio.Event) -> bool:
    waits = [asyncio.ensure_future(event.wait()) for event in events]
    try:
        done, _ = await asyncio.wait(waits, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()
    return bool(done)
