"""Naval Campaign. The names in `__all__` are the whole Python interface; every other module is internal."""

from typing import TYPE_CHECKING

from campaign.core.errors import CampaignError

if TYPE_CHECKING:
    from campaign.api import Battle, Save, open_save, start_battle

__all__ = ["Battle", "CampaignError", "Save", "open_save", "start_battle"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that importing the package costs next to nothing.
    if name in __all__:
        from campaign import api

        return getattr(api, name)
    raise AttributeError(f"module 'campaign' has no attribute {name!r}")
