"""The umpire's commands in a charted campaign."""

from collections.abc import Callable
from functools import partial

from campaign.core.errors import Illegal
from campaign.core.figures import read_number
from campaign.service.home import cards, missions, umpire
from campaign.theatre.model.definition.deck import Dealt
from campaign.theatre.model.definition.funds_rules import MOST_GOODWILL
from campaign.theatre.model.records import UMPIRE, Ship
from campaign.theatre.model.standing.influences import bunker
from campaign.theatre.model.turn_state import Truth
from campaign.theatre.model.view import View
from campaign.theatre.views.missions import front_in_brief
from campaign.theatre.views.ship_status import place_of
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.styled_text import Line, wrap

MOST_POINTS = 1000
MOST_STEPS = 20


def umpire_keys(game: Game) -> list[Key]:
    if game.view.viewer != UMPIRE:
        return []
    rules = game.view.chart_rules
    return [
        Key("", "", partial(_add, game, "area"), "Umpire: add an area to the chart"),
        Key("", "", partial(_add, game, "harbour"), "Umpire: add a harbour"),
        Key("", "", partial(_add, game, "side"), "Umpire: add a side"),
        Key("", "", partial(_add, game, "ship"), "Umpire: add a ship, hidden if you like"),
        Key("", "", partial(_add_event, game), "Umpire: add news or an event, true or false"),
        Key("", "", partial(_report_a_ship, game), "Umpire: send a player a report of a ship, true or planted"),
        Key("", "", partial(_choose_a_ship, game, _move_fleet), "Umpire: put a fleet somewhere else"),
        Key("", "", partial(_choose_a_ship, game, _set_coal), "Umpire: set a ship's coal"),
        *([Key("", "", partial(_deal_a_card, game), "Umpire: deal a card")] if game.view.chart_rules.deck else ()),
        *(
            [Key("", "", partial(_award, game), "Umpire: give funds or goodwill")]
            if game.view.chart_rules.funds
            else ()
        ),
        *([Key("", "", partial(_give_mission, game), "Umpire: give a side a mission")] if rules.missions else ()),
        *([Key("", "", partial(_move_front, game), "Umpire: move the front on land")] if rules.land_war else ()),
        Key("", "", game.open_tracks, "Umpire: see every side's true tracks"),
    ]


def umpire_ship_keys(game: Game, ship: Ship) -> list[Key]:
    return [
        Key("g", "", partial(_move_fleet, game, ship), "Umpire: put her fleet somewhere else"),
        Key("c", "", partial(_set_coal, game, ship), "Umpire: set her coal"),
    ]


def _add(game: Game, what: str) -> None:
    from campaign.tui.screens.club import additions

    if game.view.phase != "orders":
        raise Illegal("The chart can be changed only between turns.")
    forms = {
        "area": additions.add_area,
        "harbour": additions.add_harbour,
        "side": additions.add_side,
        "ship": additions.add_ship,
    }
    forms[what](game)


def _at_sea(view: View) -> list[Option[Ship]]:
    ships = [ship for squadron in view.squadrons.values() for ship in squadron]
    if not ships:
        raise Illegal("No ship is afloat.")
    return [
        Option(s, view.full_name(s), f"{view.side_name(s.side)}, {place_of(view, view.fleets[s.fleet])}") for s in ships
    ]


def _choose_a_ship(game: Game, then: Callable[[Game, Ship], None]) -> None:
    game.open(Picker("Which ship?", _at_sea(game.view)), partial(then, game))


def _report_a_ship(game: Game) -> None:
    view = game.view

    def fill_in(ship: Ship) -> None:
        fleet = view.fleets[ship.fleet]
        others = [player for player in view.players.values() if player.id != view.commander_of(fleet)]
        hearer = Choice("Who hears", [Option(player.id, player.title) for player in others])
        area = Choice("That she is at", [Option(area.id, area.name) for area in view.chart.areas.values()], fleet.area)

        def preview(width: int) -> list[Line]:
            truth = f"It is planted: she is really at {view.chart.areas[fleet.area].name}."
            return wrap(("It is true.", "good") if area.value == fleet.area else (truth, "warn"), width)

        def submit() -> None:
            umpire.report_a_ship(game.session, hearer.value, ship.id, area.value)
            game.say(f"{view.players[hearer.value].title} has the report, and cannot tell it from any other.")

        game.open(Form(f"A report of {ship.name}", [hearer, area], "send", submit, preview=preview))

    game.open(Picker("A report of", _at_sea(view)), fill_in)


def _move_fleet(game: Game, ship: Ship) -> None:
    chart = game.view.chart
    options: list[Option[tuple[str, str | None]]] = []
    for area in chart.areas.values():
        options.append(Option((area.id, None), area.name, "at sea"))
        options += [Option((area.id, h.id), h.name, f"{h.kind}, {area.name}") for h in chart.harbours_in(area.id)]
    title = f"Put {game.view.fleet_name(ship)} at"
    game.open(Picker(title, options), lambda place: umpire.move_fleet(game.session, ship.fleet, *place))


def _set_coal(game: Game, ship: Ship) -> None:
    most = bunker(game.view, ship)
    coal = Text("Coal", str(ship.coal), f"She holds {most}.")

    def submit() -> None:
        umpire.set_coal(game.session, ship.id, read_number(coal.value, "Coal", 0, most))

    game.open(Form(f"Coal in {ship.name}", [coal], "save", submit))


def _award(game: Game) -> None:
    view, most = game.view, 2 * MOST_GOODWILL
    side, funds = Choice("Side", [Option(s.id, s.name) for s in view.sides.values()]), Text("Funds", "0")
    power = Choice("Power", [Option("", "none"), *(Option(name, name) for name in view.chart.powers)])
    goodwill = Text("Goodwill", "0", "It is added to what they have. A minus takes it away.")

    def submit() -> None:
        amount = read_number(funds.value or "0", "Funds", -MOST_POINTS, MOST_POINTS)
        change = read_number(goodwill.value or "0", "Goodwill", -most, most)
        umpire.award(game.session, side.value, amount, power.value, change)

    fields: list[Field] = [side, funds, power, goodwill]
    game.open(Form("Funds or goodwill", fields if view.chart_rules.neutrals else fields[:2], "give", submit))


def _give_mission(game: Game) -> None:
    view, cards = game.view, game.view.chart_rules.missions
    options = [
        Option(mission, cards[mission.card].title, f"{view.side_name(cards[mission.card].side)}, by turn {mission.due}")
        for mission in missions.could_be_given(view)
    ]
    if not options:
        raise Illegal("No mission could be done in time.")
    game.open(Picker("Give a mission", options), partial(missions.give, game.session))


def _move_front(game: Game) -> None:
    view = game.view
    text = Text("What happened", hint="Everyone will read it.")
    assert view.chart_rules.land_war
    gainer = Choice("Who gains", [Option(side, view.side_name(side)) for side in view.chart_rules.land_war.sides])
    steps = Text("Steps", "1", "Each scores, and a station on the line falls to the side that reaches it.")

    def submit() -> None:
        missions.move_the_front(
            game.session, gainer.value, read_number(steps.value, "Steps", 1, MOST_STEPS), text.value
        )

    game.open(Form("The war on land", [text, gainer, steps], "move it", submit, intro=f"{front_in_brief(view)}."))


def _add_event(game: Game) -> None:
    view = game.view
    sides: list[Option[str | None]] = [Option(side.id, side.name) for side in view.sides.values()]
    players: list[Option[str | None]] = [Option(player.id, player.title) for player in view.players.values()]
    truths: dict[Truth, str] = {"true": "true", "false": "a false report", "rumour": "a rumour", "planted": "planted"}
    truth = Choice("It is", [Option(key, words, "No player sees this.") for key, words in truths.items()])
    stations = [Option(h.id, h.name) for h in view.chart.harbours.values() if h.kind == "station"]
    text = Text("What happened", hint="Such as the result of a battle fought on land.")
    reader, gainer = (
        Choice("Who hears", [Option(None, "everyone"), *players]),
        Choice("Who gains", [Option(None, "nobody"), *sides]),
    )
    points, station = Text("Points", "0"), Choice("Station taken", [Option("", "none"), *stations])

    def submit() -> None:
        gain = read_number(points.value or "0", "Points", -MOST_POINTS, MOST_POINTS)
        umpire.add_event(game.session, text.value, reader.value, gainer.value, gain, station.value, truth.value)

    fields: list[Field] = [text, reader, truth, gainer, points, station]
    game.open(Form("News or an event", fields if stations else fields[:-1], "add", submit))


def _deal_a_card(game: Game) -> None:
    view, names = game.view, game.view.naming
    options = [
        Option((side.id, ways), names.card(number).title, side.name)
        for side in view.sides.values()
        for number, ways in cards.ways_to_deal(game.session, side.id).items()
    ]

    def deal(side: str, dealt: Dealt) -> None:
        cards.deal(game.session, side, dealt)
        game.carry_on()

    def choose_the_ship(side: str, ways: list[Dealt]) -> None:
        if len(ways) == 1:
            deal(side, ways[0])
            return
        casts = [Option(way, names.ships(filter(None, [way.ship, way.enemy]))) for way in ways]
        game.open(Picker("It befalls", casts), partial(deal, side))

    game.open(Picker("Deal a card", options), lambda chosen: choose_the_ship(*chosen))
