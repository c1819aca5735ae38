"""Opening the save that a command names."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from campaign.core.errors import Unknown
from campaign.core.names import nearest

if TYPE_CHECKING:
    from campaign.service.session import Session


def open_session(save: str, commands: Sequence[str] = ()) -> "Session":
    """A lone word that is no save may be a slip for one of the commands."""
    from campaign.service.folders import locate

    try:
        path = locate(save)
    except Unknown as error:
        guess = nearest(save, commands)
        raise Unknown(error.cause, guess if guess.startswith("Did") else error.remedy) from None

    from campaign.service.session import Session

    return Session(path)


def warn_of_marks(session: "Session", battles_too: bool = True) -> None:
    from campaign.service.club import grid

    if warning := grid.left_out(session, battles_too):
        print(f"{warning}, so this leaves them out. To enter them, open the save and press G, then r.", file=sys.stderr)
