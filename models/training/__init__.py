"""Trains the two networks. Importing it needs the `train` extra."""

from kiebitz.models.training.locator import import_yolo, train_locator
from kiebitz.models.training.reader import train_reader

__all__ = ["import_yolo", "train_locator", "train_reader"]
