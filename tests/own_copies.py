"""The 3 x 3 game's ships, scenarios and campaigns as a club would keep them, so that shared tests can run on both."""

from dataclasses import replace

from campaign.content.library import Library
from campaign.content.scenarios import Scenario
from campaign.rules.cards.column_uses import with_uses
from campaign.rules.cards.template import CardTemplate
from campaign.rules.registry import rule_set
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.store.save import Save

IRONCLAD = rule_set("ironclad")
GUNS = [
    f"{mounting}{number}" for number in ("", 2, 3) for mounting in ("FW", "AW", "port", "starboard", "pivot", "turret")
]
WOUNDS = ("rigging", "funnel")
# The other game's dock leaves the last of the hull until the rest is done, so these have their places before it.
USES = {"Hull": "hull", "Critical": "crippled at", "Speed": "fact, speed"} | {
    title: f"track, order {place}" for place, title in enumerate(["engine", "steering", *GUNS, *WOUNDS], 1)
}


def _template():
    template = CardTemplate()
    for title, uses in USES.items():
        # With the other game's names for keys, a test can name a part in the same way under both.
        template = with_uses(
            template, replace(template.new_column(title), key=title if title in GUNS else title.lower()), uses
        )
    return template


TEMPLATE = _template()
RULES = rule_set("own").with_template(TEMPLATE)


def own_card(card):
    cells = {part.name: part.size for part in IRONCLAD.parts(card)}
    assert cells.keys() <= TEMPLATE.by_key.keys(), cells
    cells |= dict.fromkeys(WOUNDS, 1) | {"critical": IRONCLAD.critical_point(card), "speed": IRONCLAD.speed(card, {})}
    return RULES.read_card({key: str(figure) for key, figure in cells.items()})


def _own_chart_rules(rules):
    def own_extra(extra):
        return replace(extra, cells=RULES.write_card(own_card(IRONCLAD.read_card(extra.cells))))

    arrivals = (replace(a, ships=tuple(replace(s, card=own_card(s.card)) for s in a.ships)) for a in rules.arrivals)
    missions = (replace(mission, cast=tuple(map(own_extra, mission.cast))) for mission in rules.missions)
    return replace(rules, arrivals=tuple(arrivals), missions=tuple(missions))


def own_copy(content):
    definition = replace(content.definition, rules=RULES.name, edition="standard", options=())
    if isinstance(content, Scenario):
        ships = tuple(replace(ship, card=own_card(ship.card), start=None) for ship in content.setup.ships)
        setup = replace(content.setup, rules=RULES.name, ships=ships, ground=None)
        return replace(content, definition=definition, setup=setup, optional=())
    definition = replace(definition, chart_rules=definition.chart_rules and _own_chart_rules(definition.chart_rules))
    return replace(content, definition=definition, state=replace(content.state, template=TEMPLATE))


def _seated(content, options, seated=new_game.seated):
    """A scenario has nowhere to keep its columns, so they are put in before its ships."""
    draft = seated(content, options)
    if isinstance(content, Scenario):
        draft.put(replace(draft.world.state, template=TEMPLATE))
    return draft


def put_in_their_place(monkeypatch):
    """For the helpers, the command line and the menu alike."""
    load = Library.load
    monkeypatch.setattr("tests.helpers.UNDER_OWN", True)
    monkeypatch.setattr(Library, "load", lambda library, name: own_copy(load(library, name)))
    monkeypatch.setattr(new_game, "seated", _seated)
    monkeypatch.setattr(type(RULES), "period", IRONCLAD.period)


def create_own(path, content, options):
    draft = _seated(content := own_copy(content), options)
    new_game.begin(draft, content, options)
    Save.create(path, draft, "start")
    return Session(path)
