"""The write-up of a whole campaign, in its private and public editions."""

import re
import shutil
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from campaign.service import folders
from campaign.service.battle import battles
from campaign.service.home import fleet_orders, powers, turns, umpire
from campaign.service.session import Session
from campaign.service.ships import careers, roster
from campaign.theatre.model.events import Prize, Raid, RaidReport
from campaign.theatre.model.records import UMPIRE
from campaign.theatre.model.standing.notes import EVERYONE
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn.intelligence import tip_off
from tests.exchange.documents.test_export import Page, exported
from tests.helpers import card, new_save
from tests.service.club.test_results import enter
from tests.tui.driver import playing

KEPT = Path(__file__).parents[2] / "store" / "kept" / "format-1"


def released(name, as_name="game"):
    folders.saves_folder().mkdir(exist_ok=True)
    return Session(Path(shutil.copy(KEPT / f"{name}.campaign", folders.path_for(as_name))))


def story(text):
    return text.partition("Appendix: the dice")[0]


def everything_written(cli, save, *flags):
    """Both formats and every picture, as bytes."""
    for name in ("post.html", "post.md"):
        cli("export", save, "report", *flags, "--to", name)
    files = [Path("post.html"), Path("post.md"), *Path("post-pictures").glob("*")]
    return {file.name: file.read_bytes() for file in files}


def an_eventful_game():
    """One with prizes, a rumour and a battle."""
    for seed in range(20):
        session = new_save("raider-short", f"seed-{seed}", seed, play=None)
        turns.advance(session, 99, auto=True)
        news = session.archive.news(None)
        prizes = sum(len(item.event.prizes) for item in news if isinstance(item.event, Raid))
        if prizes > 3 and session.archive.finished() and any(item.truth == "rumour" for item in news):
            return Session(session.path.rename(folders.path_for("game")))
    raise AssertionError("no seed suits")


def test_a_finished_campaign_tells_each_thing_once_and_no_rumour_as_a_fact(cli):
    session = an_eventful_game()
    news, fought = session.archive.news(None), session.archive.finished()
    text = story(exported(cli, "report", "--public", to="out.md"))

    prizes = [prize for item in news if isinstance(item.event, Raid) for prize in item.event.prizes]
    assert max(text.count(prize.name) for prize in prizes) == 1
    assert f"worth \\${sum(prize.dollars for prize in prizes):,}." in text
    assert re.findall(r"^### Action (\d+)", text, re.M) == [str(number) for number in range(1, len(fought) + 1)]
    assert text.count("![battle]") == len(fought)
    for ship in [
        ship for ship in session.world.ships.values() if ship.joined > session.view().date_in(1 - session.world.turn)
    ]:
        assert len(re.findall(rf"{session.view().names[ship.id]} (joined|came out for|was commissioned)", text)) <= 1
    assert not re.search(r"(?i)reported at|rolled \d|\[[1-6]\]", text)

    view = session.view()
    in_bulk = careers.records_of(session, view, view.ships)
    assert [careers.story_data(record) for record in in_bulk] == [
        careers.story_data(careers.record_of(session, view, ship)) for ship in view.ships
    ]


def test_games_that_differ_only_in_secrets_have_one_public_edition(cli):
    one, other = released("madasahatta-orders", "one"), released("madasahatta-orders", "other")
    for session, truth in ((one, "true"), (other, "false")):
        powers.take_seat(session, UMPIRE)
        umpire.add_event(session, "A comet is seen", truth=truth)
    hurt = next(ship for ship in other.world.ships.values() if ship.battles and not ship.damage)
    enter(other, f"#{hurt.id} -2, note a sprung plank")
    roster.write_note(other, "Germany will win", engagement=1)
    roster.write_note(other, "She is a pig to steer", ship=hurt.id)
    umpire.add_event(other, "A spy is caught", "germany", "germany", 5)
    umpire.move_fleet(other, hurt.fleet, "east-cape")
    umpire.report_a_ship(other, "britain", "bussard", "south-bight")
    roster.edit_ship(other, hurt.id, hurt.side, other.world.fleets[hurt.fleet].name, hurt.name, card("Monitor"), "Nemo")

    public = everything_written(cli, "one", "--public")
    assert everything_written(cli, "other", "--public") == public
    assert public["post.md"].count(b"### Action") == len(one.archive.finished()) > 0
    assert b"A comet is seen" in public["post.md"]
    private = everything_written(cli, "other")["post.md"].decode()
    assert all(words in private for words in ("sprung plank", "Germany will win", "pig to steer", "A spy is caught"))
    assert ", which was false: A comet" in private
    # The private edition's charts do not stay behind in the folder.
    assert everything_written(cli, "other", "--public") == public


def test_secret_orders_and_their_fruits_do_not_reach_the_public(cli):
    written = []
    for name, order in (("one", Order()), ("other", Order("raid"))):
        session = new_save("raider", name, play=None)
        fleet_orders.give_orders(session, {session.world.ships["alabama"].fleet: order})
        session.commit(turns.plan_turn(session))
        written.append((everything_written(cli, name, "--public"), everything_written(cli, name)["post.md"]))
    assert written[0][0] == written[1][0]
    assert written[0][1] != written[1][1]


def test_a_note_is_public_only_if_it_is_for_everyone(cli):
    session = new_save()
    enter(session, "kea -2 by ala, ala sunk by kea, note Bob cheats")
    roster.write_note(session, "A fine evening", engagement=1, readers=(EVERYONE,))
    roster.write_note(session, "For the Union alone", ship="kearsarge", readers=("union",))
    roster.add_ship(session, "Confederacy", "Hidden", "Virginia", card("Virginia"))
    private, public = (exported(cli, "report", *flags, to="out.txt") for flags in ((), ("--public",)))
    wanted = ("A fine evening", "Bob cheats", "For the Union alone", "Virginia")
    assert [private.count(words) for words in wanted[:3]] == [1, 1, 1]
    assert [public.count(words) for words in wanted] == [1, 0, 0, 0]
    assert "only for a report" in cli.refused("export", "game", "roster", "--public", "--to", "out.txt")
    assert "--side" in cli.refused("export", "game", "report", "--public", "--side", "union", "--to", "out.txt")


def test_a_players_edition_gives_the_enemys_doings_as_hearsay(cli):
    session = new_save("raider", play="Union")
    with session.act("hear of a raid") as draft:
        draft.tell(Raid("Alabama", ("alabama",), "azores", (6,), (Prize("Ariel", "tea", 9000, 0),)), "confederacy")
        draft.tell(RaidReport(("alabama",), "azores", ("Ariel",)), "union")
        tip_off(draft, "union", draft.world.ships["alabama"], "brazil", "rumour")
    text = " ".join(story(exported(cli, "report", to="out.txt")).split())
    assert "Alabama was reported to have taken a prize off the Azores." in text
    assert re.search(r"(Reported off|Said to have been off|Word of her from) Brazil", text)
    assert not re.search(r"9,000|\btea\b|baseless", text)


@pytest.mark.parametrize("name", ["raider-short-over", "two-players-contact", "undone"])
def test_a_released_save_is_written_up(cli, name):
    session = released(name)
    text = exported(cli, "report", "--public", to="out.md")
    assert text.count("### Action") >= len(session.archive.finished()) > 0
    assert not re.search(r"puts in at|reported at|burnt by|\(rolled|The umpire", text)
    assert ("The raiders took" in text) == (name == "raider-short-over")


def test_a_note_from_a_released_open_campaign_is_not_taken_to_be_public(cli):
    released("battle")
    assert ["A rematch" in exported(cli, "report", *flags, to="out.txt") for flags in ((), ("--public",))] == [
        True,
        False,
    ]


def test_results_typed_on_one_evening_are_actions_with_pictures(cli):
    session = new_save("open")
    for side, name in (("Allies", "Ajax"), ("Allies", "Hero"), ("Axis", "Wolf"), ("Axis", "Lynx")):
        roster.add_ship(session, side, "", name, card("Kearsarge"))
    enter(session, "ajax -3 by wolf, wolf sunk by ajax")
    enter(session, "hero -1, lynx -4")
    text = exported(cli, "report", "--public", to="out.md")
    assert re.findall(r"### Action.*", text) == ["### Action 1: Ajax v Wolf", "### Action 2: Hero v Lynx"]
    assert text.count("![action]") == 2
    assert all(words in text for words in ("Ajax lost 3 hull", "Lynx lost 4 hull", "The ships of the Allies"))
    assert "Sank Wolf (action 1)." in text


def test_markdown_comes_with_its_pictures_and_they_hold_a_name_as_text(cli):
    session, name = new_save(), '<a href="x">&\\[/]'
    ship = session.world.ships["alabama"]
    battles.finish(session, 1)
    roster.edit_ship(session, ship.id, "Confederacy", "", name, ship.card, "")
    roster.add_ship(session, "Union", "", "Tern", card("Monitor"))
    enter(session, "tern -1 by #alabama")
    for words, to in ((["report"], "my (big) report.md"), (["report", "--ship", "#alabama"], "her.md")):
        html = MarkdownIt("gfm-like").render(exported(cli, *words, to=to))
        pictures = [ElementTree.parse(unquote(link)).getroot() for link in re.findall(r'src="([^"]+)"', html)]
        assert f"{name}, seen from abeam" in [picture.get("aria-label") for picture in pictures]
        assert not any(element.tag.endswith("}a") for picture in pictures for element in picture.iter())
        assert name in Page(html).text
    assert any(
        name in (element.text or "")
        for path in Path().glob("my*/action*")
        for element in ElementTree.parse(path).iter()
    )


def test_a_picture_that_has_been_edited_is_never_removed(cli):
    battles.finish(new_save(), 1)
    exported(cli, "report", to="out.md")
    (edited,) = Path("out-pictures").glob("battle*")
    edited.write_text("mine")
    exported(cli, "roster", to="out.md")
    assert [file.read_text() for file in Path("out-pictures").iterdir()] == ["mine"]


async def test_the_public_edition_is_on_the_export_form():
    session = new_save()
    enter(session, "kea -2, ala sunk, note Bob cheats")
    async with playing(session) as player:
        await player.press("x")
        await player.press_until("right", "The write-up, to post")
        await player.press("enter")
        player.sees("Wrote")
    text = Path("game-public.html").read_text(encoding="utf-8")
    assert ("The public edition" in text, "Bob" in text) == (True, False)
