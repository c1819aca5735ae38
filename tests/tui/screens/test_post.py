"""A game by post, against the same game on screen."""

import re
from pathlib import Path
from typing import NamedTuple

from campaign.service.battle import battles
from campaign.service.club import post
from campaign.service.home import cards, missions, spending, turns
from campaign.service.session import Session
from campaign.theatre.model.turn_state import Order
from campaign.theatre.turn.purchases.base import Purchase
from tests.exchange.post.games import PLAYERS, club_game, without_answers
from tests.tui.driver import playing


class Wishes(NamedTuple):
    """What a player has made of his dispatch."""

    orders: list[tuple[str, str]]
    """A fleet, and where it is to patrol before it comes back."""
    card: int | None
    mission: bool
    agent: str | None
    contacts: list[tuple[str, str]]


def read_and_answer(dispatch):
    """He sends his first fleet towards the Reef Passage, fights, and takes what is offered."""
    flat, form = " ".join(dispatch.split()), dispatch[dispatch.index("== Reply form ==") :]
    fleet = re.search(r"Turn: \d+\n(.*): no orders", form)
    is_fit = fleet and not re.search(rf"\b{fleet[1]} — [^*]*(transport|critical|a prize|coal 0)", flat)
    agent = re.search(r"For example, 'an agent at (.*?)'", flat)
    card = re.search(r"^(Card, .*): (\d)$", form, re.M)
    wishes = Wishes(
        orders=[(fleet[1], "Reef Passage")] if is_fit else [],
        card=int(card[2]) if card else None,
        mission="\nMission: " in form and "Turn: 1\n" in form,
        agent=agent[1] if agent and "Turn: 1\n" in form else None,
        contacts=[
            (area, "fight")
            for area, advice in re.findall(r"^Contact, (.*): (.*)$", form, re.M)
            if advice != "run" or "* fight" in dispatch
        ],
    )
    lines = [f"{fleet}: {area}, patrol" for fleet, area in wishes.orders]
    lines += [f"Contact, {area}: {stance}" for area, stance in wishes.contacts]
    lines += ["Mission: take 1"] if wishes.mission else []
    lines += [f"Buy: an agent at {wishes.agent}"] if wishes.agent else []
    return wishes, "\n".join([*lines, "", *(f"> {line}" for line in dispatch.splitlines())])


def by_post(cli):
    """Returns each round's wishes, by player."""
    rounds = []
    while (world := (session := Session(Path("saves/post.campaign"))).world).turn_state.phase != "over":
        if world.engagements:
            battles.finish(session, next(iter(world.engagements)))
            continue
        folder, wishes = Path(f"round-{len(rounds)}"), {}
        cli("export", "post", "dispatches", "--to", folder)
        for player in PLAYERS:
            dispatch = next(folder.glob(f"{player.lower()}-*.txt")).read_text(encoding="utf-8")
            if "== Reply form ==" in dispatch:
                wishes[player], reply = read_and_answer(dispatch)
                Path("reply.txt").write_text(reply, encoding="utf-8")
                cli("orders", "post", "reply.txt")
        if world.turn_state.phase == "orders":
            cli.attempt("advance", "post")
        rounds.append(wishes)
    return rounds, world


async def on_screen(umpire, session, player, wishes):
    """Orders are given by keys, and the rest by the calls that the dialogs make."""
    side, chart = session.player(player).side, session.world.chart
    if wishes.mission:
        missions.take(session, session.world.side_states[side].mission_book.offer[0].card)
    if wishes.agent:
        spending.buy(
            session,
            Purchase("agent", side, place=next(h.id for h in chart.harbours.values() if h.name == wishes.agent)),
        )
    for fleet, area in wishes.orders:
        for key, words in (("o", fleet), ("/", area)):
            await umpire.press(key)
            await umpire.type(words)
            await umpire.press("enter")
        await umpire.press_until("tab", "▸Patrol")
        await umpire.press(*["v"] if "v sail" in umpire.screen else [], "enter")
    if wishes.card:
        cards.answer(session, side, wishes.card - 1)
    for area, stance in wishes.contacts:
        session.commit(
            turns.plan_decision(session, side, next(a.id for a in chart.areas.values() if a.name == area), stance)
        )


async def test_four_players_play_a_whole_game_by_files_and_it_ends_as_it_does_on_screen(cli):
    club_game("post")
    rounds, ended = by_post(cli)
    everyone = [wishes for one in rounds for wishes in one.values()]
    assert all(any(getattr(wishes, kind) for wishes in everyone) for kind in Wishes._fields)
    assert ended.state.engagements

    session = club_game("screen")
    # So that no player's dialog opens of itself.
    post.note_as_sent(session)
    async with playing(session) as umpire:
        for one in rounds:
            was_for_orders = session.world.turn_state.phase == "orders"
            for player, wishes in one.items():
                await on_screen(umpire, session, player, wishes)
            if was_for_orders:
                turns.end_turn(session)
            while session.world.engagements:
                battles.finish(session, next(iter(session.world.engagements)))
    assert without_answers(session.world) == without_answers(ended)


async def test_the_umpires_turn_for_four_players_takes_at_most_15_keys():
    session = club_game()
    async with playing(session) as umpire:
        await umpire.press("D")
        umpire.sees("Wrote 4 dispatches", *(f"Awaiting {player}" for player in PLAYERS))
        folder = Path("game-post/turn-1")
        for dispatch in folder.glob("*.txt"):
            reply = dispatch.read_text(encoding="utf-8").replace("Jaguar: no orders", "Jaguar: North Shore, lie low")
            (folder / "replies" / f"{dispatch.stem}.txt").write_text(reply, encoding="utf-8")
        umpire.keys = 0
        await umpire.press("O", "enter")
        umpire.sees("4 replies understood")
        assert len(post.awaited(session.world)) == 4
        await umpire.press("enter")
        umpire.sees("Everyone has answered", "▸End turn 1")
        await umpire.press("enter")
        umpire.sees("▸Write the dispatches")
        await umpire.press("enter")
        assert umpire.keys <= 15
        assert session.world.fleets[session.world.ships["jaguar"].fleet].area == "north-shore"
        assert len(list(Path("game-post/turn-2").glob("*.html"))) == 4

        await umpire.press("O")
        await umpire.type(str(folder / "replies"))
        await umpire.press("enter")
        umpire.sees("Every reply in")
        await umpire.press("escape", "O")
        await umpire.type("Hello [/]\nHabicht: hodl")
        await umpire.press("enter")
        umpire.sees("Line 2", "mean hold?")
        await umpire.press("c", "backspace", "backspace")
        await umpire.type("ld")
        await umpire.press("enter")
        umpire.sees("East (Germany)", "Habicht: hold", "Not an order: line 1, Hello [/]")
        await umpire.press("e", "down", "end")
        await umpire.type(" at Ostkapp")
        await umpire.press("tab")
        umpire.sees("1 thing to CHECK", "“Ostkapp” is read as Ostkap", "Habicht: Ostkap, put in")
        await umpire.press("enter", "p")
        assert re.search(r"East \(Germany\) +in ", umpire.screen)
        await umpire.press("e")
        umpire.sees("No reply has come from West, South and North")


async def test_a_chain_and_if_met_are_given_on_the_orders_page():
    session = club_game()
    post.note_as_sent(session)
    async with playing(session) as umpire:
        umpire.app.screen.open_orders(session.world.ships["bussard"].fleet)
        for place, keys in (("Reef Passage", ["+", "+", "t"]), ("Hansahafen", ["i", "down", "down", "enter"])):
            await umpire.press("/")
            await umpire.type(place)
            await umpire.press("enter")
            await umpire.press_until("tab", "▸Patrol" if "t" in keys else "▸Put in")
            await umpire.press(*keys)
        umpire.sees("1 Sail to Reef Passage, patrol for 2 turns", "If met, run")
        await umpire.press("enter")
        fleet = session.world.fleets[session.world.ships["bussard"].fleet]
        assert fleet.order == Order(
            "patrol", ("reef-passage",), turns=2, then=Order("put in", ("hansa-bay",), "hansahafen")
        )
        assert fleet.if_met == "run"
        await umpire.press("tab")
        await umpire.press_until("down", "… +1, run")
