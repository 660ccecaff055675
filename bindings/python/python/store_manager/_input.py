"""Checking what a caller gives, before it crosses into Rust."""

import json
from numbers import Integral
from typing import Any

import numpy as np

from ._native import MAX_SEED


def checked_seed(seed: Any) -> int:
    if isinstance(seed, Integral) and not isinstance(seed, bool) and 0 <= int(seed) <= MAX_SEED:
        return int(seed)
    raise ValueError(f"seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}")


def to_json(value: Any) -> str:
    """NumPy's numbers and arrays are taken wherever Python's are."""
    return json.dumps(value, default=_plain, allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
