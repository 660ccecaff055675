"""A typed OpenEnv client for the store that `store-manager serve` runs."""

from .client import StoremanagerEnv
from .models import ProductState, StoremanagerAction, StoremanagerObservation, StoremanagerState

__all__ = [
    "ProductState",
    "StoremanagerAction",
    "StoremanagerEnv",
    "StoremanagerObservation",
    "StoremanagerState",
]
