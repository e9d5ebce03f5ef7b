"""Solves the assignment problem: each row gets a column of its own, such as each card a name.

SciPy has a solver, but it tells only the best assignment and not how sure each part of it is, and
importing it would cost a Raspberry Pi tens of megabytes.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_LEAST_WEIGHT = 1e-30  # stands in for 0, which has no logarithm
_ROUNDING = 1e-9  # a saving in cost that is no greater than this is none


class Assignment(NamedTuple):
    """`columns` has each row's column. `chances` has, for each row, the chance of every column."""

    columns: list[int]
    chances: NDArray[np.float64]


def assign(weights: NDArray[np.floating]) -> Assignment:
    """The assignment with the greatest product of weights. There may be more columns than rows.

    A row's chance of a column goes by the best assignment that gives it that column. So it is low
    for two rows that could as well swap, however strongly each prefers those two columns.
    """
    if len(weights) > weights.shape[1]:
        raise ValueError("there are more rows than columns")
    costs = -np.log(np.maximum(weights, _LEAST_WEIGHT), dtype=np.float64)
    columns = _cheapest_columns(costs)
    odds = np.exp(-_extra_costs(costs, columns))
    return Assignment(columns, odds / odds.sum(axis=1, keepdims=True))


def _cheapest_columns(costs: NDArray[np.float64]) -> list[int]:
    """Places row after row, each by the cheapest chain of moves that ends in a free column."""
    columns: list[int] = []
    for row in costs:
        column = int(row.argmin())
        if column in columns:
            price, mover = row.copy(), np.full(len(row), -1)
            moves = _move_costs(costs, columns)
            # Bellman-Ford: a column may be cheaper to fill with a row that has been pushed out.
            while True:
                offers = price[columns, None] + moves
                if not (cheaper := offers.min(axis=0) < price - _ROUNDING).any():
                    break
                price[cheaper] = offers.min(axis=0)[cheaper]
                mover[cheaper] = offers.argmin(axis=0)[cheaper]
            price[columns] = np.inf
            column = int(price.argmin())
            while (moved := mover[column]) >= 0:
                columns[moved], column = column, columns[moved]
        columns.append(column)
    return columns


def _extra_costs(costs: NDArray[np.float64], columns: list[int]) -> NDArray[np.float64]:
    """For each row and column, how much dearer the best assignment is that pairs the two."""
    moves = _move_costs(costs, columns)
    # What it costs to empty one column and fill another, by any chain of moves. A free column
    # counts as held by a spare row that costs nothing wherever it goes.
    chains = np.zeros((costs.shape[1],) * 2)
    chains[columns] = moves
    for via in range(len(chains)):  # Floyd-Warshall
        np.minimum(chains, chains[:, via, None] + chains[via], out=chains)
    return np.asarray(moves + chains[:, columns].T)


def _move_costs(costs: NDArray[np.float64], columns: list[int]) -> NDArray[np.float64]:
    """For each row that has a column, what it costs to move it to any other."""
    rows = np.arange(len(columns))
    return np.asarray(costs[rows] - costs[rows, columns, None])
