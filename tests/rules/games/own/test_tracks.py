"""Typing, changing, restoring and printing a club's tracks. Expected values are from the help page."""

import ast
import re
import shlex
from pathlib import Path

import pytest

import campaign
from campaign.core.errors import Ambiguous, CampaignError, Illegal
from campaign.core.ledger import Part
from campaign.exchange.documents.boxes import boxes_for
from campaign.service.battle import battles
from campaign.service.checks import check_save
from campaign.service.club import results
from campaign.service.home import turns
from campaign.service.ships import roster
from campaign.theatre.battles.result_text import read_result
from campaign.theatre.roster.track_repair import Means, restored_in_a_turn
from tests.exchange.importing.lists import write_text
from tests.helpers import reopen
from tests.rules.games.own.clubs import bring_in, club, lost, use
from tests.service.club.test_results import correction, enter

RESULT = "tamar -6 crew -11 a turret -1 fires +1 by otto"
HARM = {"hull": 6, "crew": 11, "a turret": 1, "fires": 1}
MANUAL = (Path(__file__).parents[4] / "docs" / "own-rules.md").read_text("utf-8")


def test_a_result_reaches_her_history_by_the_headings(cli):
    enter(club(), f"{RESULT} amm -120")
    lines = [(e["part"], e["kind"], e["change"], e["attacker"]) for e in cli.json("history", "game", "tamar")]
    assert sorted(lines) == [
        ("a turret", "part", -1, "Graf Otto"),
        ("ammunition", "part", -120, None),
        ("crew", "part", -11, "Graf Otto"),
        ("fires", "part", 1, "Graf Otto"),
        ("hull", "part", -6, "Graf Otto"),
    ]
    story = cli("story", "game", "tamar")
    assert "11 of her crew and 1 point of her A turret to Graf Otto, and was left with 1 new fire." in story


def test_ways_of_typing_tracks():
    view = club(
        "Side,Ship,Hull,Left,By,Aft turret,Gun 2,A-1,Oak\nA,Ibis,9,3,3,3,3,3,3\nB,Royal Oak,9,3,3,3,3,3,3\n"
    ).view()
    for text, changes, ending, attacker in [
        ("ibis -1 left", {"hull": ("-", 1)}, "left", None),
        ('ibis "left" -1', {"left-2": ("-", 1)}, "", None),
        ("ibis -2 left =1 left", {"hull": ("-", 2), "left-2": ("=", 1)}, "left", None),
        ("ibis by -1 by royal", {"by": ("-", 1)}, "", "royal-oak"),
        ("ibis by royal gun 2 -1 aft turret-2", {"gun-2": ("-", 1), "aft-turret": ("-", 2)}, "", "royal-oak"),
        ("ibis A-1 − 2 hp +1", {"a-1": ("-", 2), "hull": ("+", 1)}, "", None),
    ]:
        (one,) = read_result(text, view).ships
        assert (one.changes, one.ending, one.attacker) == (changes, ending, attacker), text
    for text, told in [
        ("ibis left -1", 'Write "Left" -1 for her Left, or -1 left for her Hull.'),
        ("ibis aft -1", 'Write "Aft turret" -1 for her Aft turret, or -1 aft for her Hull.'),
        ("royal oak -1", 'Write #royal-oak -1 for the hull of Royal Oak, or #royal-oak "Oak" -1.'),
        ("ibis oak 2", "Write -2 for lost, or =2 for left."),
    ]:
        with pytest.raises(Ambiguous) as asked:
            read_result(text, view)
        assert asked.value.remedy == told


def test_slips_with_tracks_name_their_cause():
    session = club()
    for text, told in {
        "tamar turret -1": "could be A turret or Y turret",
        "teign y turret -1": "HMS Teign has no Y turret",
        "tamar armour -1": "'armour' is no track",
        "tamar crw -1": "Did you mean Crew?",
        "tamar crew": "What happened to the Crew",
        "tamar crew +1": "25 is the most",
        "tamar fires -1": "it counts up",
        'tamar crew -1 "crew" -2': "given twice",
    }.items():
        with pytest.raises(CampaignError, match=re.escape(told)):
            enter(session, text)


def test_a_column_is_renamed_made_a_fact_and_dropped_with_nothing_lost(cli):
    session = club()
    enter(session, RESULT)
    turns.end_turn(session)
    use(session, "Crew", title="Hands")
    assert [e["change"] for e in cli.json("history", "game", "tamar") if e["part"] == "hands"] == [-11]
    for hide, show in (({"kind": "fact"}, {"kind": "track"}), ({"dropped": True}, {"dropped": False})):
        use(session, "Hands", **hide)
        assert "hands" not in {*lost(session, "tamar"), *(e["part"] for e in cli.json("history", "game", "tamar"))}
        # A refit while it is out of sight must not lose it either.
        rules, tamar = session.world.rules, session.world.ships["tamar"]
        card = rules.read_card({**rules.write_card(tamar.card), "traits": str(hide)})
        roster.edit_ship(session, "tamar", "Amber", "Patrol", tamar.name, card, "")
        assert not check_save(session)
        use(session, "Hands", **show)
        assert lost(reopen(session), "tamar") == {"hull": 6, "hands": 11, "a turret": 1, "fires": 1}
    with pytest.raises(Illegal, match="Graf Otto: Armour must be a whole number, not '4\\+'"):
        use(session, "Armour", "track")


def test_a_track_that_is_taken_off_a_ship_and_given_back_has_its_damage_again():
    session = club()
    enter(session, RESULT)
    for turret in ("none", "2"):
        bring_in(session, f"Ship,A turret\nTamar,{turret}\n")
        assert ("a turret" in lost(session, "tamar"), check_save(session)) == (turret == "2", [])


def test_another_hull_keeps_each_tracks_damage_and_can_be_changed_back(cli):
    session = club()
    enter(session, f"{RESULT}, teign a turret -2")
    with pytest.raises(Illegal, match="HMS Teign has no A turret left"):
        use(session, "A turret", "hull")
    use(session, "Crew", "hull")
    assert [(s["hull"], s["hull_max"], s["damage"]) for s in cli.json("roster", "game")][1] == (14, 25, HARM)
    enter(session, "tamar -4 hull -1")
    use(session, "Hull", "hull")
    assert lost(session, "tamar") == {**HARM, "crew": 15, "hull": 7}
    changes = [(e["part"], e["change"]) for e in cli.json("history", "game", "tamar") if e["part"] in ("hull", "crew")]
    assert changes == [("crew", -11), ("hull", -6), ("hull", -1), ("crew", -4)]
    assert not check_save(session)


def test_a_threshold_is_her_own_or_else_the_clubs():
    session = club("Side,Ship,Hull,Crippled at\nA,Ibis,20,7\nA,Kite,10,\nA,Wren,8,50%\n", Hull="hull, crippled at 25%")
    assert [session.world.rules.critical_point(ship.card) for ship in session.world.ships.values()] == [7, 2, 4]


def test_the_order_and_the_rate_of_repair():
    session = club(Crew="rate 4", Turning="never", **{"Y turret": "order 1"})
    enter(session, "tamar =3 crew -6 turning -1 a turret -2 y turret -2 amm -500")
    roster.dock(session, "tamar")
    after = []
    while session.world.ships["tamar"].docked:
        turns.end_turn(session)
        after.append(lost(session, "tamar"))
    # Three points a turn: two to bring her above 4, then Y turret, then the rest of her hull, then A turret.
    assert after == [
        {"hull": 7, "turning": 1, "crew": 2, "a turret": 2, "y turret": 1},
        *({"hull": hull, "turning": 1, "a turret": 2} for hull in (5, 2)),
        {"turning": 1, "a turret": 1},
        {"turning": 1},
    ]


@pytest.mark.parametrize(("uses", "fires"), [("count", {}), ("count, rate 1", {"fires": 2})])
def test_a_dock_begins_with_her_hull_and_puts_out_her_fires(uses, fires):
    enter(session := club(Fires=uses), "tamar -4 crew -11 fires +3")
    roster.dock(session, "tamar")
    turns.end_turn(session)
    assert lost(session, "tamar") == {"hull": 1, "crew": 11, **fires}


def test_what_only_a_yard_or_stores_restore():
    session = club("Side,Ship,Hull,Gun,Shot,Hands\nA,Ibis,9,2,600,450\n", Gun="yard")
    enter(session, "ibis gun -1 shot -200 hands -100")
    for is_a_yard, has_stores, done in (
        (False, False, {"hands": 10}),
        (False, True, {"shot": 200, "hands": 10}),
        (True, True, {"gun": 1, "shot": 200, "hands": 5}),
    ):
        ship = session.world.ships["ibis"]
        assert restored_in_a_turn(session.world.rules, ship, Means(2, is_a_yard, has_stores)) == done


def test_a_track_clears_when_the_battle_ends_even_if_it_is_corrected():
    session = club(Fires="count, clears")
    battles.start(session, ["graf-otto", "tamar"])
    with pytest.raises(Illegal, match="fights no battles"):
        battles.finish(session, 1)
    assert enter(session, "tamar fires +2 left").ended.winner == "grey"
    results.accept(session, correction(session, "tamar", 0, change=-5))
    assert (lost(session, "tamar"), check_save(session)) == ({}, [])


@pytest.mark.parametrize(
    ("part", "points", "marks", "caption"),
    [
        (Part("c", "", 4, column="c"), 1, "   ×", "3/4"),
        (Part("a", "", 600, column="a"), 130, " " * 23 + "/" + "×" * 6, "470/600; 20 a box"),
        (Part("a", "", 63, column="a"), 3, " " * 12 + "×", "60/63; 5 a box, the last 3"),
        (Part("f", "", 999_999, column="f", nature="count"), 2, "××" + " " * 8, "2"),
    ],
)
def test_boxes_to_cross_off(part, points, marks, caption):
    boxes = boxes_for(part, points)
    assert ("".join(box.mark or " " for box in boxes.boxes), boxes.caption) == (marks, caption)


def write_the_manuals_files():
    for name, text in re.findall(r"`(\S+)`:\n\n```\w+\n(.*?)```", MANUAL, re.S):
        write_text(text, name)


def test_the_manuals_examples(cli):
    write_the_manuals_files()
    commands = re.findall(r"^\$ campaign (.*)\n((?:[^$`].*\n)*)", MANUAL, re.M)
    assert len(commands) > 8
    for command, printed in commands:
        ran = cli.attempt(*shlex.split(command))
        assert ran.code == 0, ran.err
        assert set(printed.splitlines()) <= set((ran.out + ran.err).splitlines()), ran
    cli("export", "war", "dispatch", "--side", "Amber", "--to", "dispatch.txt")
    assert all(told in Path("dispatch.txt").read_text("utf-8") for told in ("shells used ×260", "flooding ×2"))
    cli("orders", "war", write_text("Tamar: Port Amber, put in", "home.txt"), "--side", "Amber")
    cli("advance", "war", "--turns", 8)
    assert cli.json("roster", "war")[1]["damage"] == {"a turret": 1}, "a station is no yard"


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (('"count"', '"cuont"'), "columns.Flooding: A column cannot be 'cuont'"),
        (('Hull = "hull"', 'Hull = "track"'), "No column is the hull"),
        (('Armour = "fact"', 'Armour = "hull"'), "Hull is the hull already"),
        (('Armour = "fact"', 'Coal = "track"'), "has a key called coal already"),
        (("hull = 11, ", ""), "Her Hull is not given"),
        (("crew = 24", "crwe = 24"), "Did you mean crew?"),
        (('rules = "own"', ""), "The ironclad rules set the columns"),
    ],
)
def test_a_slip_in_a_campaigns_file_is_named(cli, slip, told):
    write_the_manuals_files()
    assert told in cli.refused(
        "check", write_text(Path("cruisers.toml").read_text("utf-8").replace(*slip), "slip.toml")
    )


def test_nothing_outside_its_folder_asks_for_it_by_name():
    """Nor for its empty campaign. An import of it is refused by a contract in pyproject.toml."""
    root = Path(campaign.__file__).parent
    sources = (path for path in root.rglob("*.py") if re.search(r"""["']own["'-]""", path.read_text("utf-8")))
    naming = {
        path.relative_to(root).as_posix()
        for path in sources
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in ("own", "own-rules")
    }
    assert naming == {"rules/registry.py", "rules/games/own/ruleset.py"}
