"""The forms that add an area, a harbour, a side or a ship to a game on a chart."""

from functools import partial

from campaign.content.ships import Design
from campaign.core.compass import COMPASS, in_words, way_between
from campaign.core.figures import read_number
from campaign.core.names import counted, listed
from campaign.rules.card_schema import SIZES, Card
from campaign.service.content import library
from campaign.service.umpire import additions
from campaign.theatre.model.definition.chart import HarbourKind
from campaign.theatre.model.records import PERSON
from campaign.theatre.model.view import View
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.page import Game
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Several, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.styled_text import Line, wrap

KINDS: dict[HarbourKind, str] = {
    "port": "a neutral's, open to all for a short stay",
    "anchorage": "nobody's, and a place to hide",
    "station": "a side's, which scores and can be taken",
    "yard": "a side's own, with a dock",
}
COMPLETES = "→ completes a name."
LARGEST = 10**6
"""What is too large is said in the words of a campaign's file."""
PUBLIC = "Every player is told, and sees it on his chart."


def _figure(field: Text) -> int:
    return read_number(field.value or "0", field.label, -LARGEST, LARGEST)


def _yes_or_no(label: str, no: str, yes: str) -> Choice[bool]:
    return Choice(label, [Option(False, "no", no), Option(True, "yes", yes)])


def _catalogue(view: View) -> list[Design]:
    return [design for design in library().catalogue if design.rules == view.rules.name]


def add_area(game: Game) -> None:
    chart = game.view.chart
    name = Text("Name")
    links = Text(
        "Links to", hint=f"Areas, with commas between them. {COMPLETES}", known=[a.name for a in chart.areas.values()]
    )
    ways: list[Option[int | None]] = [
        Option(None, "wherever it fits", "At sea, near its links and clear of other areas.")
    ]
    ways += [Option(n, in_words(point), "Of the first of its links.") for n, point in enumerate(COMPASS)]
    way = Choice("It lies", ways)
    trade, delay = Text("Trade", "0", "The dice that a raider rolls there."), Text("News delay", "1", "In turns.")
    search = Text("Search", "0", "It is added to every search there.")
    depth = Choice("Floats", [Option(size, f"{size} ships") for size in reversed(SIZES)])
    waters = Choice(
        "Waters",
        [
            Option("", "open"),
            Option("stormy", "stormy", "Gales blow there."),
            Option("river", "a river", "Deeper in the rains."),
        ],
    )

    def linked() -> list[str]:
        """A name that has a comma in it may be given whole."""
        is_whole = any(area.name == links.value.strip() for area in chart.areas.values())
        names = [links.value] if is_whole else filter(str.strip, links.value.split(","))
        return [additions.find_area(chart, name.strip()) for name in names]

    def preview(width: int) -> list[Line]:
        names = listed(chart.areas[link].name for link in dict.fromkeys(linked()))
        return wrap((f"A turn's sail from {names}.", "good"), width) if names else []

    def submit() -> None:
        keys = {"name": name.value, "trade": _figure(trade), "news_delay": _figure(delay), "search": _figure(search)}
        keys |= {"depth": depth.value, "stormy": waters.value == "stormy", "river": waters.value == "river"}
        area = additions.add_area(game.session, keys, linked(), way.value)
        first = chart.areas[area.links[0]]
        game.say(f"{area.name} is on the chart, {way_between(first.at, area.at)} of {first.name}.")

    fields: list[Field] = [name, links, way, trade, delay, search, depth, waters]
    game.open(Form("Add an area", fields, "add", submit, preview=preview, intro=PUBLIC, required=[name, links]))


def add_harbour(game: Game) -> None:
    options = [Option(kind, f"{'An' if kind == 'anchorage' else 'A'} {kind}", about) for kind, about in KINDS.items()]
    game.open(Picker("Add a harbour", options), partial(_harbour_form, game))


def _harbour_form(game: Game, kind: HarbourKind) -> None:
    view, chart = game.view, game.view.chart
    name, area = Text("Name"), Text("Area", hint=COMPLETES, known=[area.name for area in chart.areas.values()])
    side = Choice("Side", [Option(side.id, side.name) for side in view.sides.values()])
    power = Text("Power", hint=f"The neutral that owns it. {COMPLETES}", known=chart.powers)
    dock, coal = (
        _yes_or_no("Dock", "", "Ships can be docked there."),
        Text("Coal", "0", "Its stock, for each side apart."),
    )
    forts = [design for design in _catalogue(view) if not view.rules.speed(design.card, {})]
    guns: list[Option[Design | None]] = [Option(o.value, f"like {o.name}", o.detail) for o in choices.designs(forts)]
    fort = Choice("Fort", [Option(None, "none"), *guns])
    more: dict[HarbourKind, list[Field]] = {
        "port": [power, dock],
        "anchorage": [coal],
        "station": [side, dock, *([fort] if forts else ())],
        "yard": [side],
    }

    def worth() -> str:
        points = view.chart_rules.scores[side.value].station if kind == "station" else 0
        return f"It adds {counted(points, 'point')} to the score of {view.side_name(side.value)}." if points else ""

    def preview(width: int) -> list[Line]:
        return wrap((f"{worth()} A station scores for whoever holds it.", "warn"), width) if worth() else []

    def submit() -> None:
        keys = {"name": name.value, "kind": kind, "dock": dock.value or kind == "yard", "coal": _figure(coal)}
        keys |= {"side": side.value} if side in more[kind] else {"power": power.value} if power.value.strip() else {}
        added = additions.add_harbour(game.session, additions.find_area(chart, area.value), keys, fort.value)
        game.say(f"{added.name} is on the chart, {chart.areas[added.area].name}. {worth()}".strip())

    title = f"Add {'an' if kind == 'anchorage' else 'a'} {kind}"
    game.open(
        Form(title, [name, area, *more[kind]], "add", submit, preview=preview, intro=PUBLIC, required=[name, area])
    )


def add_side(game: Game) -> None:
    view = game.view
    name, player = Text("Name"), choices.player("Played by", PERSON)
    sides = [
        Option(side.id, side.name, "Space picks several. It is neutral to the rest.") for side in view.sides.values()
    ]
    enemies, allies = Several("At war with", sides), Several("Allied to", sides)
    usual = next(iter(view.chart_rules.scores.values()))
    deeds = {
        "prize": "each prize",
        "warship": "each enemy warship",
        "transport": "each transport",
        "station": "each station at the end",
    }
    scores = {
        key: Text(f"{key.capitalize()} score", str(getattr(usual, key)), f"Its points for {what}.")
        for key, what in deeds.items()
    }
    funds = Text("Funds", "0")

    def submit() -> None:
        keys = {"name": name.value, "scores": {key: _figure(field) for key, field in scores.items()}}
        purse = read_number(funds.value or "0", "Funds", 0, 1000)
        side = additions.add_side(game.session, keys, enemies.values, allies.values, player.value, purse)
        game.say(f"{side.name} is in the game. Press ! again to give it a harbour and ships.")

    fields: list[Field] = [
        name,
        player,
        enemies,
        allies,
        *scores.values(),
        *([funds] if view.chart_rules.funds else ()),
    ]
    game.open(Form("Add a side", fields, "add", submit, intro="Every player is told.", required=[name]))


def add_ship(game: Game) -> None:
    view = game.view
    afloat = [design for design in _catalogue(view) if view.rules.speed(design.card, {})]
    options = [Option(partial(_ship_form, game), "A ship of your own", "fill in her card")]
    options += [Option(partial(_ship_form, game, o.value), o.name, o.detail) for o in choices.designs(afloat)]
    game.open(Picker("Add a ship", options), lambda open_form: open_form())


def _ship_form(game: Game, design: Design | None = None) -> None:
    view, rules = game.view, game.view.rules
    name = Text("Name", design.name if design else "")
    place = Text(
        "At", hint=f"An area or a harbour. {COMPLETES}", known=[p.name for p in additions.places_on(view.chart)]
    )
    player = Choice("For", [Option(player.id, player.title) for player in view.players.values()])
    hidden = _yes_or_no(
        "Hidden", "Other sides hear of her after the usual delay.", "No other side is told, unless it is an ally."
    )
    role = Choice("Role", [Option("warship", "a warship"), Option("transport", "a transport")])
    rig = Choice("Rig", [Option(False, "steam alone"), Option(True, "she has sails")], bool(design and design.sails))
    coal, captain = Text("Coal", "8", "Her bunker, which is full."), Text("Captain", design.captain if design else "")
    figures = {column.key: Text(column.title, hint=column.hint) for column in (() if design else rules.columns)}

    def card() -> Card:
        return design.card if design else Card(rules.read_card({key: field.value for key, field in figures.items()}))

    def preview(width: int) -> list[Line]:
        is_begun = design or any(field.value for field in figures.values())
        return wrap((choices.card_in_brief(rules, card(), {}), "good"), width) if is_begun else []

    def submit() -> None:
        keys = {"name": name.value, "role": role.value, "sails": rig.value, "coal": _figure(coal)}
        keys |= {"captain": captain.value} if captain.value.strip() else {}
        ship = additions.add_ship(game.session, player.value, place.value, keys, card(), hidden.value)
        area, harbour = additions.find_place(view.chart, place.value)
        game.say(f"{ship.name} is at {view.naming.place(harbour or area)}{', hidden' if hidden.value else ''}.")

    fields: list[Field] = [name, place, player, hidden, role, rig, coal, captain, *figures.values()]
    game.open(Form("Add a ship", fields, "add", submit, preview=preview, required=[name, place]))
