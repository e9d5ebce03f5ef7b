"""Generated pictures of cards on tables, for training and for benchmarks."""

from kiebitz.models.synthetic.art import Art, TrainingError
from kiebitz.models.synthetic.crops import card_crop, crop, forged_crop, true_crop
from kiebitz.models.synthetic.scenes import CLOSE_SIZE, SCENE_SIZE, close_scene, scene
from kiebitz.models.synthetic.spread_deck import card_at, spread
from kiebitz.models.synthetic.wear import worn

__all__ = [
    "CLOSE_SIZE",
    "SCENE_SIZE",
    "Art",
    "TrainingError",
    "card_at",
    "card_crop",
    "close_scene",
    "crop",
    "forged_crop",
    "scene",
    "spread",
    "true_crop",
    "worn",
]
