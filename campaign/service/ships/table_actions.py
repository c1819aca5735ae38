"""How many actions each ship has had at the table, with no battle set up. It counts as her service record does."""

from collections import Counter, defaultdict

from campaign.service.session import Session
from campaign.service.ships import annals, history
from campaign.theatre.model.view import View


def table_actions(session: Session, view: View) -> Counter[str]:
    """An action is a day and a place at which harm was done, and she met an enemy."""
    found, has_secrets = session.archive.table_results(), history.reader(view)
    harm = [blow for blow in found.harm if not has_secrets or blow[1] in view.ships]
    bloody = {when for when, _, _ in harm}
    meetings = [(when, [ship, attacker]) for when, ship, attacker in harm if attacker]
    meetings += [(when, ships) for when, ships in found.named if when in bloody and not has_secrets]
    first = {ship.id: ship.first_side for ship in annals.ships_ever(session, {s for _, met in meetings for s in met})}
    flags = defaultdict(list)
    for ship, day, side in found.flags:
        flags[ship].append((day, side))

    def side_on(ship: str, day: str) -> str | None:
        """At the start of it."""
        return next((side for since, side in reversed(flags.get(ship, ())) if since < day), first.get(ship))

    fought = {(ship, when) for when, met in meetings if len({side_on(s, when[0]) for s in met}) > 1 for ship in met}
    return Counter(ship for ship, _ in fought)
