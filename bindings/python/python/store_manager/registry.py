"""The tasks, and their ids in Gymnasium."""

import json
from typing import Any

import gymnasium

from . import _native


def tasks() -> list[dict[str, Any]]:
    """Every version of every task, as `store-manager tasks --json` lists them."""
    return list(json.loads(_native.tasks()))


def env_id(task: str) -> str:
    """Gymnasium's id for a task: `grocery/month` is `store_manager/grocery-month-v1`."""
    name, _, version = _native.Episode.start(task, None).task().partition("@")
    return f"store_manager/{name.replace('/', '-')}-v{version or 1}"


def register_all() -> None:
    for task in tasks():
        gymnasium.register(
            env_id(task["id"]),
            entry_point="store_manager:StoreManagerEnv",
            vector_entry_point="store_manager:StoreManagerVectorEnv",
            kwargs={"task": task["id"]},
        )
