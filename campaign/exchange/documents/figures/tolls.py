"""What an action cost each ship. It is the picture of one that was fought on a real table."""

from campaign.exchange.documents.blocks import Picture
from campaign.exchange.documents.figures.canvas import Canvas, side_paint
from campaign.theatre.model.view import View
from campaign.theatre.views.chronicle.clashes import Clash

WIDTH, ROW, BAR = 400, 46, 14
MOST_SHIPS = 10


def tolls_picture(view: View, clash: Clash) -> Picture:
    """In a great battle, only those that suffered most."""
    hull, sides = view.rules.hull, list(view.sides)
    hardest_hit = sorted(clash.parties, key=lambda p: (hull(p.card, p.after) - hull(p.card, p.before)) / hull(p.card))
    shown = {party.id for party in hardest_hit[:MOST_SHIPS]}
    parties = [party for party in clash.parties if party.id in shown]
    canvas = Canvas(WIDTH, ROW * len(parties) + 10, "Each ship's hull, before and after", "sky")
    unit = (WIDTH - 24) / max(hull(party.card) for party in parties)
    for number, party in enumerate(parties):
        full, before, after = (hull(party.card, damage) for damage in ({}, party.before, party.after))
        top, paint = 24 + ROW * number, side_paint(sides.index(party.camp)) if party.camp in sides else "muted"
        figures = f"{before} to {after}" if before != after else str(after)
        canvas.text((12, top), party.name[:24], 17, paint, font_weight="bold")
        ending = "destroyed" if party.is_a_fort and party.ending == "sunk" else party.ending
        fate = f", {ending}" if party.ending in ("sunk", "taken", "silenced") else ""
        canvas.text((WIDTH - 12, top), figures + fate, 16, "text", text_anchor="end")
        for points, fill in ((full, "#d5dbe1"), (before, "critical"), (after, "sound")):
            canvas.add("rect", x=12, y=top + 6, width=unit * points, height=BAR, fill=fill)
    more = f" The {MOST_SHIPS} ships that suffered most." if len(parties) < len(clash.parties) else ""
    return Picture("action", canvas.svg(), f"Hull left in green, and lost here in red.{more}", is_small=True)
