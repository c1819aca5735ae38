"""How she stands today: what she carries and what it costs her, her captain, and her totals."""

from collections.abc import Iterator

from campaign.core.modifiers import describe
from campaign.theatre.views.captains import caption, last_captain, name_of
from campaign.theatre.views.career.words import summary
from campaign.theatre.views.career.words.obituary import epitaph
from campaign.theatre.views.career.words.voice import Voice
from campaign.theatre.views.ship_status import state_of, stores, whereabouts
from campaign.tui.screens.shared.cards import battery_phrases, hull_gauge
from campaign.tui.toolkit.styled_text import Line, StyledText, fit, phrases, styled, wrap

LABEL = 8


def present_lines(voice: Voice, width: int, roomy: bool) -> list[Line]:
    """What matters most comes first, since a small panel must be scrolled for the rest."""
    view, ship = voice.view, voice.record.ship
    hull = styled(hull_gauge(view, ship), f" {view.hull(ship)}/{view.hull_max(ship)}  ")
    doing = ", ".join(filter(None, [whereabouts(view, ship), state_of(view, ship)]))
    state = (epitaph(voice.record) if ship.fate != "afloat" else "") or doing
    card = [
        *phrases(battery_phrases(view, ship), width),
        *phrases(
            [(words, "muted") for words in [*view.rules.particulars(ship.card, ship.damage), *stores(view, ship)]],
            width,
        ),
    ]
    hull_hits = list(_carries(summary.hull_hits(voice.record), width, roomy))
    head, wounds, career = (
        wrap(styled(hull, (state, "bold")), width),
        list(_carries(summary.burdens(voice.record), width, roomy)),
        list(_career(voice, width, roomy)),
    )
    if not roomy:
        return [*head, *wounds, *career, *hull_hits, *card]
    return [*head, *card, *([[], *wounds, *hull_hits] if wounds or hull_hits else ()), [], *career]


def _carries(burdens: list[summary.Burden], width: int, roomy: bool) -> Iterator[Line]:
    for one in burdens:
        mark = (f"{one.mark or '•'} ", "accent bold" if one.is_scar else "bad bold")
        yield from wrap(
            styled(mark, one.name, (f": {one.cost}" if one.cost and (roomy or not one.is_scar) else "", "muted")),
            width,
            indent=2,
        )


def _career(voice: Voice, width: int, roomy: bool) -> Iterator[Line]:
    view, ship = voice.view, voice.record.ship

    def entry(label: str, *items: StyledText) -> Iterator[Line]:
        for number, line in enumerate(phrases([item for item in items if item], width - LABEL)):
            yield styled(fit(("" if number else label, "muted"), LABEL), line)

    if (captain := last_captain(view, ship)) and roomy:
        state = "wounded" if captain.is_wounded(view.turn) else captain.status.replace("in command", "")
        traits = [styled((trait, "accent"), (f": {describe(its)}", "muted")) for trait, its in captain.traits.items()]
        yield from entry("Captain", name_of(captain), (state, "bad") if state else "", *traits)
    else:
        yield from entry("Captain", caption(view, ship))
    yield from entry("Record" if voice.record.is_whole else "Seen", *summary.record_phrases(voice))
    yield from entry("Rival", summary.rivalry(voice))
