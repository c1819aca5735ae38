"""Campaigns made from a club's sheet. Its ships and figures are made up."""

from dataclasses import replace

from campaign.exchange.importing.files import RosterFile
from campaign.exchange.importing.preview import ImportOptions
from campaign.rules.cards.column_uses import with_uses
from campaign.service import folders
from campaign.service.club import columns, importing
from campaign.service.menu import new_game
from tests.helpers import content

SHEET = """\
Side,Fleet,Ship,Speed,Turning,Target,Armour,Hull,Crippled at,Crew,A turret,Y turret,Torpedoes,Ammunition,Fires,Traits
Grey,Rovers,Graf Otto,5,1,4+,4+,18,6,40,4,4,6,600,0,Seaplane; Radar
Amber,Patrol,HMS Tamar,8,3,5+,2+,12,4,25,2,2,3,600,0,Seaplane
Amber,Patrol,HMS Teign,8,3,6+,2+,9,3,20,2,,4,750,0,
"""


def bring_in(session, sheet, **chosen):
    proposal = importing.propose_import(session, RosterFile("club.csv", sheet.encode()), ImportOptions(columns=chosen))
    importing.accept_import(session, proposal)
    return proposal.preview


def club(sheet=SHEET, name="game", **chosen):
    session = new_game.create(folders.path_for(name), content("own-rules"), new_game.NewGameOptions(seed=1))
    if sheet:
        bring_in(session, sheet, **chosen)
    return session


def use(session, heading, uses="", **changes):
    template = session.world.template
    columns.set_columns(session, with_uses(template, replace(template.titled(heading), **changes), uses), "change")


def lost(session, ship):
    """By heading."""
    she = session.world.ships[ship]
    return {part.word: she.damage[part.name] for part in session.world.rules.parts(she.card) if part.name in she.damage}
