"""Replies as mail programs and phones leave them give the same orders as a clean one."""

import textwrap
from dataclasses import replace
from email.message import EmailMessage
from html import escape

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaign.exchange.documents.rendering import plain_text
from campaign.service.club.dispatches import dispatch_for
from tests.exchange.post.games import club_game, outcome
from tests.helpers import THOROUGHNESS

ORDERS = {
    "Bussard": "Reef Passage, patrol for 2 turns; then Hansahafen, put in; then North Shore, lie low; if met, run",
    "Jaguar": "hold",
    "Hermann von Wissmann": "steam to North Shore, lie low; if met, gun overboard",
    "Mission": "take 1",
    "Buy": "a collier at Woodcutters' Creek",
    "Letter to East": "2 of us will be off the cape by the 3rd, if the weather holds and the coal lasts: wait for us",
}
CLEAN = "\n".join(f"{head}: {text}" for head, text in ORDERS.items())
GREETINGS = ["", "Hi Sam,\n", "Dear umpire,\n\nSorry this is late. Here goes:\n\n", "Orders for turn 1:\n"]
SIGNATURES = [
    "",
    "\n\nCheers,\nNorth",
    "\nSent from my iPhone",
    "\n-- \nA. Player\nClub: Hansahafen\nContact: 0123 456\nMission: to win",
    "\n\nPS: see you on Tuesday\nGet Outlook for Android",
]
QUOTINGS = {
    "marks": lambda old: (
        "On Mon, 2 Jan, Sam <sam@example.org> wrote:\n" + "\n".join(f"> {line}" for line in old.splitlines())
    ),
    "tight": lambda old: "\n".join(f">{line}" for line in old.splitlines()),
    "outlook": lambda old: (
        f"{'_' * 32}\nFrom: Sam\nSent: Monday\nTo: North\nSubject: Four: dispatch for North\n\n{old}"
    ),
    "original": lambda old: f"-----Original Message-----\n{old}",
    "bare": lambda old: f"On Mon, 2 Jan, Sam wrote:\n\n{old}",
}


def wrapped(text, width, keeps_marks):
    lines = []
    for line in text.splitlines():
        marks = line[: len(line) - len(line.lstrip("> "))] if line.startswith(">") and keeps_marks else ""
        lines += textwrap.wrap(
            line, width, subsequent_indent=marks, break_long_words=False, break_on_hyphens=False
        ) or [line]
    return "\n".join(lines)


def as_a_mail(text, as_html, encoding):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "north@example.org", "Re: Four, turn 1"
    page = "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.splitlines())
    mail.set_content(page if as_html else text, subtype="html" if as_html else "plain", cte=encoding)
    mail.add_attachment(b"\x89PNG", maintype="image", subtype="png", filename="logo.png")
    return mail.as_bytes()


SAVINGS = [
    str.encode,
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: text.encode("cp1252", "replace"),
    lambda text: as_a_mail(text, False, "quoted-printable"),
    lambda text: as_a_mail(text, True, "base64"),
]
SLIPS = [
    str.upper,
    str.lower,
    str.title,
    lambda text: text.replace("'", "’"),
    lambda text: text.replace(" ", "\xa0"),
    lambda text: text.replace(": ", " : ").replace("; ", " ; "),
    lambda text: text.replace(", ", ",").replace(": ", ":"),
]


def without_the_letters_words(world):
    """A letter is kept as it was typed, so only its letters and figures are compared."""
    post = [
        replace(one, event=replace(one.event, text="".join(filter(str.isalnum, one.event.text.lower()))))
        if one.event and one.event.kind == "letter"
        else one
        for one in world.turn_state.post
    ]
    return replace(world, state=replace(world.state, turn_state=replace(world.turn_state, post=tuple(post))))


def test_a_mangled_reply_gives_the_same_orders_as_a_clean_one():
    game = club_game()
    with game.act("funds, and no card") as draft:
        state = draft.world.side_states["germany"]
        draft.put(replace(state, funds=9, hand=replace(state.hand, waiting=())))
    dispatch = plain_text(dispatch_for(game, game.view("north")))
    clean = without_the_letters_words(outcome(game, CLEAN, player="north"))
    assert clean.side_states["germany"].holdings.colliers

    @settings(max_examples=30 * THOROUGHNESS, phases=[Phase.generate])
    @given(
        style=st.sampled_from(["alone", "on top", "beneath", "in the form", "in the quoted form"]),
        quoting=st.sampled_from(list(QUOTINGS)),
        greeting=st.sampled_from(GREETINGS),
        signature=st.sampled_from(SIGNATURES),
        slips=st.lists(st.sampled_from(SLIPS), max_size=2),
        width=st.integers(36, 120),
        keeps_marks=st.booleans(),
        save=st.sampled_from(SAVINGS),
    )
    def check(style, quoting, greeting, signature, slips, width, keeps_marks, save):
        own = CLEAN
        for slip in slips:
            own = slip(own)
        typed = dict(zip(ORDERS, own.splitlines(), strict=True))
        filled = "\n".join(typed.get(line.partition(":")[0], line) for line in dispatch.splitlines())
        text = {
            "alone": f"{greeting}{own}{signature}",
            "on top": f"{greeting}{own}{signature}\n\n{QUOTINGS[quoting](dispatch)}",
            "beneath": f"{greeting}{QUOTINGS['marks'](dispatch)}\n\n{own}{signature}",
            "in the form": f"{greeting}{filled}{signature}",
            "in the quoted form": f"{greeting}{signature}\n\n{QUOTINGS[quoting](filled)}",
        }[style]
        assert (
            without_the_letters_words(outcome(game, save(wrapped(text, width, keeps_marks)), player="north")) == clean
        )

    check()


def test_flowed_text_and_a_quoted_page_are_read_as_they_were_typed():
    game = club_game()
    clean = outcome(game, "Jaguar: North Shore, patrol", player="north")
    flowed = b"Content-Type: text/plain; format=flowed; delsp=yes\r\n\r\nJaguar: North Sh \r\nore, patrol\r\n"
    page = (
        b"Content-Type: text/html; charset=iso-8859-1\n\n<style>p {}</style>"
        b"<p><b>Jaguar:</b>\xa0North\nShore, patrol</p>"
        b"<blockquote>Jaguar: hold</blockquote>"
    )
    assert [outcome(game, mail, player="north") for mail in (flowed, page)] == [clean, clean]
