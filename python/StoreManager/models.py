"""The store's actions, observations and state. docs/players/store.md explains each field."""

from typing import Any, Literal

from openenv.core.env_server.types import Action, Observation, State
from pydantic import BaseModel, ConfigDict, field_validator

from ._plain import plain

# A newer server may say more, and that must not break an older client.
OPEN = ConfigDict(extra="allow")


class StoremanagerAction(Action):
    """The one thing done on a day. All but `wait` need a `product_id`."""

    action_type: Literal["discount", "restock", "place", "wait"] = "discount"
    product_id: int | None = None
    discount_pct: Literal[0, 10, 20, 50] = 0
    restock_quantity: int | None = None
    target_zone: Literal[1, 2, 3] | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _accept_numpy(cls, value: Any) -> Any:
        return plain(value)


class Lot(BaseModel):
    """Units that expire together."""

    model_config = OPEN

    quantity: int
    expiry_step: int
    ends_markdown: bool


class ProductState(BaseModel):
    model_config = OPEN

    product_id: int
    name: str
    cost_price: float
    selling_price: float
    base_selling_price: float
    quantity: int
    expiry_step: int
    zone: int
    base_probability: float
    effective_pick_prob: float
    current_discount_pct: int
    holding_cost_rate: float
    restock_cost_per_unit: float
    restock_lead_time: int
    pending_restock_quantity: int
    pending_restock_arrives_at_step: int | None
    is_active: bool
    units_sold: int
    lost_sales: int
    # Under the market rules only.
    elasticity: float | None = None
    shelf_life: int | None = None
    lots: list[Lot] | None = None


class StoremanagerObservation(Observation):
    model_config = OPEN

    inventory: list[ProductState]
    current_step: int
    max_steps: int
    steps_remaining: int
    cumulative_profit: float
    last_step_profit: float
    last_step_units_sold: int
    last_expired_products: list[str]
    zone_capacity: dict[int, int]
    zone_occupancy: dict[int, int]
    zone_multipliers: dict[int, float]
    holding_cost_this_step: float
    placement_cost_this_step: float
    restock_cost_this_step: float
    num_customers_per_step: int
    profit_target: float
    score: float
    task_name: str
    rules: str
    error: str | None
    # Where traffic varies.
    customers_next_7_steps: list[int] | None = None
    # Under the market rules only.
    walk_away_weight: float | None = None
    walk_out_prob: float | None = None
    last_step_walk_outs: int | None = None


class StoremanagerState(State):
    """Before the first reset, each field has its default."""

    num_products: int = 0
    max_steps: int = 0
    cumulative_profit: float = 0.0
    last_reward: float = 0.0
    active_product_count: int = 0
    inventory_snapshot: list[ProductState] = []
