"""The connection to a server."""

from typing import Any

from openenv.core.client_types import StepResult
from openenv.core.env_client import EnvClient

from ._plain import plain
from .models import StoremanagerAction, StoremanagerObservation, StoremanagerState


class StoremanagerEnv(EnvClient[StoremanagerAction, StoremanagerObservation, StoremanagerState]):
    """One private episode. It works under `with` and under `async with`.

    `reset` takes `task`, `seed`, `episode_id` and `scenario`, and names any other keyword in its
    result's `metadata["notes"]`. An action that breaks a rule comes back with `observation.error`
    set, and the day does not pass. NumPy numbers are accepted wherever Python's are.
    """

    # `reset` and the wrapper that `sync` returns both come through here.
    async def _reset_async(self, **kwargs: Any) -> StepResult[StoremanagerObservation]:
        return await super()._reset_async(**plain(kwargs))

    def _step_payload(self, action: StoremanagerAction) -> dict[str, Any]:
        return action.model_dump(exclude_none=True)

    def _parse_result(self, payload: dict[str, Any]) -> StepResult[StoremanagerObservation]:
        reward, done = payload["reward"], payload["done"]
        observation = StoremanagerObservation(**payload["observation"], reward=reward, done=done)
        return StepResult(observation, reward=reward, done=done, metadata=payload.get("metadata"))

    def _parse_state(self, payload: dict[str, Any]) -> StoremanagerState:
        return StoremanagerState(**payload)
