"""The shipped weights, and what makes and measures them."""

from pathlib import Path

SHIPPED_MODELS = Path(__file__).parent
