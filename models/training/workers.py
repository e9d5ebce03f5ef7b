"""Makes training examples on all cores, since one core cannot feed a graphics card."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

import cv2
from torch.utils.data import DataLoader

T = TypeVar("T")

WORKERS = os.cpu_count() or 1


@dataclass(frozen=True)
class _Dataset(Generic[T]):
    make: Callable[[int], T]

    def __getitem__(self, number: int) -> T:
        return self.make(number)


def in_workers(make: Callable[[int], T], numbers: range) -> Iterator[T]:
    """Like `map`, but in worker processes, which keep a few results ahead."""
    _use_one_thread()  # a forked worker would wait for ever on its parent's threads
    yield from DataLoader(
        _Dataset(make),
        batch_size=None,
        sampler=numbers,
        num_workers=WORKERS,
        worker_init_fn=_use_one_thread,
    )


def _use_one_thread(_worker: int = 0) -> None:
    cv2.setNumThreads(0)
