"""What the single environment and the vector environment share."""

from collections.abc import Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete, Space
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from . import _native
from ._input import checked_seed

Reward = Literal["result", "native"]


class Games:
    """A native batch of games, with its spaces and the checks on what it is given."""

    def __init__(self, task: str, count: int, reward: Reward, autoreset: AutoresetMode) -> None:
        if reward not in ("result", "native"):
            raise ValueError(f'reward must be "result" or "native", not {reward!r}')
        if count < 1:
            raise ValueError(f"num_envs must be at least 1, not {count}")
        self.batch = _native.Batch(task, count, reward == "native", autoreset.value)
        self.feature_names = self.batch.feature_names()
        options, limit = self.batch.options(), _native.FEATURE_LIMIT
        self.observation_space = Box(-limit, limit, (len(self.feature_names),), np.float32)
        self.action_space: Space[Any] = (
            Discrete(options[0]) if len(options) == 1 else MultiDiscrete(options)
        )
        self._shape = (count, len(options))
        self._has_begun = [False] * count

    def reset(
        self, seeds: Sequence[tuple[int, int | None]], rng: np.random.Generator
    ) -> NDArray[np.float32]:
        """`seeds` pairs each game that is to be reset with its seed, if it is given one."""

        def choose(index: int, seed: int | None) -> int | None:
            if seed is not None:
                return checked_seed(seed)
            if self._has_begun[index]:
                return None
            return int(rng.integers(_native.FIRST_TRAINING_SEED, _native.MAX_SEED))

        observations = self.batch.reset([(index, choose(index, seed)) for index, seed in seeds])
        for index, _ in seeds:
            self._has_begun[index] = True
        return observations

    def choices(self, actions: Any) -> NDArray[np.int64]:
        """The actions as a table, with a row for each game."""
        if False in self._has_begun:
            raise gymnasium.error.ResetNeeded("call reset before the first step")
        table = np.asarray(actions)
        if table.dtype.kind not in "iu" and (table.dtype.kind != "f" or np.any(table % 1 != 0)):
            raise ValueError(f"an action is made of whole numbers, and {actions!r} is not")
        count, parts = self._shape
        if table.size != count * parts or (table.ndim > 1 and table.shape != self._shape):
            wanted = f"{count} actions, each" if count > 1 else "an action"
            raise ValueError(f"expected {wanted} in {self.action_space}, not shape {table.shape}")
        return table.astype(np.int64, copy=False).reshape(self._shape)
