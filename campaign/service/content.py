"""The scenarios, campaigns, ships and rule texts on offer."""

from campaign.content.library import Library


def library() -> Library:
    """Read afresh each time, so that a file just edited is seen."""
    return Library()
