"""The sentences in their order, joined so that a name is not said twice running."""

from collections.abc import Iterator

from campaign.rules.narration.reports import is_an_attack
from campaign.theatre.views.chronicle.clash_prose import aftermath, fighting, opening
from campaign.theatre.views.chronicle.clash_prose.teller import Teller
from campaign.theatre.views.chronicle.clashes import Clash
from campaign.theatre.views.chronicle.past import Past


def paragraph(past: Past, clash: Clash) -> str:
    names = [party.name for party in clash.parties]
    told: list[str] = []
    subject = ""
    for sentence in _sentences(Teller(past, clash)):
        opener = max((name for name in names if sentence.startswith(f"{name} ")), key=len, default="")
        is_hers_alone = opener and not sentence.startswith(f"{opener} and ")
        told.append(f"She{sentence.removeprefix(opener)}" if is_hers_alone and opener == subject else sentence)
        # She stays the subject only if no other ship has been named since.
        subject = opener if sum(name in sentence for name in names) == 1 else ""
    return " ".join(told)


def _sentences(teller: Teller) -> Iterator[str]:
    yield opening.meeting(teller)
    if teller.clash.camps and (rest := [party for party in teller.clash.parties if not party.camp]):
        yield f"{teller.force(rest)} took part as well."
    yield from opening.rebuilt(teller)
    if _is_an_escape(teller):
        yield f"{teller.force(teller.runners())} {teller.one_of('got away', 'drew clear')} before a shot was fired."
    else:
        yield from list(opening.handicaps(teller))[:2]
        yield from fighting.blows(teller)
        yield from fighting.losses(teller)
        yield from aftermath.costs(teller)
        yield from aftermath.departures(teller)
    yield from aftermath.captains(teller)
    yield from aftermath.verdict(teller)
    if teller.clash.is_corrected:
        yield "These figures have been corrected since it was fought."


def _is_an_escape(teller: Teller) -> bool:
    is_quiet = teller.events and not any(map(is_an_attack, teller.events)) and not teller.is_anyone_hurt()
    return bool(is_quiet and teller.runners()) and all(party.ending == "left" for party in teller.runners())
