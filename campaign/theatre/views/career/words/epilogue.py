"""The last line of her story, when the campaign is over."""

from collections.abc import Iterator

from campaign.core.names import listed
from campaign.theatre.model.standing.wounds import carried
from campaign.theatre.views.career.episodes import Epilogue
from campaign.theatre.views.career.words.phrases import WOUND, a_few, several, the_side
from campaign.theatre.views.career.words.voice import Voice


def epilogue(voice: Voice, end: Epilogue) -> str:
    ship = voice.record.ship
    if ship.fate == "afloat":
        return " ".join([*_survival(voice), _verdict(voice, end)])
    return f"The campaign ended without her. {_verdict(voice, end)}"


def _survival(voice: Voice) -> Iterator[str]:
    ship, totals = voice.record.ship, voice.record.totals
    under = f", under {ship.captain}" if ship.captain else ""
    flag = f", in the hands of {the_side(voice.names.side(ship.side))}" if ship.side != ship.first_side else ""
    yield f"The end of the campaign found her still {'standing' if ship.role == 'fort' else 'afloat'}{flag}{under}."
    deeds = [
        *([f"taken {several(totals.prizes, 'prize')}"] if totals.prizes else ()),
        *([f"come through {several(totals.actions, 'action')}"] if totals.actions else ()),
    ]
    if deeds:
        yield f"She had {listed(deeds)}."
    if marks := marks_borne(voice):
        yield f"She finished with {a_few(marks, other=WOUND)}."


def marks_borne(voice: Voice) -> list[str]:
    ship = voice.record.ship
    wounds = carried(voice.view, ship)
    marks = voice.injuries_of(ship.id, [(one.harm.part, one.points) for one in wounds if one.state == "open"])
    return marks + [f"a patch on her {one.harm.word}" for one in wounds if one.state == "scar"]


def _verdict(voice: Voice, end: Epilogue) -> str:
    if not end.winner:
        return "No side had won."
    winner = the_side(voice.names.side(end.winner))
    return f"Her side, {winner}, had won." if end.winner == voice.record.ship.side else f"The victory went to {winner}."
