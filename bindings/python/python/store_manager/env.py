"""One game as a Gymnasium environment."""

import json
import math
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ._games import Games, Reward
from ._input import checked_seed


class StoreManagerEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """A task such as `grocery/month`, in arrays.

    An illegal action is a wait, and sets `info["illegal_action"]`. The last step's info also has
    the game's `seed`, `score`, `profit` and `success`.
    """

    def __init__(self, task: str, reward: Reward = "result", render_mode: None = None) -> None:
        if render_mode is not None:
            raise ValueError("nothing is rendered here; open a replay in the page to watch a game")
        self._games = Games(task, 1, reward, AutoresetMode.DISABLED)
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.feature_names = self._games.feature_names

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """With a seed, starts the game that has it everywhere else. Without, draws a new game."""
        super().reset(seed=None if seed is None else checked_seed(seed))
        return self._games.reset([(0, seed)], self.np_random)[0], {}

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        outcomes = self._games.batch.step(self._games.choices(action))
        info: dict[str, Any] = {"illegal_action": outcomes["illegal"].item()}
        terminated = outcomes["terminated"].item()
        if terminated:
            profit = outcomes["profit"].item()
            info["seed"], info["score"] = outcomes["seed"].item(), outcomes["score"].item()
            info["success"] = outcomes["success"].item()
            if not math.isnan(profit):
                info["profit"] = profit
        return outcomes["observations"][0], outcomes["rewards"].item(), terminated, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each option is legal. The parts of a `MultiDiscrete` action follow each other."""
        return self._games.batch.masks().reshape(-1)

    def json_action(self, action: Any) -> dict[str, Any] | None:
        """What `action` would do now, as `Episode.step` takes it. `None` if it is illegal."""
        text = self._games.batch.json_actions(self._games.choices(action))[0]
        return None if text is None else dict(json.loads(text))

    @property
    def game_seed(self) -> int:
        """The seed of the game under way. A policy must not see it."""
        return self._games.batch.seeds()[0]
