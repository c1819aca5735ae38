"""The errors that a player can cause, each with a cause and, where there is one, a remedy."""


class CampaignError(Exception):
    """Something that the player can put right. Any other exception is a fault of ours."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


class Malformed(CampaignError):
    """Text or a file that cannot be read."""


class Illegal(CampaignError):
    """Well formed, but against the rules or impossible just now."""


class Ambiguous(CampaignError):
    """A name that fits more than one thing."""


class Unknown(CampaignError):
    """A name that fits nothing."""


class SaveError(CampaignError):
    """A save that cannot be opened or written."""


class Unwritable(SaveError):
    """A file or a folder that may be read, but not written."""


class Stale(SaveError):
    """The save has changed since it was last read."""
