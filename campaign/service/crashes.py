"""What to say, and what to keep, when something goes wrong that is our fault."""

import traceback
from datetime import datetime

from platformdirs import user_log_path

from campaign.service.folders import APP_NAME


def report_crash(error: BaseException) -> str:
    """Log the traceback. The message leaves out the error's own words, which might name a secret."""
    log = user_log_path(APP_NAME, appauthor=False) / "errors.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(datetime.now().isoformat(timespec="seconds"), *traceback.format_exception(error), sep="\n", file=file)
        # Resolved, because Python from the Microsoft Store writes somewhere other than it is told.
        where = f"The details are in {log.resolve()}"
    except OSError:
        where = f"The details could not be written to {log}"
    return (
        f"Naval Campaign met an unexpected error ({type(error).__name__}) and has stopped.\n"
        f"Your campaign is safe: every completed action was saved.\n{where}"
    )
