"""Gathers all that speaks against moving, asks the permission net, and says what the arms do."""

from __future__ import annotations

import math
import threading
from contextlib import contextmanager
from typing import Callable, Collection, Iterator

from baxter_poker.interfaces.goals import ArmStatus, Motion
from baxter_poker.interfaces.observations import Watch
from baxter_poker.interfaces.robot import ArmError, Cause, Clock, Robot
from baxter_poker.robot.safety.permission import Permission

STALE_SECONDS = 0.5
"""How old the watching camera's last word may be."""
_NOTICE_SECONDS = 0.3  # between announcing a move and making it
_LINGER_SECONDS = 0.6  # moves closer together than this share one announcement
_CLEAR_SECONDS = 0.5  # after a hand was last seen
_BLIND_PATIENCE_SECONDS = 10.0
_HAND_PATIENCE_SECONDS = 40.0
_POLL_SECONDS = 0.02


class HaltedError(Exception):
    """Permission to move was withdrawn. The move may be planned again from where the arms are."""


class Supervisor:
    """Any thread may call `pause`, `resume`, `saw` and `poll`."""

    def __init__(
        self,
        robot: Robot,
        clock: Clock,
        on_status: Callable[[ArmStatus], None],
        dead_nodes: Callable[[bool], Collection[str]] = lambda moving: (),
    ) -> None:
        self._robot = robot
        self._clock = clock
        self._on_status = on_status
        self._dead_nodes = dead_nodes
        self._lock = threading.RLock()
        self._permission = Permission()
        self._latched: set[Cause] = set()
        self._died: set[str] = set()
        self._watcher = ""
        self._awaited = False
        self._clear_at = self._hand_at = -math.inf
        self._wanted_until = -math.inf
        self._status: ArmStatus | None = None

    @property
    def status(self) -> ArmStatus:
        return self._status or ArmStatus()

    def pause(self, cause: Cause = Cause.PAUSE, died: Collection[str] = ()) -> None:
        """Stop the arms until `resume`."""
        with self._lock:
            self._died.update(died)
            self.poll(frozenset({cause}))

    def resume(self) -> bool:
        """For the operator alone. It does nothing while any cause of a stop remains."""
        with self._lock:
            self.poll()
            if resumed := self._permission.fire("resume"):
                self._latched.clear()
                self._died.clear()
            self.poll()
            return resumed

    def saw(self, watch: Watch) -> None:
        """A hand counts whichever camera saw it; only the watching one can call the table clear."""
        with self._lock:
            if watch.hand:
                self._hand_at = self._clock.now()
            if watch.camera == self._watcher and not watch.blind:
                self._clear_at = self._clock.now()

    @contextmanager
    def permit(self, watcher: str, guard: Callable[[], None]) -> Iterator[None]:
        """Announce a move and wait until it is allowed. `watcher` is an arm that stays parked."""
        try:
            self._await_permission(watcher, guard)
            yield
        finally:
            with self._lock:
                self._permission.fire("finish" if self._permission.moving else "withdraw")
                self._wanted_until = self._clock.now() + _LINGER_SECONDS

    def verify(self, watcher: str, exposed: bool) -> None:
        """Call before each command of a move, during which an arm may leave or come to rest.

        A new watcher has until an arm is `exposed` to the person's reach to send its first word.
        """
        with self._lock:
            self._watch_with(watcher, needed=exposed)
            self.poll()
        if not self._permission.moving:
            raise HaltedError

    def poll(self, also: frozenset[Cause] = frozenset()) -> None:
        with self._lock:
            now = self._clock.now()
            wanted = now < self._wanted_until
            if not wanted:
                self._watcher = ""
            lasting = set(self._robot.alarms())
            if dead := self._dead_nodes(self._permission.moving):
                lasting.add(Cause.DEAD_NODE)
                self._died.update(dead)
            stops = lasting | also
            waits = set()
            if now - self._hand_at < _CLEAR_SECONDS:
                waits.add(Cause.HAND)
            elif self._watcher and self._awaited and now - self._clear_at > STALE_SECONDS:
                waits.add(Cause.BLIND)
            self._permission.sense(stops | waits)
            self._latched |= stops
            self._report(wanted, waits, lasting)

    def _watch_with(self, watcher: str, needed: bool) -> None:
        if watcher != self._watcher:
            self._watcher, self._clear_at = watcher, -math.inf
        self._awaited = needed or self._clear_at > -math.inf

    def _await_permission(self, watcher: str, guard: Callable[[], None]) -> None:
        with self._lock:
            began = self._clock.now()
            ready_at = began if began < self._wanted_until else began + _NOTICE_SECONDS
            self._watch_with(watcher, needed=True)
            self._wanted_until = math.inf
            self._permission.fire("announce")
        while True:
            guard()
            with self._lock:
                self.poll()
                now = self._clock.now()
                if now >= ready_at and self._permission.fire("start"):
                    return
                hand = now - self._hand_at < _CLEAR_SECONDS
                if self._permission.stopped or hand:
                    ready_at = now + _NOTICE_SECONDS
                if self._permission.stopped:
                    began = now
            if hand and now - began > _HAND_PATIENCE_SECONDS:
                raise ArmError("Something stays over the line, so I dare not move")
            if now - ready_at > _BLIND_PATIENCE_SECONDS:
                raise ArmError(f"I cannot see the table with my {watcher} camera")
            self._clock.sleep_until(now + _POLL_SECONDS)

    def _report(self, wanted: bool, waits: set[Cause], lasting: set[Cause]) -> None:
        # A camera that has only just been asked to watch is not worth a word to anyone.
        starting = self._clear_at == -math.inf and Cause.HAND not in waits
        if self._permission.stopped:
            motion, causes = Motion.STOPPED, self._latched
        elif wanted and waits and not starting:
            motion, causes = Motion.WAITING, waits
        else:
            motion, causes = Motion.MOVING if wanted else Motion.RESTING, set()
        about_the_stop = tuple(sorted(lasting)), tuple(sorted(self._died))
        status = ArmStatus(motion, tuple(sorted(causes)), self._watcher, *about_the_stop)
        if status != self._status:
            self._status = status
            self._on_status(status)
