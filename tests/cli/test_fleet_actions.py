"""The fleet rule sets, through the command line."""

import pytest

from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.menu import new_game
from campaign.service.session import Session
from campaign.service.ships import roster
from tests.helpers import LIBRARY, content, new_save, play

ROSTERS = {
    "dreadnought": "Side;Ship;Type;Hull left\nBlue;Lion;Battle cruiser;2\nBlue;Ajax;BB;\nRed;König;battleship;4\n",
    "postcard": "Side,Ship,Class,Hull left\nBlue,Lion,Ship of the line,2\nBlue,Ajax,gunboat,\nRed,König,Italian,\n",
    "jutland-hex": (
        "Side,Ship,Class,Defence,Speed,Guns,Hull left,Damage\n"
        "Blue,Lion,BB,9,27 knots,10 at 8; 2 at 3 light,2,main 3\nBlue,Ajax,dd,2,5/6,1/3,,\nRed,König,BB,14,3.5,10/7,,\n"
    ),
    "jutland-table": (
        "Side\tShip\tClass\tFlotation\tSpeed\tGuns\tHull left\tDamage\n"
        "Blue\tLion\tBB\t12\t27 kts\t8 BB+1 (4 x 2), 16 DD\t2\tX turret 2; port secondary 3\n"
        "Blue\tAjax\tCL\t7\t11\t8 CL\t\t\nRed\tKönig\tBB\t13\t8\t10 BB (5x2) 14 CL\t\t\n"
    ),
}


def ships(cli, save="game"):
    return {ship["name"].split()[-1]: ship for ship in cli.json("roster", save)}


@pytest.mark.parametrize("rules", ROSTERS)
def test_an_open_campaign_imports_fights_carries_damage_and_repairs(cli, tmp_path, rules):
    cli("new", "game", "--from", "open", "--rules", rules, "--seed", 2)
    (tmp_path / "club.csv").write_text(ROSTERS[rules], encoding="utf-8")
    cli("import", "game", "club.csv")
    imported = ships(cli)
    assert imported["Lion"]["hull"] == 2

    session = Session(folders.locate("game"))
    engagement = battles.start(session, list(session.world.ships))
    assert engagement.setup.ships[0].damage == imported["Lion"]["damage"]
    battles.finish(session, engagement.id)
    assert ships(cli) != imported
    cli("check", "game")

    cli("export", "game", "roster", "--to", "out.csv")
    assert "0 new ships, 0 updated, 3 unchanged" in cli("import", "game", "out.csv")
    while ships(cli) != imported or Session(session.path).world.engagements:
        cli("undo", "game")
    roster.dock(Session(session.path), "lion")
    cli("advance", "game", "--turns", 6)
    assert ships(cli)["Lion"]["damage"] == {}


def test_only_an_open_campaign_can_change_its_rules(cli):
    assert "is for the ironclad rules" in cli.refused("new", "game", "--from", "raider", "--rules", "postcard")
    assert "no rule set" in cli.refused("new", "game", "--from", "open", "--rules", "chess")


@pytest.mark.parametrize("name", ["jutland-half", "heligoland", "elli", "goeben"])
def test_a_battle_has_a_report_cards_and_histories_that_add_up(cli, tmp_path, name):
    cli("new", "game", "--from", name, "--seed", 3)
    cli("advance", "game", "--auto")
    cli("check", "game")
    for ship in cli.json("roster", "game"):
        lines = cli.json("history", "game", f"#{ship['id']}")
        assert sum(line["change"] for line in lines if line["part"] == "hull") == ship["hull"] - ship["hull_max"]
    for kind, file in (("report", "r.html"), ("report", "r.md"), ("cards", "c.html"), ("cards", "c.txt")):
        cli("export", "game", kind, "--to", file)
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.count('class="track"') == len(content(name).setup.ships)
    assert ('class="plan"' in (tmp_path / "c.html").read_text("utf-8")) == (name == "goeben")


def test_a_typed_result_names_turrets_and_is_judged_by_the_scenarios_terms(cli):
    cli("new", "game", "--from", "goeben")
    assert "port main, port secondary or port tertiary" in cli.refused("result", "game", "goeben port -1")
    cli("result", "game", "goeben flotation -1 engine X turret -2 stbd sec =3 by defence, warrior a -1")
    assert ships(cli)["Goeben"]["damage"] == {"hull": 1, "engine": 1, "X turret": 2, "starboard secondary": 3}
    assert ships(cli)["Warrior"]["damage"] == {"A turret": 1}
    assert Session(folders.locate("game")).archive.engagement(1).winner == "britain"


def test_a_typed_result_is_won_on_hits_like_one_on_screen(cli):
    cli("new", "game", "--from", "jutland-half")
    cli("result", "game", "lion sunk, konig -2, kaiser -2")
    assert Session(folders.locate("game")).archive.engagement(1).winner == "britain"


def test_the_optional_destroyers(cli):
    cli("new", "without", "--from", "goeben")
    cli("new", "with", "--from", "goeben", "--all-ships")
    assert [len(ships(cli, save)) for save in ("without", "with")] == [6, 9]


def test_our_gunnery_table_is_factors_times_the_die_over_twelve():
    table = content("elli").setup.table
    assert "house" in table.title
    assert table == LIBRARY.scenario("goeben").definition.table
    for factors in range(1, 41):
        assert table.row(factors) == tuple(max(face == 6, int(factors * face / 12 + 0.5)) for face in range(1, 7))


def test_an_owners_table_takes_the_place_of_ours_in_new_saves(cli, tmp_path):
    cli("new", "before", "--from", "elli")
    cli("copy", "gunnery")
    file = tmp_path / "content" / "my-gunnery.toml"
    file.write_text('kind = "table"\ntable = "Gunnery"\ntitle = "Mine"\n[rows]\n1 = [0,0,0,0,0,9]\n6 = [7,7,7,7,7,7]\n')
    cli("check", file)
    cli("new", "after", "--from", "open", "--rules", "jutland-table")
    assert [cli.json("shot", "jutland-hex", "--factors", n, "--dice", 6)["result"] for n in (5, 6, 8)] == [9, 7, 16]
    titles = [Session(folders.locate(save)).world.definition.table.title for save in ("before", "after")]
    assert titles == ["Naval Campaign's house table", "Mine"]

    file.write_text('kind = "table"\ntable = "gunnery"\ntitle = "Mine"\n[rows]\n1 = [0,0,9]\n')
    assert "rows.1" in cli.refused("check", file)
    assert "my-gunnery.toml" in cli.refused("shot", "jutland-hex", "--factors", 8)
    assert "my-gunnery.toml" in cli.refused("new", "third", "--from", "goeben")
    cli("new", "unaffected", "--from", "lissa")


@pytest.mark.parametrize("name", ["heligoland", "goeben"])
def test_real_dice_play_the_same_battle_and_reopening_changes_nothing(name):
    seeded = battles.finish(new_save(name, "seeded"), 1)
    session = new_save(name, "typed", own_dice=True)
    while (fight := battles.load(Session(session.path), 1)).decision:
        move = battles.Play(session, fight, fight.computer_choice())
        while need := move.work():
            move.give(need.spare)
        move.commit()
    assert fight.events == seeded.events


def test_undo_never_gives_new_dice():
    session = new_save("jutland-half", play="Germany")
    while battles.load(session, 1).decision.kind != "fire":
        play(session)
    first = play(session).events
    session.undo()
    assert play(session).events == first


def test_more_engine_damage_is_not_called_mending(cli):
    cli("new", "game", "--from", "goeben")
    assert "engine 9 -> 8" in cli("result", "game", "goeben engine", "--dry-run")


def test_a_dock_mends_flotation_before_guns(cli):
    cli("new", "game", "--from", "goeben")
    cli("result", "game", "goeben -3 port secondary -6")
    roster.dock(Session(folders.locate("game")), "goeben")
    cli("advance", "game")
    assert ships(cli)["Goeben"]["damage"] == {"port secondary": 6}


def test_other_ships_keep_plain_fleet_names_and_may_bring_the_optional_ones():
    scenario = LIBRARY.scenario("goeben")
    fleets = [
        [design for design in LIBRARY.catalogue if design.name == name] for name in ("HMS Warspite", "SMS Goeben")
    ]
    world = new_game.found(new_game.recast(scenario, fleets, in_full=True), new_game.NewGameOptions()).world
    assert [fleet.name for fleet in world.fleets.values()] == ["Squadron", "Destroyers", "Squadron"]


def test_the_users_ship_comes_before_ours_of_the_same_name(cli, tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "content" / "mine.toml").write_text(
        'kind = "ships"\nrules = "jutland-hex"\nships = [{name = "Averof", hull = 3}]'
    )
    cli("new", "game", "--from", "open", "--rules", "jutland-hex")
    (tmp_path / "club.csv").write_text("Side,Ship\nGreece,Averof\n")
    cli("import", "game", "club.csv")
    assert ships(cli)["Averof"]["hull"] == 3


def test_a_result_may_name_a_state_and_its_preview_puts_the_changes_first(cli):
    cli("new", "game", "--from", "lissa", "--all-ships")
    lines = cli("result", "game", "palestro crippled, kaiser max damaged", "--dry-run").splitlines()
    assert lines[:3] == ["Kaiser Max: hull 3 -> 2", "Palestro: hull 3 -> 1", "57 ships: no change"]


def test_a_changed_table_does_not_go_under_our_name(cli, tmp_path):
    cli("copy", "gunnery")
    file = tmp_path / "content" / "my-gunnery.toml"
    file.write_text(file.read_text().replace("8 = [1,", "8 = [2,"))
    assert "Table: my-gunnery" in cli("shot", "jutland-hex", "--factors", 8)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("heading = 90", 'heading = "up"', "cannot head 'up'"),
        ("at = [18, 5]", 'at = "b3"', "start.at: It should be a list"),
        ("slow_to = 8", "slow_to = 10", "that slow already"),
        ("visibility = 36", "visibility = 0", "visibility cannot be 0"),
        ('exits = ["E"]', 'exits = ["NE"]', "not an edge"),
    ],
)
def test_a_mistake_in_a_fleet_scenario_is_named(cli, tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(LIBRARY.find("goeben").text.replace(old, new), encoding="utf-8")
    assert message in cli.refused("check", "mine.toml")
