"""Battles in plain words. Each expected sentence follows from the dice that the test gives."""

import re
from dataclasses import replace
from random import Random

import pytest

from campaign.core.dice import Roll, SeededDice
from campaign.rules.battle import Event
from campaign.rules.games.ironclad.model.position import Fire, LoseGuns
from campaign.rules.narration import ending
from campaign.rules.narration.dice import read_rolls
from campaign.rules.narration.reports import Narrator, Weight
from campaign.rules.narration.summary import losses, turns
from campaign.rules.narration.words import text_of, weapon
from campaign.rules.registry import rule_set
from tests.helpers import content
from tests.rules.games.ironclad.positions import BLUE_WINS, Board, ship

IRONCLAD = rule_set("ironclad")
KEARSARGE, ALABAMA = 0, 1


def duel(**changes):
    return Narrator(IRONCLAD, replace(content("cherbourg").setup, **changes))


def shot(turn, firer, damage, *rolls, battery="port 3/3"):
    rolls = rolls or (Roll("to hit", (6,), need=5),)
    return Event(turn, "fire", "gunfire", 1 - firer, firer, battery, "2", rolls, "hull" if damage else "", -damage)


def told(narrator, *events):
    return [str(report) for report in narrator.reports(events)]


@pytest.mark.parametrize(
    ("rules", "edition", "rolls", "harm", "read"),
    [
        (
            "ironclad",
            "two-roll",
            [Roll("to hit", (5, 5, 2), need=5), Roll("damage", (5, 2), modifier=3)],
            3,
            ["To hit, 5 or more: [5] [5] (2) 2 hits", "Damage, +3 a die: [5] [2] does 3 (2 + 1)"],
        ),
        ("ironclad", "two-roll", [Roll("to hit", (1,), need=6)], 0, ["To hit, a 6: (1) miss"]),
        (
            "ironclad",
            "single-roll",
            [Roll("to hit", (1, 4), (), 1, 3)],
            3,
            ["Damage, +3 a die: [1] [4] does 3 (1 + 2)"],
        ),
        (
            "ironclad",
            "first-draft",
            [Roll("to hit", (6, 3), (4,), 4), Roll("armour", (), modifier=-2)],
            1,
            ["Damage: [6] (3) +[4] does 3 (2 + 1)", "Less her armour: -2"],
        ),
        (
            "ironclad",
            "revised",
            [Roll("damage", (5, 4), modifier=3), Roll("excess", (2, 2))],
            5,
            ["Damage, +3 a die: [5] [4] does 4 (2 + 2)", "For each total over 6: [2] (2) does 1"],
        ),
        (
            "postcard",
            "standard",
            [Roll("attack", (3,), modifier=2), Roll("defence", (1,), modifier=4, defending=True)],
            0,
            ["Attack: (3) + 2 = 5", "Defence: [1] + 4 = 5"],
        ),
        ("dreadnought", "standard", [Roll("to hit", (4, 6), need=5)], 1, ["To hit, 5 or more: (4) [6] 1 hit"]),
        ("jutland-hex", "standard", [Roll("gunnery", (1,))], 0, ["On the gunnery table: (1) miss"]),
        ("jutland-hex", "standard", [Roll("damage", (2, 5))], 7, ["Damage: [2] [5] does 7 (2 + 5)"]),
        (
            "jutland-table",
            "standard",
            [Roll("gunnery", (4,)), Roll("effect", (3, 6), modifier=1)],
            3,
            ["On the gunnery table: [4] 2 hits", "Damage, +1 a die: (3) [6] does 3"],
        ),
    ],
)
def test_dice_that_failed_are_marked_and_a_sum_is_a_sum(rules, edition, rolls, harm, read):
    assert list(map(str, read_rolls(rule_set(rules), edition, rolls, harm))) == read


def test_a_ships_batteries_make_one_sentence_and_going_critical_is_told():
    events = shot(2, KEARSARGE, 4), shot(2, KEARSARGE, 2, battery="FW 2/3 half")
    assert told(duel(), *events) == ["Kearsarge hits Alabama for 6.", "Alabama is critical."]
    assert duel().source(events[1]) == "Half her bow guns, range 2"
    assert [weapon(name) for name in ("FW+port2", "X turret", "main")] == [
        "bow and second port guns",
        "X turret",
        "main guns",
    ]


def test_neither_a_miss_nor_a_harmless_hit_reads_as_a_hit():
    bounced = Roll("to hit", (5,), need=5), Roll("damage", (2,), modifier=-1)
    assert told(duel(), shot(1, ALABAMA, 0, Roll("to hit", (1,), need=6)), shot(1, KEARSARGE, 0, *bounced)) == [
        "Alabama misses Kearsarge.",
        "Kearsarge's fire does not harm Alabama.",
    ]


def test_one_critical_die_is_shown_once():
    gunboat = {"size": "small", "speed": 1, "hull": 9, "armour": 0}
    board = Board(
        [ship("a1 E", **gunboat, guns="1/3 (FW)")], [ship("b1 E", {"hull": 5}, **gunboat, guns="1/1 (FW), 2/1 (P/S)")]
    )
    board.begin().do(Fire(0, (1,)), [4, 1, 4]).do(LoseGuns(1, (0, 1)), [6, *BLUE_WINS])
    narrator = Narrator(IRONCLAD, board.battle.setup)
    assert [str(r) for e in board.events for r in narrator.dice(e) if "Critical" in r.label] == ["Critical hit: [4]"]
    assert ("S1 loses 2 from her guns.", "1 from her bow guns and 1 from her port guns") in [
        (str(report), report.particulars) for report in narrator.reports(board.events)
    ]


@pytest.mark.parametrize(
    ("text", "part", "sentence"),
    [
        ("holed at the waterline", "waterline", "Alabama is holed at the waterline, forward."),
        ("funnel riddled", "funnel", "Alabama has her funnel riddled, forward."),
        ("FW gun dismounted", "FW", "Alabama has a bow gun dismounted, forward."),
        ("the patch on her rigging gives way", "rigging", "Alabama's patched rigging gives way, forward."),
    ],
)
def test_a_wound_is_told_with_its_place(text, part, sentence):
    wound = Event(
        1, "damage", text, ALABAMA, KEARSARGE, rolls=(Roll("wound", (1,)),), part=part, change=-1, spot="fore"
    )
    assert told(duel(), wound) == [sentence]
    assert duel().source(replace(shot(1, KEARSARGE, 2), spot="midships")) == "Her port guns, range 2: hit amidships"


def test_losses_with_one_fate_share_a_sentence():
    narrator = duel()
    reports = narrator.reports([shot(1, KEARSARGE, 6), *(Event(1, "fate", "sunk", ship) for ship in (0, 1))])
    assert list(map(text_of, losses(narrator, reports))) == ["Kearsarge and Alabama sink."]
    reports = narrator.reports([Event(1, "fate", text, ALABAMA) for text in ("strikes her colours", "sunk")])
    assert list(map(text_of, losses(narrator, reports))) == ["Alabama surrenders and sinks."]


def test_the_story_has_a_line_for_each_turn_and_the_turning_point_is_the_winners_best():
    events = [shot(1, ALABAMA, 3), shot(2, KEARSARGE, 4), shot(2, ALABAMA, 1), shot(3, KEARSARGE, 1)]
    assert [text_of(turn.gist) for turn in turns(duel(), events)] == [
        "Alabama draws first blood: Kearsarge -3.",
        "Blow for blow: Alabama -4 and Kearsarge -1.",
        "Kearsarge hits Alabama for 1.",
    ]
    assert [ending.turning_point(duel(), events, winner).number for winner in (0, 1)] == [2, 1]
    assert ending.turning_point(duel(), events[:1], winner=0) is None


def test_a_recovery_is_the_turning_point_though_the_last_blow_is_heavier():
    events = [shot(1, ALABAMA, 3), shot(2, KEARSARGE, 1), shot(3, KEARSARGE, 3), shot(4, KEARSARGE, 5)]
    assert ending.turning_point(duel(), events, winner=0).number == 3


def test_a_goal_says_what_it_takes_to_beat_a_ship():
    setup = content("hampton-roads").setup
    aims = [ending.aim_of(IRONCLAD, IRONCLAD.begin(s), 0) for s in (setup, replace(setup, options=()))]
    assert aims == ["sink Virginia", "sink or capture Virginia"]


@pytest.mark.parametrize("name", ["madasahatta-bar", "rams", "heligoland", "elli", "goeben", "jutland-half"])
def test_a_whole_battle_is_told_with_every_die_once_and_no_shorthand(name):
    setup = content(name).setup
    rules = rule_set(setup.rules)
    battle, narrator, events = rules.begin(setup), Narrator(rules, setup), []
    position = battle.opening()
    while battle.decision(position):
        position, more = battle.apply(position, battle.quick_choice(position, Random(0)), SeededDice(1))
        events += more
    reports = [report for turn in turns(narrator, events) for report in turn.reports]
    readings = [reading for report in reports for event in report.events for reading in narrator.dice(event)]
    rolled = [die for e in events for roll in e.rolls if not roll.repeated for die in roll.dice + roll.extra]
    assert sorted(die.face for reading in readings for die in reading.dice) == sorted(rolled)
    words = [*map(str, reports), *map(str, readings), *map(narrator.source, events)]
    words.append(text_of(ending.why(narrator, battle, position, events)))
    assert not [text for text in words if re.search(r"\d\+|\d/\d|\bfac\b|\b[FA]W\b|\bbeat\b", text)]
    for report in (report for report in reports if report.is_an_attack):
        assert (
            bool(re.search(r" for \d+(, all that she had left)?\.$", str(report)))
            == (report.weight == Weight.HIT)
            == bool(report.harm)
        )


@pytest.mark.parametrize(
    ("under_sail", "face", "sentence"),
    [
        (False, 6, "S1 bursts a boiler: 2 hull lost."),
        (True, 6, "S1 is rocked by a powder explosion: 2 hull lost."),
        (False, 3, "S1 has her engine damaged."),
        (True, 3, "S1 loses a topmast, and slows."),
    ],
)
def test_a_ship_under_sail_has_no_boiler_or_engine_to_lose(under_sail, face, sentence):
    board = Board([ship("b2", guns="Turret 1/0")], [ship("b3 E", {"hull": 5}, {"under_sail": under_sail})]).begin()
    board.do(Fire(0, (1,)), [5, 4, face, 6, *BLUE_WINS])
    assert sentence in told(Narrator(IRONCLAD, board.battle.setup), *board.events)


@pytest.mark.parametrize(("left", "words"), [(1, "for 1, all that she had left."), (3, "for 3."), (4, "for 3.")])
def test_a_hit_that_does_less_than_its_dice_says_why(left, words):
    ships = content("cherbourg").setup.ships
    alabama = replace(ships[ALABAMA], damage={"hull": ships[ALABAMA].card.hull - left})
    does_3 = Roll("to hit", (5, 5), need=5), Roll("damage", (5, 2), modifier=3)
    hit = shot(1, KEARSARGE, min(left, 3), *does_3)
    assert told(duel(ships=(ships[KEARSARGE], alabama)), hit)[0] == f"Kearsarge hits Alabama {words}"
