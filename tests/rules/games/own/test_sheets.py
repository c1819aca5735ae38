"""A club's sheet, in and out."""

import csv
import io
from itertools import count
from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from campaign.core.errors import Malformed
from campaign.core.names import plain
from campaign.exchange.documents.roster_csv import roster_csv
from campaign.rules.cards.column_uses import uses_of
from campaign.service.checks import check_save
from campaign.service.club.columns import set_columns
from tests.exchange.importing.lists import write_text
from tests.helpers import THOROUGHNESS
from tests.rules.games.own.clubs import SHEET, bring_in, club, lost, use
from tests.service.club.test_results import enter


def uses(session):
    template = session.world.template
    return {column.title: uses_of(template, column) for column in template.live}


def test_the_first_import_guesses_each_column():
    session = club()
    assert uses(session) == {
        "Speed": "track, speed",
        **dict.fromkeys(("Turning", "Crew", "A turret", "Y turret"), "track"),
        **dict.fromkeys(("Target", "Armour", "Traits"), "fact"),
        **dict.fromkeys(("Torpedoes", "Ammunition"), "track, stores"),
        "Hull": "hull",
        "Crippled at": "crippled at",
        "Fires": "count",
    }
    rules, teign = session.world.rules, session.world.ships["teign"].card
    assert (rules.critical_point(teign), rules.particulars(teign, {})) == (3, ["Target 6+", "Armour 2+"])
    assert "y turret" not in [part.word for part in rules.parts(teign)]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Side,Ship,Speed,Guns,Boxes\nA,Ibis,30,4,12\n", {"Speed": "track, speed", "Guns": "track", "Boxes": "hull"}),
        ("Side,Ship,HP,Pennant,Mod\nA,Ibis,9.0,007,+1\n", {"HP": "hull", "Pennant": "fact", "Mod": "fact"}),
        ("Side,Ship,Damage,Status,left\nA,Ibis,30,Crack,2\n", {"Damage": "hull", "Status": "fact", "left": "track"}),
        ("Side,Name,Ship,Captain,Hull\nA,Lucky,Ibis,2,5\n", {"Name": "fact", "Captain": "track", "Hull": "hull"}),
        ("Side,Ship,Hull,Mast\nA,Ibis,5,0\nSide,Ship,Hull,Mast\nB,Kite,5,2\n", {"Hull": "hull", "Mast": "track"}),
        ('Side,Ship,Hull,Oil,\nA,Ibis,4/5,"1,200",\n', {"Hull": "hull", "Oil": "track, stores"}),
    ],
)
def test_other_sheets(sheet, expected):
    assert uses(club(sheet)) == expected


def test_a_slip_makes_a_fact_and_is_named_but_in_the_hull_it_is_refused():
    preview = bring_in(club(""), SHEET.replace(",25,", ",2S,"))
    assert preview.warnings == ["Crew is taken for a fact and not a track, as '2S' is no whole number."]
    with pytest.raises(Malformed, match="row 3, Hull: Hull must be a whole number, not '1Z'"):
        club(SHEET.replace(",12,", ",1Z,"), "other")


def test_a_later_sheet_adds_a_column_with_no_refit_and_puts_out_no_fires():
    session = club()
    enter(session, "tamar -6 fires +2")
    assert bring_in(session, SHEET).unchanged == 3
    bring_in(session, "Ship,Morale,Men\nTamar,5,25\n", Men="Crew")
    assert (uses(session)["Morale"], lost(session, "tamar")) == ("track", {"hull": 6, "fires": 2})
    assert not any(entry.refit for entry in session.archive.ledger("tamar"))
    bring_in(session, "Ship,Fires\nTamar,5\n")
    assert lost(session, "tamar")["fires"] == 5


def test_an_export_has_what_she_has_now_in_plain_columns_that_can_be_changed():
    enter(session := club(), "tamar -4 crew -11 fires +3")
    otto, tamar, teign = csv.DictReader(io.StringIO(roster_csv(session.view(), {}, session.identity)[1:]))
    assert [tamar[title] for title in ("Hull", "Hull left", "Crew", "Crew left", "Fires")] == [
        "12",
        "8",
        "25",
        "14",
        "3",
    ]
    assert (teign["Y turret left"], "Damage" in tamar, "{" in "".join(otto.values())) == ("", False, False)
    tamar |= {"Crew left": "20", "Fires": "0"}
    csv.writer(sheet := io.StringIO()).writerows([tamar.keys(), tamar.values()])
    assert not bring_in(session, sheet.getvalue()).warnings
    assert lost(session, "tamar") == {"hull": 4, "crew": 5}
    bring_in(session, "Ship,Crew left\nTamar,25\n")
    assert lost(session, "tamar") == {"hull": 4}


def test_a_clubs_own_column_may_end_in_left():
    session = club("Side,Ship,Hull,Guns,Guns left\nA,Ibis,9,6,4\n")
    enter(session, 'ibis "guns" -1 "guns left" -2')
    assert lost(club(roster_csv(session.view(), {}, "here"), "other"), "ibis") == {"guns": 1, "guns left": 2}


def wide(columns, figure):
    return f"Side,Ship,Hull,{','.join(f'T{n}' for n in range(columns))}\nA,Ibis,5,{','.join([figure] * columns)}\n"


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        (wide(100, "2"), "100 tracks at most"),
        (wide(150, "x"), "150 columns at most"),
        (wide(20_000, "2"), "the limit is 300"),
        (wide(1, "1000000"), "999,999 points at most"),
        (wide(1, "9" * 400), "999,999 points at most"),
        ("Side,Ship,Hull\nA,Ibis,1000000\n", "from 1 to 999999"),
        ("Side,Ship,Rate\nA,Ibis,brig\n", "Which column is the hull?"),
        ("Side,Ship,Hull\n", "no ships under them"),
    ],
    ids=range(8),
)
def test_past_a_limit_it_is_refused(cli, sheet, told):
    before = club("").path.read_bytes()
    assert told in cli.refused("import", "game", write_text(sheet))
    assert Path("saves/game.campaign").read_bytes() == before


def test_at_the_limits_it_still_docks_and_prints(cli):
    session = club(wide(99, "999999"))
    enter(session, "ibis " + " ".join(f"t{n} -20000" for n in range(99)))
    cli("export", "game", "cards", "--to", "cards.html")
    assert Path("cards.html").read_text("utf-8").count('<span class="box') == 5 + 99 * 20
    assert bring_in(session, roster_csv(session.view(), {}, session.identity)).unchanged == 1


AWKWARD = [
    *("sunk", "by", "left", "crew", "struck", "at", "on", "note", "wins", "aft", "hull", "fate", "flag", "none"),
    *("Status", "Damage", "Notes", "Id", "Name", "Captain", "Side", "Hull left", "Save id", "In dock", "Column uses"),
    *(
        "A turret",
        "Gun 2",
        "12",
        "6in guns",
        '6" guns',
        "A-1",
        "Mod +1",
        "-1",
        "Guns, port",
        "a; b 3",
        "Équipage",
        "砲塔",
    ),
    *("[/]", "[b]x[/b]", "<i>", "{part}", "=SUM(A1)", "+x", "@x", "#N/A", "'q", "a\\b", "%s", "*", "Total"),
]
FACTS = ["5+", "3/4", "=1+1", "-", "ditto", '"', "[/]", "é, ü; ß", "#REF!", "Ship", "007", ""]
columns = st.lists(
    st.tuples(st.sampled_from(AWKWARD), st.sampled_from(["track", "count", "fact", "track, stores, rate 3"])),
    max_size=7,
    unique_by=lambda column: plain(column[0]),
)


def test_any_columns_can_be_typed_exported_and_imported_again():
    names = (f"save-{number}" for number in count())

    @given(columns, st.integers(0, 99).map(Random))
    @example([(title, "track") for title in AWKWARD], Random(0))
    @settings(max_examples=THOROUGHNESS * 7)
    def attempt(columns, rng):
        sheet = io.StringIO()
        csv.writer(sheet).writerow(["Side", "Ship", "Boxes", *(f"C{n}" for n in range(len(columns)))])
        for side, ship in (("Blue", "Ibis"), ("Red", "Kite")):
            cells = {"fact": lambda: f"x{rng.choice(FACTS)}", "count": lambda: 0}
            csv.writer(sheet).writerow([side, ship, 9, *(cells.get(uses, lambda: 7)() for _, uses in columns)])
        session = club(sheet.getvalue(), next(names), Boxes="hull", **{f"C{n}": u for n, (_, u) in enumerate(columns)})
        for number, (title, uses_) in enumerate(columns):
            use(session, f"C{number}", title=title)
            if uses_ == "fact":
                set_cell(session, title, rng.choice(FACTS))
        harm = {title: rng.randint(1, 7) for title, uses_ in columns if uses_ != "fact"}
        signs = {title: "+" if uses_ == "count" else "-" for title, uses_ in columns}
        enter(session, " ".join(["ibis -3", *(f'"{title}" {signs[title]}{n}' for title, n in harm.items()), "by kite"]))
        assert lost(session, "ibis") == {"boxes": 3} | {title.lower(): points for title, points in harm.items()}

        exported = roster_csv(session.view(), {}, "here")
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(exported[1:])) for cell in row)
        head = session.head
        assert (bring_in(session, exported).unchanged, session.head) == (2, head)
        fresh = club(exported, next(names))
        assert (roster_csv(fresh.view(), {}, "here"), uses(fresh)) == (exported, uses(session))
        assert not check_save(fresh)

    attempt()


def set_cell(session, title, text):
    set_columns(session, session.world.template, "fill in", {session.world.template.titled(title).key: text})


def test_every_awkward_heading_can_come_from_a_sheet():
    headings = [title for title in AWKWARD if title not in ("Side", "Id", "Hull left", "Save id", "#N/A")]
    csv.writer(sheet := io.StringIO()).writerows([["Side", "Ship", *headings], ["A", "Ibis", *[3] * len(headings)]])
    assert uses(club(sheet.getvalue())) == dict.fromkeys(headings, "track") | {"hull": "hull"}


def test_a_nought_clears_a_count_only_in_a_sheet_that_says_what_is_left():
    enter(session := club(), "tamar -4 fires +3")
    assert (
        "HMS Tamar keeps her fires at 3" in bring_in(session, "Ship,Hull,Fires,Crew\nHMS Tamar,12,0,26\n").warnings[0]
    )
    assert lost(session, "tamar") == {"hull": 4, "fires": 3}
    assert not bring_in(session, "Ship,Hull left,Fires\nHMS Tamar,8,0\n").warnings
    assert lost(session, "tamar") == {"hull": 4}


def test_a_new_ship_is_previewed_with_what_she_has_left():
    (added,) = bring_in(club(), "Side,Ship,Hull,Crew,Crew left\nGrey,Ibis,9,33,30\n").added
    assert "Crew 30" in added
