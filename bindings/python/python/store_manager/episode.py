"""One game, with the JSON observations and actions of the command line and the server."""

import json
from typing import Any

from . import _native
from ._input import checked_seed, to_json

Json = dict[str, Any]


class Episode:
    """A game of a task or of a scenario. Without a seed, it is on the task's official one."""

    def __init__(
        self, task: str | None = None, seed: int | None = None, *, scenario: Json | None = None
    ) -> None:
        seed = None if seed is None else checked_seed(seed)
        if task is not None and scenario is None:
            self._game = _native.Episode.start(task, seed)
        elif scenario is not None and task is None:
            self._game = _native.Episode.from_scenario(to_json(scenario), seed)
        else:
            raise ValueError("give either a task or a scenario")

    @classmethod
    def load(cls, replay: Json) -> "Episode":
        """Plays a replay again, or a log's. It fails if that does not give the recorded game."""
        inner = replay.get("replay", replay) if isinstance(replay, dict) else replay
        return cls._around(_native.Episode.load(to_json(inner)))

    @classmethod
    def _around(cls, game: _native.Episode) -> "Episode":
        episode = cls.__new__(cls)
        episode._game = game
        return episode

    def step(self, action: Json) -> Json:
        """Returns `observation`, `reward` and `done`, as `store-manager pipe` does.

        An action that cannot be played changes nothing, and the observation's `error` says why.
        """
        return _object(self._game.step(to_json(action)))

    def undo(self) -> bool:
        """Takes back the last step, if there is one."""
        return self._game.undo()

    def observation(self) -> Json:
        """What the player can see now."""
        return _object(self._game.observation())

    def prompt(self) -> str:
        """The text that the built-in model agent gets now."""
        return self._game.prompt()

    def read_reply(self, reply: str) -> Json:
        """The action in a model's reply. A `ValueError` says why there is none."""
        return _object(self._game.read_reply(reply))

    def hint(self, bot: str = "planner") -> Json:
        """The action that a bot would take now."""
        return _object(self._game.bot_action(bot))

    def replay(self) -> Json:
        """The game so far. Saved as JSON, it opens in the page and on the command line."""
        return _object(self._game.replay())

    def copy(self) -> "Episode":
        """A separate game with the same future. So trying moves on it shows what is hidden."""
        return self._around(self._game.copy())

    @property
    def task(self) -> str:
        return self._game.task()

    @property
    def seed(self) -> int:
        return self._game.seed()

    @property
    def score(self) -> float:
        """The score so far, from 0 to 1."""
        return self._game.score()

    @property
    def done(self) -> bool:
        return self._game.is_done()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.load, (self.replay(),)

    def __repr__(self) -> str:
        return f"<Episode of {self.task}, with a score of {self.score}>"


def _object(text: str) -> Json:
    return dict(json.loads(text))
