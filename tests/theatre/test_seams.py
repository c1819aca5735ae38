"""What the campaign layer is open to, tried with things that no campaign of ours has yet."""

import sys
from dataclasses import dataclass, replace
from datetime import date
from types import SimpleNamespace

import pytest

from campaign.core.ledger import Part
from campaign.play.turn_loop import run_on
from campaign.rules import registry
from campaign.rules.card_schema import CardSchema
from campaign.rules.cards.columns import Column
from campaign.service import folders
from campaign.service.home import turns
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.service.ships import history, roster
from campaign.theatre.model.records import Engagement, Side
from campaign.theatre.model.view import view_for
from campaign.theatre.turn import modifiers
from campaign.theatre.turn.mission_kinds.base import MissionKind, Objective
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from tests.exchange.importing.lists import write_text
from tests.helpers import content, new_save
from tests.service.test_namesakes import TIGERS
from tests.theatre.worlds import Game


@dataclass(frozen=True)
class Card:
    hull: int
    crew: int


class CardsOnly(CardSchema):
    name, title, credit, help_pages, period, card_type = "cards-only", "Cards", "", (), date(1800, 1, 1), Card
    columns = import_columns = (Column("hull", "Hull", ""), Column("crew", "Crew", ""))
    repair_order = ("people",)

    def read_card(self, cells):
        return Card(int(cells.get("hull", 1)), int(cells.get("crew", 1)))

    def write_card(self, card):
        return {"hull": str(card.hull), "crew": str(card.crew)}

    def parts(self, card):
        return Part("hull", "hull", card.hull), Part("crew", "people", card.crew)


@pytest.fixture
def cards_only(monkeypatch):
    monkeypatch.setitem(registry.FOLDERS, "cards-only", "cards_only")
    monkeypatch.setitem(sys.modules, "campaign.rules.games.cards_only.ruleset", SimpleNamespace(RULES=CardsOnly()))
    yield
    registry.rule_set.cache_clear()


def test_cards_need_no_battle_rules_and_a_part_may_be_called_crew(cli, cards_only):
    cli("new", "game", "--from", "open", "--rules", "cards-only")
    cli("import", "game", write_text("Side,Ship,Hull,Crew\nBlue,Avocet,10,30\n"))
    cli("result", "game", "avocet -2 crew -7")
    roster.dock(Session(folders.path_for("game")), "avocet")
    cli("advance", "game")
    assert cli.json("roster", "game")[0]["damage"] == {"hull": 2, "crew": 4}
    cli("check", "game")
    cli("export", "game", "report", "--to", "report.html")
    assert "fights no battles" in cli.refused("shot", "cards-only")


def test_news_is_worded_with_the_names_of_today():
    session = new_save("raider", play=None)
    while not any("Florida joins" in news.text for news in history.news(session, session.view())):
        turns.play_turn(session)
    roster.edit_side(session, "confederacy", "The South", "person")
    assert any("Florida joins the war for The South" in news.text for news in history.news(session, session.view()))


def test_modifiers_explain_themselves():
    game = Game().place("kearsarge", "azores").order("kearsarge", "watch", "fayal").order("alabama", "lie low")
    search = modifiers.to_a_search(game.world, [game.fleet("kearsarge")], game.fleet("alabama"), in_a_gale=True)
    assert dict(search) == {"gale": -1, "hiding": -1, "watching inshore": -1, "Semmes, elusive": -1}


def test_a_new_modifier_is_one_line(monkeypatch):
    monkeypatch.setitem(modifiers.SEARCH, "a balloon", lambda search: 3)
    game = Game(old_rules=True).place("kearsarge", "azores").order("kearsarge", "patrol")
    assert game.turn(search=2).world.turn_state.phase == "contact"


class Visit(MissionKind):
    name, keys = "visit", ("at",)

    def after_a_turn(self, draft, mission, card):
        there = any((fleet.side, fleet.area) == (card.side, card.area) for fleet in draft.world.sailing_fleets())
        return replace(mission, progress=card.turns if there else 0)

    def objective(self, view, mission, card):
        return Objective(card.area, turns=1)


def test_a_new_kind_of_mission_is_one_class_and_the_computer_plays_it(cli, monkeypatch):
    text = TIGERS.replace('"Sink her", kind = "sink", ship = "Tiger"', '"Look in", kind = "visit", at = "East"')
    assert "no kind of mission called 'visit'" in cli.refused("check", write_text(text, "visit.toml"))
    monkeypatch.setitem(MISSION_KINDS, "visit", Visit())
    cli("new", "game", "--from", "visit.toml", "--seed", 1)
    assert "Mission done, for 3 points: Look in" in cli("advance", "game", "--auto", "--turns", 2)


def three_sided(at_peace_with, seed):
    """Madasahatta, with France given a copy of each fleet that Britain starts with, at sea."""
    campaign = content("madasahatta")
    rules = campaign.definition.chart_rules
    british = [a for a in rules.arrivals if (a.side, a.turn) == ("britain", 1) and a.ships[0].role != "fort"]
    arrivals = (*rules.arrivals, *(replace(arrival, side="france", harbour=None) for arrival in british))
    rules = replace(rules, arrivals=arrivals, scores={**rules.scores, "france": rules.scores["britain"]}, turns=12)
    sides = (*campaign.sides, Side("france", "France", at_peace_with=at_peace_with))
    campaign = replace(campaign, definition=replace(campaign.definition, chart_rules=rules), sides=sides)
    return new_game.found(campaign, new_game.NewGameOptions(seed=seed))


@pytest.mark.parametrize(
    ("at_peace_with", "foes"),
    [((), {"britain", "germany"}), (("britain",), {"germany"}), (("britain", "germany"), set())],
)
def test_a_third_side_fights_only_those_it_is_hostile_to(at_peace_with, foes):
    met = set()
    for seed in range(3):
        draft = three_sided(at_peace_with, seed)
        while draft.world.turn_state.phase != "over":
            assert {fleet.side for fleet in view_for(draft.world, "france").fleets.values()} <= {"france"}
            run_on(draft, auto=True)
        battles = [{side.id for side in r.setup.sides} for r, _ in draft.changed.values() if isinstance(r, Engagement)]
        met |= {side for sides in battles if "france" in sides for side in sides} - {"france"}
    assert met == foes
