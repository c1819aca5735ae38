"""What each line of the menu does."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from campaign.ai.battle_players import QUICK_LEVEL
from campaign.content.campaign.file import Campaign
from campaign.content.library import Library
from campaign.content.scenarios import Scenario
from campaign.content.ships import Design
from campaign.core.errors import Illegal
from campaign.core.figures import read_date, show_date
from campaign.core.names import new_id
from campaign.rules.registry import RULE_SETS
from campaign.rules.wounds import OPTION as WOUNDS
from campaign.service import folders
from campaign.service.content import copy_as_a_start, library
from campaign.service.menu import designs, new_game
from campaign.service.menu.sample import half_played
from campaign.service.session import Session
from campaign.theatre.model.records import SHARED
from campaign.tui.screens.menu.battles import set_up
from campaign.tui.screens.menu.saves import SavesScreen
from campaign.tui.screens.menu.several_players import seat_the_players
from campaign.tui.screens.shared import choices
from campaign.tui.screens.shared.designer import open_designer
from campaign.tui.screens.shared.launcher import Launcher
from campaign.tui.screens.skirmish.offer import offer_first
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker

SET_DUEL = "cherbourg"
SAMPLE, SAMPLE_SIDE, SAMPLE_SHIP = "raider", "Confederacy", "alabama"
GUIDED_SEED = 28
"""One in which Enter alone meets every lesson, starting with the initiative."""


def resume(app: Launcher) -> None:
    if path := app.preferences.save_to_continue():
        app.show_game(Session(path))


def list_saves(app: Launcher) -> None:
    app.open(SavesScreen())


def quick_duel(app: Launcher) -> None:
    offer_first(app, lambda: set_up(app, library(), SET_DUEL, save_as="duel"))


def guided_duel(app: Launcher) -> None:
    scenario = library().scenario(SET_DUEL)
    options = new_game.NewGameOptions(scenario.side_names[0], QUICK_LEVEL, GUIDED_SEED, guided=True)
    app.show_game(new_game.create(folders.path_for_new(folders.unused_name("lesson")), scenario, options))


def choose_battle(app: Launcher) -> None:
    content = library()
    options = [Option(item.name, item.title, item.summary, item.name) for item in content.of_kind("scenario")]
    app.open(Picker("Battles", options), lambda name: set_up(app, content, name))


def ship_history(app: Launcher) -> None:
    def roster_of(path: Path) -> Callable[[], None]:
        return lambda: app.show_ships(Session(path))

    def sample() -> None:
        _sample_campaign(app)

    if saves := [Option(roster_of(path), path.stem, "your save") for path in folders.list_saves()]:
        options = [Option[Callable[[], None]](sample, "Sample campaign", "Alabama, scarred and hunted"), *saves]
        app.open(Picker("Whose ships?", options), lambda show: show())
    else:
        sample()


def _sample_campaign(app: Launcher) -> None:
    def show(session: Session) -> None:
        app.show_ships(session, SAMPLE_SHIP)
        app.say("A sample campaign, half played. Space opens an episode, and 1 takes command.")

    path = folders.path_for(folders.unused_name("sample"))
    raider = library().load(SAMPLE)
    assert isinstance(raider, Campaign)
    app.work("Playing the first months", lambda: half_played(path, raider, SAMPLE_SIDE), show)


def new_campaign(app: Launcher) -> None:
    content = library()
    options = [Option(item.name, item.title, item.summary, item.name) for item in content.of_kind("campaign")]
    options += [
        Option(item.name, item.title, "one battle, then carry on", item.name) for item in content.of_kind("scenario")
    ]
    options += [Option(name, name, ("cannot be read: Enter says why", "bad")) for name in content.broken]
    app.open(Picker("Start from", options), lambda name: _campaign_form(app, content, content.load(name)))


def _campaign_form(app: Launcher, available: Library, content: Scenario | Campaign) -> None:
    if isinstance(content, Campaign) and sum(len(side.players) for side in content.sides) > 2:
        seat_the_players(app, content)
        return
    definition, sides = content.definition, content.side_names
    name = Text("Save as", folders.unused_name(new_id(definition.source)), "A name, or a path.")
    two: Option[str | None] = Option(SHARED, "Two players, with a curtain between turns")
    side = choices.seat(
        sides, "Umpire: sees all, and people play every side", *([two] if definition.chart_rules else [])
    )
    chart_rules = definition.chart_rules
    level = choices.level(admirals=bool(chart_rules and chart_rules.three_admirals))
    start = choices.start()
    # A campaign with no ships yet may take any rule set.
    rules = choices.rules_and_edition([RULE_SETS[definition.rules]] if sides else RULE_SETS.values(), definition)

    on, off = (
        Option(True, "on", "In the 3 x 3 and Jutland games: a heavy hit leaves a wound, to patch or mend."),
        Option(False, "off"),
    )
    wounds = Choice("Wounds", [on, off], WOUNDS in definition.options)
    extras = choices.further_options(rules)

    day = Text("Date", show_date(content.state.date) if isinstance(content, Campaign) else "", "When it begins.")

    def submit() -> Session:
        shared, (chosen, edition) = side.value == SHARED, rules.value
        options = new_game.NewGameOptions(None if shared else side.value, level.value, edition=edition, curtain=shared)
        options = replace(options, historical=start.value)
        founded = available.under(content, chosen)
        if day in fields and isinstance(founded, Campaign):
            founded = founded.starting_on(read_date(day.value))
        usual = founded.definition.options
        if not sides and chosen.wounds and wounds.value != (WOUNDS in usual):
            usual = chosen.open_options if wounds.value else chosen.campaign_options
        if strange := [option for option in extras.values if option not in chosen.options]:
            raise Illegal(f"{chosen.title} has no option {strange[0]}.", "Untick it, or choose other rules.")
        options = replace(options, options=tuple(dict.fromkeys([*usual, *extras.values])))
        return new_game.create(folders.path_for_new(name.value), founded, options)

    fields: list[Field] = [name, side, level, rules] if sides else [name, rules, wounds, extras]
    if not sides and RULE_SETS[definition.rules].template:
        fields = [name, day]
    fields += [start] if chart_rules and chart_rules.variety else []
    app.open(Form(definition.title, fields, "start", submit, intro=definition.briefing), app.show_game)


def sequel(app: Launcher) -> None:
    from campaign.tui.screens.menu.sequel import choose_old_save

    choose_old_save(app)


def design_ship(app: Launcher) -> None:
    def keep(ship: Design, facts: Mapping[str, str]) -> None:
        where = "already" if ship.published else f"now, from {designs.keep(ship, facts)}"
        app.say(f"{ship.name} is in your catalogue {where}. Pick her for any {ship.rules} battle or campaign.")

    open_designer(app, designs.rule_sets_with_a_formula(), "keep her in my catalogue", keep)


def copy_content(app: Launcher) -> None:
    def copy(name: str) -> None:
        app.say(f"Copied to {copy_as_a_start(name)}. Edit it there, and new games can use it.")

    app.open(Picker("Copy", [Option(item.name, item.title, item.kind, item.name) for item in library().items]), copy)
