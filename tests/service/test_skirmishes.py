import os
import subprocess
import sys
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from campaign.ai.battle_players import fight_out
from campaign.content.skirmishes import deck
from campaign.core.dice import SeededDice
from campaign.core.errors import Illegal, Malformed
from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.club import results
from campaign.service.menu import new_game
from campaign.service.skirmish import dealing, evening, runs, starting
from campaign.service.skirmish.musters import Muster
from campaign.service.skirmish.plots import RULES, Lie, Plot, why_it_is_fair
from campaign.theatre.battles.result_text import read_result
from tests.helpers import content, reopen

deal = cache(dealing.deal)


@pytest.fixture
def hasty(monkeypatch):
    """For tests that do not care how even the fight is."""
    monkeypatch.setattr(evening, "DECISIONS", 1)


def share_won(setup, side, games=100):
    battle = RULES.begin(setup)
    winners = [fight_out(battle, ("easy", "easy"), SeededDice(game), (game,)).winner for game in range(games)]
    return winners.count(side) / (games - winners.count(None))


def test_a_seed_deals_the_same_in_another_process_whatever_its_user_keeps(tmp_path):
    mine = tmp_path / "content"
    mine.mkdir()
    names = [name for era in deck().eras for navy in era.navies for name in navy.ships]
    cards = "".join(f'[[ships]]\nname = "{name}"\nhull = 30\n' for name in names)
    (mine / "mine.toml").write_text(f'kind = "ships"\n{cards}', encoding="utf-8")
    code = "from campaign.service.skirmish.dealing import deal; print(ascii(deal(7).scenario(0)))"
    theirs = subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "9"}, text=True)
    assert theirs.strip() == ascii(deal(7).scenario(0)) != ascii(deal(8).scenario(0))


def test_every_aim_can_be_laid_out_in_all_its_waters_with_every_place_taken():
    for era in deck().eras:
        musters = [Muster(era, side) for side in (0, 1)]
        for aim in deck().aims:
            for waters in aim.waters:
                plot = replace(Plot.dealt(Random(1), era, aim), first_role=0, waters=deck().waters[waters])
                charges = musters[0].charges.get(aim.roles[0].quarry, [None])
                setup = plot.set_up([muster.warships for muster in musters], charges[0])
                RULES.begin(setup)
                assert not {ship.start.at for ship in setup.ships} & {*setup.ground.shoals, *setup.ground.booms}
                assert all(1 <= [ship.side for ship in setup.ships].count(side) <= 4 for side in (0, 1))
                assert "{" not in plot.briefing(setup, 0) + plot.briefing(setup, 1)


def test_no_frigate_meets_a_mine():
    era = next(era for era in deck().eras if era.under_sail)
    plots = [Plot.dealt(Random(seed), era, aim) for aim in deck().aims for seed in range(30)]
    assert not any("mines" in plot.waters.ground for plot in plots)


def test_the_board_turns_with_everything_on_it():
    ground = {"land": ["a1", "b2"], "shoals": {"b3": "small"}, "wind": "W"}
    assert Lie(1, False).of(ground) == {"land": ["a3", "b2"], "shoals": {"c2": "small"}, "wind": "N"}
    assert Lie(0, True).of(ground) == {"land": ["c1", "b2"], "shoals": {"b3": "small"}, "wind": "E"}


def test_play_outs_find_the_even_match_when_a_glance_misleads():
    mirror = content("mirror").setup
    lopsided = replace(mirror, ships=(mirror.ships[0], replace(mirror.ships[1], damage={"hull": 5})))
    # This lean makes the lopsided match look even, and the even one lost.
    field = evening.Field([lopsided, mirror], 0, lean=-3.5, spared=[ship.id for ship in mirror.ships])
    assert field.nearest(0, Random(1)) == mirror


@pytest.mark.parametrize("seed", [7, 8])
def test_either_side_can_win(seed):
    assert 0.25 <= share_won(deal(seed).setup, 0) <= 0.75


def test_a_run_is_dealt_at_longer_odds_each_time():
    assert [dealing.chance_in(number) for number in (1, 2, 7, 20)] == pytest.approx([0.5, 0.45, 0.2, 0.2])
    mirror = content("mirror").setup
    harder = evening.Field([mirror], 0, lean=0).nearest(-1.4, Random(1))
    assert share_won(harder, 0) < 0.35


@pytest.mark.parametrize("typed", ["1862", " 1862 ", "Seed 1862:", "#1862"])
def test_a_seed_is_read_as_people_pass_it_on(typed):
    assert dealing.read_seed(typed) == 1862


@pytest.mark.parametrize("typed", ["", "12 34", "1.5", "[/]", "9" * 19])
def test_anything_else_is_not_a_seed(typed):
    with pytest.raises(Malformed, match="whole number"):
        dealing.read_seed(typed)


def a_duel_won(text):
    """Kearsarge against Alabama as the first fight of a run, with this result typed in."""
    era = next(era for era in deck().eras if era.name == "cruisers")
    plot = replace(Plot.dealt(Random(1), era, deck().aims[0]), waters=deck().waters["open"])
    setup = plot.set_up([Muster(era, side).warships[:1] for side in (0, 1)], None)
    skirmish = replace(deal(7), plot=plot, setup=setup, side=0, date=era.from_date)
    options = new_game.NewGameOptions("Union", "easy")
    session = new_game.create(folders.path_for("run"), *starting.prepared(skirmish, options))
    results.accept(session, results.propose_result(session, read_result(text, session.view())))
    return session, battles.load(session, 1).engagement


def test_the_winner_sails_on_with_her_damage_her_history_and_her_prize(cli, hasty):
    session, won = a_duel_won("kearsarge -3, alabama -7 captured")
    skirmish = starting.next_in_run(session, won)
    assert skirmish == starting.next_in_run(reopen(session), won)
    fight = starting.sail_on(session, won, skirmish)
    assert fight.title.startswith("Seed 7, fight 2: ")
    assert fight.date > won.date
    # A hull of 9 is patched to 5, and one that has more than that is left.
    ours = {ship.id: 9 - ship.damage["hull"] for ship in fight.setup.ships if ship.id in ("kearsarge", "alabama")}
    assert ours == {"kearsarge": 6, "alabama": 5}
    assert all(ship.damage == session.world.ships[ship.id].damage for ship in fight.setup.ships)
    assert "Patched by her crew" in cli("history", "run", "Alabama")
    assert not runs.may_sail_on(session, won)
    battles.finish(session, 2)
    assert session.world.ships["kearsarge"].battles == 2
    cli("check", "run")


@pytest.mark.parametrize("text", ["kearsarge sunk", "kearsarge -7, alabama -7"])
def test_a_loss_or_a_draw_ends_the_run(text):
    session, ended = a_duel_won(text)
    assert runs.wins_so_far(session, ended) == 0
    with pytest.raises(Illegal, match="run is over"):
        starting.next_in_run(session, ended)


def test_a_lost_ship_does_not_come_back_until_her_name_is_needed():
    session, _ = a_duel_won("alabama sunk")
    era = next(era for era in deck().eras if era.name == "cruisers")
    assert [ship.id for ship in Muster(era, 1, session.world).warships] == ["florida", "georgia", "shenandoah"]
    few = replace(era, navies=(era.navies[0], replace(era.navies[1], ships=["CSS Alabama"])))
    assert [ship.name for ship in Muster(few, 1, session.world).warships] == ["CSS Alabama II"]


def test_the_command_line_deals_from_the_seed(cli, hasty):
    for name in ("mine", "yours"):
        cli("new", name, "--from", "skirmish", "--seed", 3)
    assert cli.json("roster", "mine") == cli.json("roster", "yours")
    assert "Seed 3: " in cli.attempt("new", "third", "--from", "Skirmish", "--seed", 3).err
    assert "Choose from" in cli.refused("new", "x", "--from", "skirmish", "--play", "Atlantis")
    assert "Leave out --rules" in cli.refused("new", "x", "--from", "skirmish", "--rules", "postcard")
    assert "needs a terminal" in cli.refused("fight", "skirmish")


def test_a_users_own_scenario_called_skirmish_still_opens(cli, tmp_path):
    cli("copy", "cherbourg")
    (tmp_path / "content" / "my-cherbourg.toml").rename(tmp_path / "content" / "skirmish.toml")
    cli("new", "mine", "--from", "skirmish")
    assert [ship["name"] for ship in cli.json("roster", "mine")] == ["USS Kearsarge", "CSS Alabama"]


def test_a_fair_fight_at_long_odds_says_why_it_is_fair():
    skirmish = deal(36783)
    for side in (0, 1):
        assert "It is 4 to 1, but fair: Macedonian need only get away." in skirmish.briefing(side)
    assert "fair" not in replace(skirmish, number=2).briefing(0)
    assert not why_it_is_fair(content("cherbourg").setup)
