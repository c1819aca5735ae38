"""What a dispatch tells, and what it must not."""

import re
from dataclasses import replace
from pathlib import Path

from campaign.core.ledger import Entry
from campaign.exchange.documents.rendering import plain_text
from campaign.exchange.post.dispatch import stakes
from campaign.service.battle import battles
from campaign.service.club import dispatches
from campaign.service.home import turns
from campaign.service.ships import roster
from campaign.theatre.model.turn_state import Mission, Order
from campaign.theatre.turn import intelligence, orders
from tests.exchange.post.games import PLAYERS, club_game, send
from tests.helpers import WITHOUT_WOUNDS, new_save


def written(cli, save, folder):
    cli("export", save, "dispatches", "--to", folder)
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_two_games_that_differ_only_in_secrets_give_a_player_the_same_dispatch_byte_for_byte(cli):
    one, other = club_game("one"), club_game("other")
    for game in (one, other):
        send(game, "Bussard: North Shore, lie low; then Ostkap; if met, run", player="north")
    send(
        other,
        "Racoon: South Bight, patrol; if met, fight\nBuy: a collier at Turtle Cay\nLetter to South: plans",
        player="west",
    )
    send(other, "Heron: Surrey Roads, lie low\nLetter to West: more plans", player="south")
    send(other, "Kingani: Upper Ogopogo, lie low", player="east")
    with other.act("a mishap") as draft:
        draft.enter(Entry("gannet", draft.world.state.date, "hull", -2, "a rock"))
    cli("result", "other", "thrush -1, note for my eyes")
    other.reload()
    for turn in (1, 2):
        ours, theirs = (written(cli, save, f"{save}-{turn}") for save in ("one", "other"))
        assert len(ours) == 2 * len(PLAYERS)
        assert {name.split("-")[0] for name in ours if ours[name] == theirs[name]} == {"north"}
        assert all(ours[name] == theirs[name] for name in ours if name.startswith("north"))
        for game in (one, other):
            turns.end_turn(game)


def test_a_letter_heads_the_dispatch_of_the_turn_in_which_it_comes_and_stays_text(cli):
    game = club_game()
    (told,) = send(game, "Letter to East: <img src=x> *now* [/]", player="north").orders[-1:]
    due = int(re.search(r"in turn (\d+)", told)[1])
    headed = {}
    while game.world.turn <= due:
        turns.end_turn(game)
        cli("export", "game", "dispatch", "--player", "east", "--to", "east.html")
        page = Path("east.html").read_text(encoding="utf-8")
        headed[game.world.turn] = "<blockquote>&lt;img src=x&gt; *now* [/]</blockquote>" in page
        assert "<img" not in page
    assert [turn for turn in headed if headed[turn]] == [due]


def test_a_dispatch_has_the_chart_and_his_ships_in_full_and_ends_in_the_form(cli):
    game = new_save("madasahatta", options=WITHOUT_WOUNDS)
    with game.act("a mishap") as draft:
        draft.enter(Entry("jaguar", draft.world.state.date, "engine", -1, "a burst pipe"))
        draft.put(replace(draft.world.ships["jaguar"], coal=3))
    send(game, "Jaguar: North Shore, patrol; if met, fight", side="germany")
    files = written(cli, "game", "out")
    text, page = (files[f"germany-turn-1{suffix}"].decode() for suffix in (".txt", ".html"))
    jaguar = re.search(r"\* SMS Jaguar.*?\* Where it can go.*?1 turn, 1 coal — ([^\n]*)", text, re.S)
    assert all(words in jaguar[0] for words in ("coal 3/8", "speed 2", "Damage: engine", "Captain Falkner"))
    assert jaguar[1] == "North Shore, Maleesh Roads"
    assert "Turn: 1\n" in text
    assert "Jaguar: North Shore, patrol; if met, fight\n" in text
    assert text.endswith("== End of form ==\n")
    assert max(map(len, text.splitlines())) <= 66
    assert ("<svg" in page, "stroke-dasharray" in page, "<script" in page) == (True, True, False)


def text_for(game, player):
    return " ".join(plain_text(dispatches.dispatch_for(game, game.view(player))).split())


def test_news_is_told_once_and_the_mails_body_leaves_the_rest_to_the_page():
    game = club_game()
    roster.write_note(game, "club night moves", readers=("germany",))
    with game.act("before") as draft:
        draft.tell("War is declared")
    dispatches.note_as_sent(game)
    with game.act("after") as draft:
        draft.tell("Peace is signed")
    turns.end_turn(game)
    for _ in ("written", "written again"):
        text = (dispatches.post_all(game) / "north-turn-2.txt").read_text(encoding="utf-8")
        assert [words in text for words in ("club night", "War is", "Peace is", "next to")] == [
            False,
            False,
            True,
            False,
        ]
        dispatches.note_as_sent(game)
    assert all(words in text_for(game, "north").partition("Earlier news")[2] for words in ("War is", "next to"))


def test_his_own_battle_is_told_in_full_and_old_damage_keeps_its_date():
    game = club_game()
    with game.act("set up") as draft:
        draft.enter(Entry("gannet", draft.world.state.date, "hull", -1, "a rock"))
        for fleet in (draft.world.fleets[draft.world.ships[ship].fleet] for ship in ("jaguar", "gannet")):
            draft.put(replace(fleet, area="lower-goldbach", harbour=None, order=Order("hold"), if_met="fight"))
    turns.end_turn(game)
    waiting = text_for(game, "west")
    assert ("no reply is needed" in waiting, "Your fleets" in waiting) == (True, False)
    battles.finish(game, next(iter(game.world.engagements)))
    told = {player: bool(re.search("(fell in|came to action) with", text_for(game, player))) for player in PLAYERS}
    assert told == {"West": False, "South": True, "North": True, "East": False}

    game = club_game("later")
    with game.act("a close look") as draft:
        draft.enter(Entry("gannet", draft.world.state.date, "hull", -2, "a rock"))
        intelligence.sight(draft, "west-coast", [draft.world.ships["gannet"]], closely=True)
    turns.end_turn(game)
    with game.act("a report") as draft:
        intelligence.tip_off(draft, "germany", draft.world.ships["gannet"], "reef-passage", "true")
    assert "hull 7 of 9, damage seen 2 Jan · Reef Passage · as of 9 Jan" in text_for(game, "north")


def test_a_missions_hint_says_when_it_needs_steam_and_when_the_water_is_too_shallow():
    game = club_game()
    view = game.view("north")
    view = replace(view, ships={"bussard": view.ships["bussard"]})
    ours = [n for n, card in enumerate(view.chart_rules.missions) if card.side == "germany"]
    hints = [" ".join(stakes.mission(view, Mission(n, 1), 1, dispatches.prospects).more) for n in ours]
    assert any("is 2 turns away, or 1 if it steams" in hint for hint in hints)
    shallow = [hint for hint in hints if "Goldbach is too shallow for every fleet" in hint]
    assert shallow
    assert not any("The order for it" in hint for hint in shallow)
    # Thrush can load in the Lower Wey, but cannot go up it.
    view = replace(game.view("west"), ships={"thrush": game.world.ships["thrush"]})
    doctor = next(n for n, card in enumerate(view.chart_rules.missions) if card.title == "Take the doctor up the Wey")
    hint = stakes.mission(view, Mission(doctor, 9), 1, dispatches.prospects).more[-1]
    assert "Upper Wey is too shallow" in hint


def test_a_critical_flagship_keeps_her_name_and_her_commander_is_told_where_she_goes():
    game = club_game()
    with game.act("set up") as draft:
        draft.put(replace(draft.world.fleets[draft.world.ships["bussard"].fleet], harbour=None))
        draft.enter(Entry("bussard", draft.world.state.date, "hull", -9, "a rock"))
        orders.detach_cripples(draft)
    assert {game.view().fleet_name(game.world.ships[ship]) for ship in ("bussard", "hansa-packet")} == {
        "Bussard",
        "Hansa Packet",
    }
    assert "Bussard is too badly hurt to carry on, and makes for Hansahafen alone" in text_for(game, "north")


def test_a_fleet_may_take_the_name_of_a_partners_hidden_one_and_keeps_it():
    game = club_game()
    assert send(game, "Split: Hansa Packet as Kingani", player="north").orders[-1].endswith("as the fleet Kingani")
    turns.end_turn(game)
    assert game.view().fleet_name(game.world.ships["hansa-packet"]) == "Kingani"
