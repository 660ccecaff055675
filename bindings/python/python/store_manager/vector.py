"""Many games as one Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._games import Games, Reward
from ._input import checked_seed

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]


class StoreManagerVectorEnv(VectorEnv[Observations, Any, NDArray[Any]]):
    """Plays the games that `num_envs` single environments would, in one native call a step."""

    def __init__(
        self,
        task: str,
        num_envs: int = 1,
        reward: Reward = "result",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError("nothing is rendered here; open a replay in the page to watch a game")
        self._mode = AutoresetMode(autoreset_mode)
        self._games = Games(task, num_envs, reward, self._mode)
        self.metadata = {"autoreset_mode": self._mode, "render_modes": []}
        self.num_envs = num_envs
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.feature_names = self._games.feature_names

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, dict[str, Any]]:
        """Seed n gives the games n, n + 1 and so on. `options["reset_mask"]` resets only some."""
        seeds: list[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, Sequence | np.ndarray):
            seeds = list(seed)
        else:
            first = checked_seed(seed)
            super().reset(seed=first)
            seeds = list(range(first, first + self.num_envs))
        mask = (options or {}).get("reset_mask", [True] * self.num_envs)
        if len(seeds) != self.num_envs or len(mask) != self.num_envs:
            raise ValueError(f"seeds and a reset_mask must each have {self.num_envs} entries")
        chosen = [(index, seeds[index]) for index in range(self.num_envs) if mask[index]]
        return self._games.reset(chosen, self.np_random), {}

    def step(
        self, actions: Any
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        outcomes = self._games.batch.step(self._games.choices(actions))
        ended, truncated = outcomes["terminated"], np.zeros(self.num_envs, np.bool_)
        info: dict[str, Any] = {
            "illegal_action": outcomes["illegal"],
            "_illegal_action": ~truncated,
        }
        if ended.any():
            ending = {
                "seed": outcomes["seed"],
                "score": outcomes["score"],
                "success": outcomes["success"],
            }
            if not np.isnan(outcomes["profit"]).any():
                ending["profit"] = outcomes["profit"]
            ending |= {f"_{name}": ended.copy() for name in ending}
            if self._mode is AutoresetMode.SAME_STEP:
                info["final_obs"], info["_final_obs"] = outcomes["final_observations"], ended.copy()
                info["final_info"], info["_final_info"] = ending, ended.copy()
            else:
                info |= ending
        return outcomes["observations"], outcomes["rewards"], ended, truncated, info

    def action_masks(self) -> Flags:
        """A row for each game, as `StoreManagerEnv.action_masks` gives it."""
        return self._games.batch.masks()

    @property
    def game_seeds(self) -> list[int]:
        """The seeds of the games under way. A policy must not see them."""
        return self._games.batch.seeds()
