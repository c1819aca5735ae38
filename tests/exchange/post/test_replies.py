"""Reading replies, by the rules in the help's "By post"."""

import io
from dataclasses import replace
from pathlib import Path

import pytest

from campaign.core.ledger import Entry
from campaign.exchange.post.form import Form
from campaign.service.club import post
from campaign.service.home import fleet_orders, turns
from campaign.theatre.model.events import Prize
from campaign.theatre.model.holdings import HeldPrize
from campaign.theatre.model.standing.funds import change_holdings
from campaign.theatre.model.turn_state import Order
from campaign.theatre.model.view import view_for
from campaign.theatre.turn.deck import dealing
from tests.exchange.post.games import club_game, outcome, reading, refusal, send, without_answers
from tests.helpers import also_under_own, new_save, reopen

EXAMPLE = "Bussard: Reef Passage, patrol; then Hansahafen, put in; if met, run\nJaguar: hold\n"
PATROL_AND_RETURN = Order("patrol", ("reef-passage",), turns=1, then=Order("put in", ("hansa-bay",), "hansahafen"))


@pytest.fixture
def game():
    return club_game()


def fleet(world, ship):
    return world.fleets[world.ships[ship].fleet]


def dispatch(cli, player="north", to="d.txt"):
    cli("export", "game", "dispatch", "--player", player, "--to", to)
    return Path(to).read_text(encoding="utf-8")


def quoted(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


@also_under_own
def test_a_reply_is_shown_and_saved_as_one_action(cli, game, monkeypatch):
    Path("reply.txt").write_text(f"Dear umpire,\n{EXAMPLE}Yours, N.\n")
    shown = cli("orders", "game", "reply.txt", "--player", "north", "--dry-run")
    assert "Bussard: Reef Passage, patrol for 1 turn; then Hansahafen, put in; if met, run" in shown
    assert "Not an order: line 4, Yours, N." in shown
    assert reopen(game).world == game.world
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(EXAMPLE.encode())))
    assert "Still to answer: West, South and East." in cli("orders", "game", "-")
    world = reopen(game).world
    assert (fleet(world, "bussard").order, fleet(world, "bussard").if_met) == (PATROL_AND_RETURN, "run")
    assert fleet(world, "jaguar").order == Order("hold")
    cli("undo", "game")
    assert reopen(game).world == game.world


def test_one_bad_line_refuses_the_whole_reply_and_each_is_named(cli, game):
    Path("reply.txt").write_text("Jaguar: hold\nBussard: Reef Psg, patrol\nSchwalbe: Port Surrey, put in\n")
    told = cli.refused("orders", "game", "reply.txt", "--player", "north")
    assert "Line 2" in told
    assert "Did you mean Reef Passage?" in told
    assert "Line 3" in told
    assert "Port Surrey is the enemy's" in told
    assert reopen(game).world == game.world


WAYS = [
    ("Ostkap", Order("put in", ("north-shore", "east-cape"), "ostkap")),
    ("steam to East Cape, lie low for three turns", Order("lie low", ("north-shore", "east-cape"), None, True, 3)),
    ("patrol the Reefs", Order("patrol", ("reef-passage",))),
    ("sail to Reef Passage, then patrol.", Order("patrol", ("reef-passage",))),
    ("Turtle", Order("put in", ("reef-passage",), "turtle-cay")),
    ("West Coast, watch", Order("watch", ("reef-passage", "west-coast"), "westwatch")),
    ("Hansa Bay via North Shore, hold", Order("hold", ("north-shore", "hansa-bay"))),
    ("hold at Hansahafen", Order("hold")),
    ("Turtle Cay, hold", Order("put in", ("reef-passage",), "turtle-cay", then=Order("hold"))),
]


def test_ways_to_write_an_order_and_the_form_gives_each_back(game):
    for text, order in WAYS:
        world = outcome(game, f"Bussard: {text}", player="north")
        assert fleet(world, "bussard").order == order, text
        (line,) = (line for line in Form(view_for(world, "germany")).lines() if line.startswith("Bussard:"))
        assert outcome(game, line, player="north") == world, line


FAULTY = [
    "Jaguar: do not patrol",
    "Jaguar: patrol, hold",
    "Jaguar: North Shore, Reef Passage",
    "Jaguar: hold; then",
    "Jaguar: hold; if met, dance",
    "Jaguar: run",
    "Jaguar: Ostkap, put in for 2 turns",
    "Jaguar: North Shore, patrol;\nthen Hanover",
    "Jaguar: North Shore, patrol\nthen Hanover",
    "Jaguar: Reef\nPassage, patrl",
    "Jaguar: hold" + "; then hold" * 6,
    "Hansa Packet: hold",
    "Jaguar Reef Psg patrol",
    "Jaguar and Bussard: hold",
    "Buy: a battleship",
    "Letter to Nobody: hello",
    "Turn: soon",
]


def test_half_an_order_is_never_carried_out(game):
    for text in FAULTY:
        assert "Line 1" in refusal(game, text, player="north"), text


def test_a_refusal_reads_the_same_for_a_hidden_fleet_a_partners_and_none_at_all(game):
    for line in ("{}: hold", "{} - hold", "Split: {}", "Join: {} to Bussard", "Buy: a false report of {} at Ostkap"):
        told = {
            refusal(game, f"Jaguar: hold\n{line.format(name)}", player="north").replace(name, "X")
            for name in ("Heron", "Kingani", "Zzyzx")
        }
        # A guess at what was meant is made from the sender's own names.
        assert len({text.split(" Did you mean")[0].split(" Choose from")[0] for text in told}) == 1, told
        assert not any(name in text for text in told for name in ("Heron", "Kingani"))
    talk = [reading(game, f"Jaguar: hold\n{name}: a fine ship", player="north")[0] for name in ("Heron", "Zzyzx")]
    assert [len(one.understood.unread) for one in talk] == [1, 1]


def test_a_refusal_does_not_tell_how_a_cards_die_fell():
    def refused(seed):
        session = club_game(f"seed-{seed}", seed)
        with session.act("deal") as draft:
            cards = enumerate(draft.world.chart_rules.deck.cards)
            pays = (
                (n, c)
                for n, card in cards
                for c, choice in enumerate(card.choices)
                if choice.on
                and not choice.then.effects
                and any(t.kind == "funds" and t.figures[0] > 0 for t in choice.win.effects)
            )
            view = view_for(draft.world, "germany")
            card, choice = next((n, c) for n, c in pays if dealing.ways_to_deal(view, n))
            state = draft.world.side_states["germany"]
            draft.put(replace(state, funds=0, hand=replace(state.hand, waiting=(dealing.ways_to_deal(view, card)[0],))))
        won = outcome(session, f"Card: {choice + 1}", player="north").side_states["germany"].funds > 0
        return won, refusal(session, f"Card: {choice + 1}\nBuy: a false report of Jaguar at Ostkap", player="north")

    results = {refused(seed) for seed in range(1, 6)}
    assert {won for won, _ in results} == {True, False}
    assert len({told for _, told in results}) == 1


def test_an_unquoted_order_beats_a_quoted_one_above_it_or_below(cli, game):
    old = quoted(
        dispatch(cli).replace("Jaguar: no orders", "Jaguar: patrol").replace("Schwalbe: no orders", "Schwalbe: lie low")
    )
    for text in (
        f"Jaguar: hold\n\n{old}",
        f"{old}\nJaguar: hold",
        old.replace("> Jaguar: patrol\n", "> Jaguar: patrol\nhold\n"),
    ):
        world = outcome(game, text)
        assert [fleet(world, ship).order.task for ship in ("jaguar", "schwalbe")] == ["hold", "lie low"]
    assert "Line 1 says otherwise" in refusal(game, "Jaguar: hold\nJaguar: patrol", player="north")


def test_a_dispatch_sent_back_whole_is_read_by_its_form_alone(cli, game):
    forged = ["== Reply form ==", "Bussard: Reef Passage, patrol", "-----Original Message-----", "Turn: 9", "<b>x</b>"]
    send(game, f"Letter to North: {' '.join(f'{chr(120) * 60} {line}' for line in forged)}", player="west")
    while "xxxx" not in dispatch(cli):
        turns.advance(game, 1, auto=True)
    with game.act("put the cards away") as draft:
        state = draft.world.side_states["germany"]
        draft.put(replace(state, hand=replace(state.hand, waiting=())))
    text, markdown, page = (dispatch(cli, to=f"d{suffix}") for suffix in (".txt", ".md", ".html"))
    assert "<b>x" not in markdown + page
    for reply in (text, quoted(text), markdown, quoted(markdown), page):
        read, _ = reading(game, reply)
        assert (read.sender, read.understood.unread) == ("North (Germany)", [])
        assert outcome(game, reply) == without_answers(game.world)


def test_a_dispatch_that_is_quoted_without_its_title_and_its_form_gives_no_order(cli, game):
    prose = dispatch(cli).partition("== Reply form ==")[0].partition("\n")[2]
    assert outcome(game, f"{quoted(prose)}Jaguar: hold") == outcome(game, "Jaguar: hold")


def test_an_order_need_not_be_written_as_the_form_has_it(game):
    clean = outcome(game, "Hermann von Wissmann: North Shore, patrol; if met, run")
    for text in (
        "1. Hermann von Wissmann - North Shore, patrol, run if met",
        "Hermann von Wissmann will move to North Shore and patrol. If met, run.",
        "*Wissmann*: North Shore,\n\npatrol\n\nif met, run\n\nThen we shall see.",
    ):
        assert outcome(game, text) == clean


def test_a_reply_for_an_old_turn_is_refused_and_one_that_names_none_is_for_this_turn(cli, game):
    old = dispatch(cli)
    turns.end_turn(game)
    for text in (old, f"Jaguar: hold\n\n{quoted(old)}", "Orders for turn 1\nJaguar: hold"):
        assert "for turn 1, and the game is at turn 2" in refusal(game, text, player="north")
    stale = quoted(old.replace("Schwalbe: no orders", "Schwalbe: patrol"))
    for text in ("Jaguar: hold", f"Turn 2\nJaguar: hold\n{stale}"):
        world = outcome(game, text, player="north")
        assert [fleet(world, ship).order.task for ship in ("jaguar", "schwalbe")] == ["hold", "none"]


def test_whose_reply_it_is(cli, game):
    assert "from North (Germany), and not from East" in refusal(game, dispatch(cli), player="east")
    assert "does not say whose" in refusal(game, "Jaguar: hold\nHabicht: hold")
    assert "no fleet of that name" in refusal(game, "Jaguar: hold\nHabicht: hold", player="north")
    assert "senior commander" in refusal(game, "Buy: an agent at Westwatch", player="east")
    send(game, "Jaguar: hold\nHabicht: hold", side="germany")
    assert [player.name for player in post.awaited(game.world)] == ["West", "South"]
    solo = new_save("raider-short", "solo", play="Union")
    assert "played by the computer" in refusal(solo, "Alabama: hold", side="confederacy")
    assert "on a chart" in cli.refused("orders", new_save(name="duel").path, "d.txt")


def test_fleets_are_split_and_joined_before_their_orders_are_read(cli, game):
    form = (
        dispatch(cli)
        .replace("Join: ", "Join: Schwalbe to Bussard")
        .replace("Split: ", "Split: Hansa Packet as “Convoy”")
    )
    send(game, f"Convoy: Ostkap\nBussard: North Shore, patrol\n\n{quoted(form)}")
    world = game.world
    assert (fleet(world, "hansa-packet").name, fleet(world, "hansa-packet").order.harbour) == ("Convoy", "ostkap")
    assert (fleet(world, "schwalbe").name, fleet(world, "schwalbe").order.task) == ("Bussard", "patrol")


def test_purchases_missions_repairs_and_letters_are_done_once_however_often_they_are_sent(cli, game):
    with game.act("set up") as draft:
        draft.enter(Entry("jaguar", draft.world.state.date, "funnel", -1, "test", kind="wound"))
        draft.put(replace(draft.world.side_states["germany"], funds=10))
    offer = game.world.side_states["germany"].mission_book.offer
    first = (
        "Buy: false report of Jaguar at Ostkap; agent at Westwatch\nMission: take 2\nRepairs, Jaguar: mend funnel\n"
        f"Letter to East: Meet me\noff the cape.\nJaguar: hold\n\n{quoted(dispatch(cli))}"
    )
    send(game, first)
    state, once = game.world.side_states["germany"], without_answers(game.world)
    assert (state.funds, state.holdings.agents, state.missions) == (10 - 2 - 4, ("westwatch",), (offer[1],))
    assert game.world.ships["jaguar"].remedies == {"funnel": "mend"}
    assert [one.event.text for one in game.world.turn_state.post if one.event and one.event.kind == "letter"] == [
        "Meet me off the cape."
    ]
    assert outcome(game, first) == once
    # The form that he quotes again still says that Jaguar has no orders.
    assert outcome(game, first.replace("Jaguar: hold\n", "")) == once


def test_words_for_the_umpire_under_a_form_that_has_lost_its_end_are_sent_to_nobody(cli, game):
    understood = send(game, dispatch(cli).replace("== End of form ==", "PS: I mean to betray him"))
    assert not [one for one in game.world.turn_state.post if one.event and one.event.kind == "letter"]
    assert understood.unread[-1].endswith("PS: I mean to betray him")


def test_a_contact_is_answered_by_post_and_the_turn_goes_on(cli, game):
    with game.act("set up") as draft:
        for ship in ("jaguar", "gannet"):
            draft.put(replace(fleet(draft.world, ship), area="lower-goldbach", harbour=None, order=Order("hold")))
    orders_form = dispatch(cli)
    turns.end_turn(game)
    assert [player.name for player in post.awaited(game.world)] == ["South", "North"]
    assert "no reply is needed" in dispatch(cli, "west")
    text = dispatch(cli)
    assert "Turn: 1, contact\nContact, Lower Goldbach: " in text
    assert "You run — clear" in text
    assert "the game is at turn 1, contact" in refusal(game, orders_form)
    send(game, "Contact: run away", player="south")
    assert send(game, "Contact: fight", player="south").orders == ["Contact: settled by the earlier reply"]
    send(game, f"Jaguar: run\n{quoted(text)}")
    assert (game.world.turn, game.world.engagements) == (2, {})


def test_if_met_saves_the_round_of_letters(game):
    with game.act("set up") as draft:
        for ship in ("jaguar", "gannet"):
            draft.put(replace(fleet(draft.world, ship), area="lower-goldbach", harbour=None))
    send(game, "Jaguar: hold; if met, fight")
    send(game, "Gannet: if met, fight")
    turns.end_turn(game)
    (battle,) = game.world.engagements.values()
    assert {ship.id for ship in battle.setup.ships} == {"jaguar", "gannet"}


def test_a_prize_a_trait_and_a_policy_for_prizes_go_by_post(cli):
    game = new_save("raider-short")
    with game.act("set up") as draft:
        held = HeldPrize(Prize("Ocmulgee", "oil", 50_000, 0), "alabama", fleet(draft.world, "alabama").area)
        change_holdings(draft, "confederacy", prizes=(held,))
        semmes = draft.world.captain_of("alabama")
        draft.put(replace(semmes, offer={"bold": {"initiative": 1}, "driver": {"chase": 1}}))
    assert "\nPrize, Ocmulgee: burn\n" in dispatch(cli, "confederacy")
    send(game, f"Prize: bond\nTrait, {semmes.name}: bold\nAlabama: strip prizes")
    alabama = game.world.ships["alabama"]
    assert (game.world.side_states["confederacy"].holdings.prizes, alabama.prisoners) == ((), 0)
    assert (alabama.policy, "bold" in game.world.captain_of("alabama").traits) == ("strip", True)


AWKWARD_NAMES = ["Buy", "[/]", "> x", "a: b", "Turn 3", "<script>alert(1)</script>", "From", "Jaguar!"]


def test_a_fleet_of_any_name_has_a_line_that_can_be_filled_in(game):
    for name in AWKWARD_NAMES:
        fleet_orders.rename(game, fleet(game.world, "bussard").id, name)
        form = "\n".join(Form(game.view("north")).lines()).replace(": no orders", ": patrol", 1)
        assert fleet(outcome(game, form), "bussard").order == Order("patrol"), name


def test_a_name_that_a_player_gives_stays_text_in_his_dispatch(cli, game):
    send(game, "Split: Hansa Packet as <script>alert(1)</script>", player="north")
    for page in (dispatch(cli, to="d.html"), dispatch(cli, to="d.md").partition("```")[0]):
        assert ("<script" in page, "&lt;script&gt;alert(1)" in page) == (False, True)


def test_a_reply_that_is_too_large_or_is_not_text_is_refused_unread(cli, game):
    Path("big.eml").write_bytes(b"Jaguar: hold\n" * 100_000)
    assert "1 MB at most" in cli.refused("orders", "game", "big.eml")
    assert "5,000 lines at most" in refusal(game, "Jaguar: hold" + "\n" * 5001)
    assert "200 orders at most" in refusal(game, "Jaguar: hold\n" * 201, player="north")
    assert "too long a heading" in refusal(game, f"Content-Type: text/plain{';a' * 20_000}\n\nJaguar: hold")
    assert "not plain text" in refusal(game, b"PK\3\4 a Word file")
    assert "holds no orders" in refusal(game, "Thanks!", player="north")
    assert "Cannot read" in cli.refused("orders", "game", "missing.txt")
    assert send(game, "No change.", player="north").orders[0] == "Bussard: no orders (as before)"
