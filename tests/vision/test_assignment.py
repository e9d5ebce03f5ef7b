from itertools import permutations

import numpy as np
import pytest

from kiebitz.vision import assign


@pytest.mark.parametrize("shape", [(1, 1), (2, 5), (4, 6), (5, 5)])
def test_it_agrees_with_trying_every_assignment(shape):
    rows = np.arange(shape[0])
    for seed in range(25):
        weights = np.random.default_rng(seed).random(shape) ** 4
        best = np.zeros(shape)
        for columns in permutations(range(shape[1]), shape[0]):
            best[rows, columns] = np.maximum(best[rows, columns], weights[rows, columns].prod())
        found = assign(weights)
        assert found.columns == best.argmax(axis=1).tolist()
        assert found.chances == pytest.approx(best / best.sum(axis=1, keepdims=True))


def test_a_sure_row_takes_a_column_from_one_that_has_a_second_choice():
    found = assign(np.array([[0.6, 0.4, 0], [0.99, 0.005, 0.005]]))
    assert found.columns == [1, 0]
    assert found.chances[0, 1] > 0.99


def test_rows_that_are_alike_get_different_columns_and_stay_in_doubt():
    found = assign(np.array([[0.9, 0.1, 0], [0.9, 0.1, 0]]))
    assert sorted(found.columns) == [0, 1]
    assert found.chances[:, :2] == pytest.approx(np.full((2, 2), 0.5))


def test_more_rows_than_columns_are_refused():
    with pytest.raises(ValueError, match="more rows"):
        assign(np.ones((3, 2)))
