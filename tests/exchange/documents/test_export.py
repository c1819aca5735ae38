import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from campaign.rules.games.ironclad.model.position import ComeOn, Fire, MoveFirst
from campaign.service.battle import battles
from campaign.service.club.exporting import dice_tally
from campaign.service.home import turns
from campaign.service.ships import roster
from tests.helpers import also_under_own, card, finish, new_save, play

NAMES = ["=1+1", "<script>", "a|b", "[/]", "*x* _y_ `z`", "&amp; \\", "# [a](b)", "1. www.a.b"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        links = [value for name, value in attributes if name in ("src", "href")]
        assert all(link.startswith("#") or Path(unquote(link)).is_file() for link in links)
        self.tags.append("contents" if any(link.startswith("#part-") for link in links) else tag)

    def handle_data(self, data):
        self.text += data


def exported(cli, *words, to):
    cli("export", "game", *words, "--to", to)
    return Path(to).read_text(encoding="utf-8")


@pytest.mark.parametrize("suffix", [".html", ".md"])
@pytest.mark.parametrize("words", [["report"], ["report", "--battle", 1], ["roster"], ["cards"]])
@also_under_own
def test_names_stay_text(cli, words, suffix):
    session = new_save("open")
    for number, name in enumerate(NAMES):
        roster.add_ship(session, NAMES[number % 2], name, name, card("Monitor"))
    roster.write_note(session, "<b>bold</b>\n# not a heading", engagement=1)
    battles.start(session, list(session.world.ships), NAMES[1])
    if words[0] == "report":
        finish(session)
    text = exported(cli, *words, to=f"out{suffix}")
    page = Page(text if suffix == ".html" else MarkdownIt("gfm-like").render(text))
    assert all(name in page.text for name in NAMES)
    assert not {"script", "b", "em", "a", "ol"} & set(page.tags)
    assert ("<b>bold</b>" in page.text) == (words[0] == "report")


def test_a_battle_report_has_a_board_for_each_turn_and_every_die(cli):
    session = new_save()
    fight = battles.finish(session, 1)
    page = Page(exported(cli, "report", "--battle", 1, to="battle.html"))
    assert (page.tags.count("svg"), page.tags.count("polyline")) == (fight.position.turn + 1, 2)
    rolled = [die for e in fight.events for roll in e.rolls if not roll.repeated for die in roll.dice + roll.extra]
    assert sorted(map(int, re.findall(r"[\[(]([1-6])[\])]", page.text))) == sorted(rolled)
    assert re.search(r"Kearsarge hits Alabama for \d", page.text)
    assert re.search(r"\| +K[↑↗→↘↓↙←↖] +\|", exported(cli, "report", "--battle", 1, to="battle.md"))


def test_a_life_story_and_a_card_show_her_damage(cli):
    new_save()
    cli("result", "game", "kea -5 port -1 by ala, ala sunk, note A near thing")
    story = Page(exported(cli, "report", "--ship", "kea", to="kea.html"))
    assert story.tags.count("svg") == 2
    assert "1 Port gun dismounted" in story.text
    assert "Sank Alabama" in story.text
    assert "Table result by Alabama A near thing" in story.text
    cards = exported(cli, "cards", to="cards.html")
    assert ("seen from abeam" in cards, "Sank Alabama" in cards) == (True, True)
    # 9 hull, 8 gun dice, engine and steering; Alabama is gone.
    assert (cards.count('<span class="box'), cards.count("×</span>")) == (19, 6)


def test_a_dispatch_holds_only_what_its_side_knows(cli):
    session = new_save("raider", seed=2)
    while session.world.state.turn < 6:
        session.commit(turns.plan_turn(session, False, lambda: False))
    hull = 9 - session.world.ships["alabama"].damage.get("hull", 0)
    cli("result", "game", "alabama -1, note seen by nobody")
    assert "one side" in cli.refused("export", "game", "dispatch", "--to", "d.txt")
    union, confederacy = (exported(cli, "dispatch", "--side", side, to="d.txt") for side in ("union", "conf"))
    assert re.search(r"CSS Alabama .* 9 of 9 .* as of", union)
    assert re.search(rf"CSS Alabama .* {hull - 1} of 9", confederacy)
    assert ("Vanderbilt" in union, "Vanderbilt" in confederacy) == (True, False)
    assert "nobody" not in union + exported(cli, "report", "--side", "union", to="r.md")
    assert "| Alabama |" not in Path("r.md").read_text(encoding="utf-8")


def test_an_export_never_overwrites_a_save(cli):
    disguised = new_save().path.rename("game.html")
    before = disguised.read_bytes()
    new_save()
    assert "never overwrites" in cli.refused("export", "game", "report", "--to", disguised)
    assert "End the name in" in cli.refused("export", "game", "cards", "--to", "cards.csv")
    assert "Cannot write" in cli.refused("export", "game", "cards", "--to", "no/such/folder.html")
    assert disguised.read_bytes() == before


def test_the_tally_counts_every_die_once_for_the_side_that_rolled_it():
    session = new_save(own_dice=True)
    play(session, dice=[6, 1])
    for choice in (MoveFirst(0), ComeOn(0, "c3", 5), ComeOn(1, "a1", 1)):
        play(session, choice)
    play(session, Fire(0, (1, None, None)), dice=[6, 2, 3, 5, *(4, 2)])
    union, confederacy = dice_tally(session)
    assert (sorted(union.faces.elements()), sorted(confederacy.faces.elements())) == ([2, 3, 4, 5, 6, 6], [1, 2])
    assert (union.hits, union.expected_hits) == (1, pytest.approx(0.5))


def test_notes_that_come_with_a_roster_are_the_umpires_alone(cli):
    new_save("madasahatta")
    Path("roster.csv").write_text("Side,Ship,Notes\nGermany,Jaguar,boiler trouble\n")
    cli("import", "game", "roster.csv")
    told = ["trouble" in exported(cli, "dispatch", "--side", side, to="d.txt") for side in ("britain", "germany")]
    assert told == [False, False]
    assert "boiler trouble" in exported(cli, "roster", to="r.csv")


def test_a_dispatch_in_an_open_campaign_shows_enemies_only_as_last_fought(cli):
    session = new_save()
    roster.add_ship(session, "Confederacy", "Hidden", "Virginia", card("Virginia"))
    cli("result", "game", "ala -2 left")
    cli("result", "game", "ala -3, note umpire's eyes only")
    dispatch = exported(cli, "dispatch", "--side", "union", to="d.txt")
    assert re.search("CSS Alabama .* 7 of 9", dispatch)
    assert not re.search("Virginia|Hidden|eyes", dispatch)
