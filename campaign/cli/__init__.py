"""The command line. Each command imports what it needs when it runs, so that the menu paints early."""

import io
import sys

from campaign.core.errors import CampaignError


def main(arguments: list[str] | None = None) -> None:
    words = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if words:
            from campaign.cli.commands import dispatch

            dispatch(words)
        else:
            from campaign.tui.app import run

            run()
    except CampaignError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from campaign.service.crashes import report_crash

        print(report_crash(error), file=sys.stderr)
        sys.exit(70)
