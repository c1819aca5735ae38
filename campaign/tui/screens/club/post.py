"""The umpire's post: who has answered, writing the dispatches, and reading the replies."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from campaign.core.errors import Malformed
from campaign.core.names import counted, listed, without_controls
from campaign.service import folders
from campaign.service.club import dispatches, post, replies
from campaign.service.club.replies import Delivery, Reading, Reply
from campaign.theatre.model.records import PERSON, UMPIRE, Player
from campaign.tui.screens.chart.panel import ChartPanel
from campaign.tui.screens.chart.stakes import stakes
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.dialogs.dialog import Dialog
from campaign.tui.toolkit.dialogs.editor import Editor
from campaign.tui.toolkit.dialogs.fields import Choice, Field, Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.scrolling import Scroll
from campaign.tui.toolkit.styled_text import Line, columns, cut, styled, wrap


def _short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def write_dispatches(game: Game) -> None:
    def written(folder: Path) -> None:
        dispatches.note_as_sent(game.session)
        count = sum(player.played_by == PERSON for player in game.view.players.values())
        game.say(f"Wrote {counted(count, 'dispatch', 'dispatches')}, each as a page and as text, in {_short(folder)}")

    game.shell.work("Writing the dispatches", partial(dispatches.post_all, game.session), written)


def ask_for_replies(game: Game) -> None:
    """The folder that was made for them is offered, so that Enter reads them all."""
    session, pasted = game.session, dict[str, str]()
    usual = post.folder_for(session) / post.REPLIES

    def keep(text: str) -> str:
        if len(lines := text.strip().splitlines()) < 2:
            return text
        pasted[mark := f"({len(lines)} lines pasted)"] = text
        return mark

    source = Text("Read", hint="Paste a reply, or give a file or a folder. Blank for the folder below.", pasted=keep)
    people = [Option(f"#{p.id}", p.title) for p in game.view.players.values() if p.played_by == PERSON]
    sender = Choice("From", [Option("", "whoever it says"), *people])

    def chosen() -> list[Reply]:
        typed = source.value.strip()
        path = folders.typed_path(typed) if typed else usual
        if marks := [mark for mark in pasted if mark in typed]:
            return [Reply(pasted[mark].encode(errors="replace")) for mark in marks]
        if folders.is_file(path):
            return [Reply.at(path)]
        if folders.is_folder(path) or not typed:
            return replies.replies_in(session, path)
        if ": " in typed:
            return [Reply(typed.encode(errors="replace"))]
        raise Malformed(f"There is nothing at {path}.", "Check the path.")

    def preview(width: int) -> list[Line]:
        return [] if source.value.strip() else wrap((f"Reads {_short(usual)}", "good"), width)

    def submit() -> Delivery:
        return replies.read(session, chosen(), sender.value or None)

    fields: list[Field] = [source, sender]
    game.open(
        Form("Replies", fields, "read", submit, preview=preview),
        lambda delivery: _show(game, delivery, sender.value or None),
    )


def _read_again(game: Game, delivery: Delivery, old: Reading, new: Reply, player: str | None) -> Delivery:
    return replies.read(game.session, [new if one is old else one.reply for one in delivery.readings], player)


def _edit(game: Game, delivery: Delivery, player: str | None) -> None:
    def edit(reading: Reading) -> None:
        def submit(text: str) -> Delivery:
            return _read_again(game, delivery, reading, reading.reply.reworded(text), player)

        text = "\n".join(without_controls(line.expandtabs()) for line in reading.reply.text.splitlines())
        intro = "Change it as you wish. The file is not changed."
        editor = Editor(reading.sender or reading.reply.name or "The reply", intro, text, "read again", submit)
        game.open(editor, lambda edited: _show(game, edited, player))

    options = [Option(one, one.sender or one.reply.name, one.reply.name) for one in delivery.readings if one.is_text]
    if len(options) == 1:
        edit(options[0].value)
    else:
        game.open(Picker("Edit the reply of", options), edit)


def _correct(game: Game, delivery: Delivery, player: str | None) -> None:
    """A slip of the thumb need not cost a round of letters."""
    faulty = next(reading for reading in delivery.readings if reading.faults)
    fields = [
        Text(f"Line {fault.numbers[0]}", fault.text, str(fault.problem), to_be_edited=True) for fault in faulty.faults
    ]

    def submit() -> Delivery:
        reply = faulty.reply
        for fault, field in zip(faulty.faults, fields, strict=True):
            reply = reply.corrected(fault, field.value)
        return _read_again(game, delivery, faulty, reply, player)

    intro = "Put each line right, or clear it to leave it out. The file is not changed."
    form = Form(f"The reply of {faulty.sender}", fields, "read again", submit, intro=intro)
    game.open(form, lambda corrected: _show(game, corrected, player))


def _show(game: Game, delivery: Delivery, player: str | None) -> None:
    def save() -> None:
        if game.view.phase == "contact":
            game.move_on(partial(replies.plan_delivery, game.session, delivery))
            return
        game.session.commit(replies.plan_delivery(game.session, delivery))
        if game.view.viewer == UMPIRE:
            awaited = [player.name for player in post.not_yet_heard_from(game.session)]
            game.say(f"Saved. Still to answer: {listed(awaited)}." if awaited else "Saved. Everyone has answered.")

    deeds: dict[str, Callable[[], None]] = {
        "enter": save,
        "c": partial(_correct, game, delivery, player),
        "e": partial(_edit, game, delivery, player),
    }
    game.open(Preview(delivery.readings), lambda key: deeds[key]())


class Preview(Dialog[str]):
    """What was understood of each reply, with the refused and the doubtful first. It answers with the key pressed."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self._good = sum(reading.refusal is None for reading in readings)
        counts = {"understood": self._good, "refused": len(readings) - self._good}
        told = [f"{counted(n, 'reply', 'replies')} {word}" for word, n in counts.items() if n]
        doubts = sum(len(one.understood.doubts) for one in readings if one.understood)
        super().__init__(", ".join([*told, *([f"{counted(doubts, 'thing')} to CHECK"] if doubts else ())]))
        self._readings = sorted(readings, key=lambda one: 1 + (not one.understood.doubts) if one.understood else 0)
        self._scroll = Scroll(self._lines)

    def body(self) -> Iterable[Widget]:
        yield self._scroll

    def _lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for reply, sender, understood, refusal in self._readings:
            name = (
                (sender or reply.name or "The reply", "bold"),
                (f"  {reply.name}" if sender and reply.name else "", "muted"),
            )
            lines += wrap(styled(*name, ("  refused: nothing of it is saved" if refusal else "", "bad bold")), width)
            told = [(text, "bad") for text in str(refusal).splitlines()] if refusal else []
            if understood:
                told += [(f"CHECK {text}", "warn bold") for text in understood.doubts]
                told += [(text, "muted" if text.endswith("(as before)") else "") for text in understood.orders]
                told += [(f"! {text}", "warn") for text in understood.warnings]
                told += [(text, "muted") for text in understood.remarks()]
            lines += [*(styled("  ", line) for text in told for line in wrap(text, width - 2, 2)), []]
        return lines[:-1]

    def buttons(self) -> dict[str, str]:
        verb = "save" if self._good == len(self._readings) else "save the rest"
        labels = {"enter": verb} if self._good else {}
        labels |= {"c": "correct it"} if any(reading.faults for reading in self._readings) else {}
        labels |= {"e": "edit"} if any(reading.is_text for reading in self._readings) else {}
        return labels | {"escape": "cancel" if self._good else "close"}

    def keys(self) -> list[Key]:
        labels = self.buttons()
        answers = [
            Key(key, labels[key], partial(self.answer, key), repeats=False)
            for key in ("enter", "c", "e")
            if key in labels
        ]
        return [*answers, Key(f"{BACK} enter", labels["escape"], self.close), *self._scroll.keys("scroll")]


class PostPage(Page):
    def __init__(self, game: Game, end_turn: Callable[[], None]) -> None:
        super().__init__(game)
        self._end_turn = end_turn
        self._players: Rows[Player] = Rows(self._row, self._heading, "The computer plays everyone.", id="post")
        self._orders = Panel(self._draw_orders, id="post-form", classes="box padded")
        self._chart = ChartPanel()
        self.panels, self.selectable = (self._players, self._orders, self._chart), (self._players,)

    def compose(self) -> ComposeResult:
        yield self._players
        yield Horizontal(self._orders, self._chart)

    def load(self) -> bool:
        view = self.game.view
        if view.viewer != UMPIRE or view.phase == "over":
            return False
        people = [player for player in view.players.values() if player.played_by == PERSON]
        self._awaited = post.not_yet_heard_from(self.game.session)
        self._view_of = cache(lambda player: self.game.session.view(f"#{player}"))
        self._players.show(people)
        return True

    def before_painting(self) -> None:
        view, folder = self.game.view, post.folder_for(self.game.session)
        stage = "" if view.phase == "orders" else f", {view.phase}"
        where = (
            f"Dispatches are in {_short(folder)}"
            if post.is_sent(self.game.session)
            else "D writes this round's dispatches"
        )
        self._players.entitle(f"The post: turn {view.turn}{stage}", where)
        if player := self._players.current:
            self._orders.entitle("His form, as it stands")
            self._chart.entitle(f"What {player.name} knows")
            self._chart.show(view.chart, stakes(self._view_of(player.id)))

    @staticmethod
    def _widths(width: int) -> list[int]:
        return [28, 16, width - 46]

    def _heading(self, width: int) -> Line:
        return columns(["Player", "Reply", "Fleets"], self._widths(width))

    def _row(self, player: Player, width: int) -> Line:
        view = self.game.view
        fleets = [view.fleets[key].name for key in view.squadrons if view.commander_of(view.fleets[key]) == player.id]
        state = ("in", "good") if view.phase == "orders" and fleets else ("none awaited", "muted")
        state = ("awaited", "warn") if player in self._awaited else state
        cells = [(player.title, colour_of(view, player.side)), state, (", ".join(fleets), "muted")]
        return columns(cells, self._widths(width))

    def _draw_orders(self, width: int, height: int) -> list[Line]:
        if not (player := self._players.current):
            return []
        entries = replies.entries_of(self._view_of(player.id))
        lines = [line for head, text in entries for line in wrap(styled((f"{head}: ", "bold"), text), width, 2)]
        return cut(lines or [[("Nothing is asked of him.", "muted")]], height, width)

    def own_keys(self) -> list[Key]:
        game = self.game
        read = Key("O", "read replies", partial(ask_for_replies, game))
        ending = [Key("e", "end turn", self._end_turn, repeats=False)] if game.view.phase == "orders" else []
        first = read if self._awaited or not ending else ending[0]
        return [
            first._replace(keys=f"enter {first.keys}", repeats=False),
            Key("D", "write dispatches", partial(write_dispatches, game)),
            read,
            *ending,
            Key("p", "", game.back),
        ]

    def topic(self) -> str:
        return "By post"
