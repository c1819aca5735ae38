"""Slow work, kept off the screen's thread."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


class Job:
    """Work on another thread. If it is cancelled it still finishes, and its result is dropped."""

    def __init__(self, label: str, work: Callable[["Job"], Any], then: Callable[[Any], object]) -> None:
        self.label, self.then = label, then
        self.cancelled = False
        self._future: Future[Any] = Future()
        self.outcome = asyncio.wrap_future(self._future)
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Callable[["Job"], Any]) -> None:
        try:
            self._future.set_result(work(self))
        except Exception as error:
            self._future.set_exception(error)
