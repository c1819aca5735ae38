"""What a dispatch tells, and what it must not."""

import re
from dataclasses import replace
from pathlib import Path

from campaign.core.ledger import Entry
from campaign.service.home import turns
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
