"""Spreading work over this process, this machine's cores, or a Dask cluster, all in one way."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, Callable, Iterable, Iterator, TypeVar

from baxter_poker.errors import InputError, PokerError

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Progress = Callable[[int], object]
"""Is told how many more hands, games or trials are done."""

TASKS_IN_FLIGHT = 256
CONNECT_SECONDS = 5


class InlineExecutor(Executor):
    """Does each task at once, in this process, where a debugger or a profiler can see it."""

    def submit(self, fn: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        future: Future[Answer] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def open_executor(jobs: int | None = None, cluster: str | None = None) -> Iterator[Executor]:
    """So many processes (all cores by default), or the Dask scheduler at the address `cluster`."""
    jobs = jobs or available_cores()
    if cluster is not None:
        with _connect(cluster) as client:
            yield client.get_executor(pure=False)
    elif jobs == 1:
        yield InlineExecutor()
    else:
        # Forking is not safe beside threads, and the progress bar has one.
        with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
            yield pool


def run_all(
    function: Callable[[Task], Answer], tasks: Iterable[Task], executor: Executor | None = None
) -> Iterator[Answer]:
    """The answers in order. Unlike `Executor.map`, it holds only so many tasks at a time."""
    if executor is None or isinstance(executor, InlineExecutor):
        yield from map(function, tasks)
        return
    pending: deque[Future[Answer]] = deque()
    try:
        for task in tasks:
            pending.append(executor.submit(function, task))
            if len(pending) >= TASKS_IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise PokerError("a worker process died; run again with --jobs 1 to see why") from None
    finally:
        for future in pending:
            future.cancel()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A pool's workers would wait for ever for a parent that was killed."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a cluster needs Dask; pip install 'baxter_poker[dask]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {address!r}; give its address, like tcp://HOST:8786"
        ) from None
    if not client.nthreads():
        client.close()
        raise InputError(f"the cluster at {address} has no workers; start some with `dask worker`")
    return client
