"""Turning NumPy values into the built-in ones that JSON can hold."""

from collections.abc import Mapping
from typing import Any


def plain(value: Any) -> Any:
    """`value`, with each array or array scalar in it replaced by a list or a number."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value
