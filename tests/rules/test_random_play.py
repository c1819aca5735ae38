"""What every rule set must do, whatever is chosen."""

from dataclasses import replace
from random import Random

import pytest

from campaign.core.dice import SeededDice
from campaign.core.ledger import Entry, fold
from campaign.play.fights import Fight
from campaign.rules import registry
from campaign.rules.ruleset import has_battles
from campaign.rules.setup import Situation
from campaign.rules.shared.fleet.ruleset import FleetRules
from campaign.service.menu import new_game
from campaign.store.codec import Decoder, encode
from campaign.theatre.battles import engagements
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.records import BattleStep, CampaignDefinition, CampaignState
from campaign.theatre.model.world import World
from campaign.theatre.roster import editing
from tests.helpers import LIBRARY, THOROUGHNESS, content

MOST_STEPS = 20_000
RULE_SETS = {name: rules for name, rules in registry.RULE_SETS.items() if has_battles(rules)}


def scenario_draft(name, rng):
    editions = list(RULE_SETS[content(name).definition.rules].editions)
    return new_game.found(content(name), new_game.NewGameOptions(seed=rng.randrange(999), edition=rng.choice(editions)))


def scratch_draft(rules, rng, options=None):
    """Any ships of the catalogue, some of them damaged, under any options and in any situation."""
    options = options or tuple(option for option in rules.options if rng.random() < 0.5)
    definition = CampaignDefinition("Test", "test", rules.name, rng.choice(list(rules.editions)), options)
    draft = Draft(World(definition, rng.randrange(999), CampaignState(content("open").state.date)))
    designs = [design for design in LIBRARY.catalogue if design.rules == rules.name]
    for side in ("Blue", "Red"):
        for design in rng.choices(designs, k=rng.randint(1, 5)):
            ship = editing.add_ship(draft, editing.fleet_called(draft, side, "").id, design.name, design.card)
            part = rng.choice(rules.parts(ship.card))
            lost = rng.randrange(part.size + (part.kind != "hull"))
            draft.enter(Entry(ship.id, ship.joined, part.name, -lost, "wear"))
    kind = rng.choice(["meeting", "running fight", "break-out", "at anchor", "station"])
    setup = engagements.line_up(draft.world, list(draft.world.ships.values()))
    if kind == "station":
        setup = replace(setup, ships=(*setup.ships[:-1], replace(setup.ships[-1], fort=isinstance(rules, FleetRules))))
    engagements.open_engagement(draft, rules.arrange(setup, Situation(kind, rng.randrange(2), rng.random() < 0.3)), "")
    return draft


def play_at_random(draft, rng):
    (engagement,) = draft.world.engagements.values()
    fight, decoder = Fight.of(draft.world, engagement), Decoder(draft.world.rules)
    resumed_battle = draft.world.rules.begin(decoder.decode(type(engagement), encode(engagement)).setup)
    resumed = resumed_battle.opening()
    while fight.decision:
        assert len(fight.steps) < MOST_STEPS
        options = fight.battle.options(fight.position)
        assert options
        choice = rng.choice([*options, None])
        if choice is None:
            choice = fight.battle.quick_choice(fight.position, rng)
        assert fight.battle.explain(fight.position, choice)
        fight = fight.after(choice, fight.dice())
        # A twin that keeps no log, and is saved and read back at every step, must play the same game.
        resumed = resumed_battle.play(resumed, choice, SeededDice(*fight.key))
        stored = decoder.decode(BattleStep, encode(replace(fight.steps[-1], position=resumed)))
        assert stored == fight.steps[-1]
        resumed = stored.position

    fight.enter_in(draft)
    for combatant, end in zip(engagement.setup.ships, fight.battle.standings(fight.position), strict=True):
        ship = draft.world.ships[combatant.id]
        entries = [entry for entry in draft.written if isinstance(entry, Entry) and entry.ship == ship.id]
        lines = fold(ship.first_side, entries, draft.world.rules.parts(ship.card))
        assert not lines or lines[-1].after == ship.condition
        assert ship.damage == end.damage
        assert (ship.fate == "sunk", ship.side != ship.first_side) == (end.fate == "sunk", end.fate == "captured")


@pytest.mark.parametrize("name", [item.name for item in LIBRARY.of_kind("scenario")])
def test_every_scenario(name):
    # A game of a whole fleet holds more decisions than all the duels.
    for seed in range(THOROUGHNESS * (2 if len(content(name).setup.ships) > 20 else 6)):
        play_at_random(scenario_draft(name, Random(seed)), Random(seed))


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_any_ships_in_any_situation(rules):
    for seed in range(THOROUGHNESS * 25):
        play_at_random(scratch_draft(rules, Random(seed)), Random(seed))


@pytest.mark.parametrize(
    ("name", "option"), [(name, option) for name, rules in RULE_SETS.items() for option in rules.options]
)
def test_each_option_alone(name, option):
    for seed in range(3):
        play_at_random(scratch_draft(RULE_SETS[name], Random(seed), (option,)), Random(seed))
