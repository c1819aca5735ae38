import re
from pathlib import Path
from textwrap import dedent

import pytest

from campaign.service.content import library
from campaign.service.folders import content_folder
from tests.helpers import LIBRARY

MANUAL = (Path(__file__).parents[2] / "docs" / "your-own-content.md").read_text(encoding="utf-8")
SHIPS, SCENARIO, CAMPAIGN, _POWER, _ADDITION, CARD = re.findall(r"```toml\n(.*?)```", MANUAL, re.S)


def install(name, text, encoding="utf-8"):
    content_folder().mkdir(parents=True, exist_ok=True)
    (path := content_folder() / f"{name}.toml").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_the_manuals_examples_play(cli, encoding, ending):
    for name, text in (("my-ships", SHIPS), ("strait", SCENARIO), ("lake", f"{CAMPAIGN}\n{CARD}")):
        cli("check", install(name, text.replace("\n", ending), encoding))
    for name in ("strait", "lake"):
        cli("new", name, "--from", name, "--seed", 1)
        cli("advance", name, "--auto", "--turns", 20)
        assert "Décidée" in cli("roster", name)


@pytest.mark.parametrize("item", LIBRARY.items, ids=lambda item: item.name)
def test_each_of_ours_can_be_copied_as_a_start(cli, item):
    path = cli("copy", item.name).removeprefix("Wrote ").strip()
    assert "sound" in cli("check", path)
    assert "exists already" in cli.refused("copy", item.name)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turns = 12", "trns = 12", "trns: There is no such key. Did you mean turns?"),
        (
            'links = ["Narrows"]',
            'links = ["Narows"]',
            "areas[1].links: There is no area or harbour called 'Narows'. Did you mean Narrows?",
        ),
        ("hull = 7", "hul = 7", "ships[1].hul: There is no such key. Did you mean hull?"),
        ("hull = 7", "hull = 700", "ships[1].hull: Hit points cannot be 700"),
        ('kind = "yard"', 'kind = "dockyard"', "harbours[1].kind: It should be 'yard'"),
        ('side = "Blue"', 'side = "Green"', "There is no side called 'Green'"),
        ("at = [0, 0]", "at = [0,5, 0]", "areas[1].at"),
        ('title = "The Lake"', "title = “The Lake”", "line 2"),
        ('title = "The Lake"', "", "title: This key is missing"),
        ("turns = 12", "turns =\xa012", "non-breaking space"),
        ("turns = 12", "turns = 12\n```", "lines of backticks"),
        ("search = 1", "search = \u22121", "plain minus sign"),
        ("search = 1", "river = True", "in small letters"),
        ("scores = { warship", "scores = {\nwarship", "all on one line"),
        ('links = ["Narrows"]', 'links = "Narrows"', "links: It should be a list in square brackets, not 'Narrows'"),
        ("reward = 3 }]", "reward = 3 }]\n[deck.cards]", "deck.cards: It should be a list. If it has a heading"),
        ("reward = 3 }]", "reward = 3 }]\n[layouts]\nfog_in = true", "fog_in: Give a number: 6 is one battle in six"),
        ('kind = "campaign"', "", "kind: Start the file with"),
        ("turns = 12", "a = " + "[" * 5000 + "]" * 5000, "nested more than 32"),
        ("turns = 12", "a" + ".a" * 50_000 + " = 1", "nested more than 32"),
        ("turns = 12", "#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_check_names_the_file_the_key_and_the_remedy(cli, old, new, message):
    install("my-ships", SHIPS)
    assert old in CAMPAIGN
    said = cli.refused("check", install("lake", CAMPAIGN.replace(old, new, 1)))
    assert "lake.toml" in said
    assert message in said


def test_one_bad_file_never_stops_the_others(cli):
    install("my-ships", SHIPS)
    install("bad-ships", 'kind = "ships"\n[[ships]]\nname = "X"\nguns = "many"')
    install("torn", "kind = ")
    install("cherbourg", SCENARIO)
    install("strait", SCENARIO)
    listed = cli.attempt("list")
    assert (listed.code, "strait" in listed.out) == (0, True)
    assert all(f"{name}.toml" in listed.err for name in ("bad-ships", "torn", "cherbourg"))
    cli("new", "a", "--from", "strait")
    assert "TOML" in cli.refused("new", "b", "--from", "torn")


def test_new_data_never_changes_a_running_game(cli):
    install("my-ships", SHIPS)
    path = install("lake", CAMPAIGN)
    cli("new", "lake", "--from", path)
    path.unlink()
    assert "The campaign is over" in cli("advance", "lake", "--auto", "--turns", 20)


FUNDS = "\n" + dedent(re.search(r"    \[funds\]\n.*?\n\n", MANUAL, re.S)[0])


def test_the_manuals_funds_play(cli):
    install("my-ships", SHIPS)
    cli("check", install("lake", CAMPAIGN + FUNDS + "[neutrals]\n[prizes]\n"))
    cli("new", "lake", "--from", "lake", "--seed", 1)
    cli("advance", "lake", "--auto", "--turns", 3)
    assert "Comet" in cli("roster", "lake", "--umpire")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("guns = 1 }", "masts = 1 }", "funds.refits[1].adds: A refit cannot add to 'masts'"),
        ("Blue = 10", "Bleu = 10", "funds.start: There is no side called 'Bleu'"),
        ('"Red Yard", price', '"Red Yrd", price', "funds.ships[1]: There is no area or harbour called 'Red Yrd'"),
        ("hull = 6 }", "hull = 600 }", "funds.ships[1].ship.hull: Hit points cannot be 600"),
        ("[funds]", "[funds]\nprices = { dock = -1 }", "funds.prices.dock: Give a number from 0"),
        ("[funds]", "[neutrals]\ngoodwill = { Red = { Peru = 1 } }\n[funds]", "No port belongs to 'Peru'"),
    ],
)
def test_a_slip_in_the_funds_is_named(cli, old, new, message):
    install("my-ships", SHIPS)
    assert message in cli.refused("check", install("lake", CAMPAIGN + FUNDS.replace(old, new)))


def test_a_file_in_the_content_folder_is_found_by_its_name_unless_the_working_folder_has_one(
    cli, tmp_path, monkeypatch
):
    cli("copy", "cherbourg")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    assert "is sound" in cli("check", "my-cherbourg.toml")
    (elsewhere / "my-cherbourg.toml").write_text(SHIPS, encoding="utf-8")
    assert library().find("my-cherbourg.toml").kind == "ships"
