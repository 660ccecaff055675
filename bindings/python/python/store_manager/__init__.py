"""Store Manager's simulators in Python. Importing it registers every task with Gymnasium."""

from ._native import FIRST_TRAINING_SEED
from .env import StoreManagerEnv
from .episode import Episode
from .evaluation import evaluate
from .registry import env_id, register_all, tasks
from .vector import StoreManagerVectorEnv

__all__ = [
    "FIRST_TRAINING_SEED",
    "Episode",
    "StoreManagerEnv",
    "StoreManagerVectorEnv",
    "env_id",
    "evaluate",
    "tasks",
]

register_all()
