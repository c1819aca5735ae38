"""Asking for real dice."""

from campaign.core.dice import NeedDice, count_dice, read_dice
from campaign.core.errors import Malformed
from campaign.rules.narration.words import spelled_out
from campaign.rules.ruleset import AnySetup
from campaign.tui.toolkit.dialogs.fields import Text
from campaign.tui.toolkit.dialogs.form import Form
from campaign.tui.toolkit.styled_text import side_role, styled

SHOWN = 24


def ask_for_dice(setup: AnySetup, need: NeedDice, so_far: list[int]) -> Form[list[int]]:
    field = Text("They show", hint="Such as 5 5 4. Leave it blank to have these rolled for you.")

    def submit() -> list[int]:
        faces = read_dice(field.value) or need.spare
        if len(faces) != need.count:
            raise Malformed(f"That is {count_dice(len(faces))}.", f"Type exactly {need.count}.")
        return faces

    ship = next(ship for ship in setup.ships if ship.id == need.ship)
    who = (f"{ship.name} ({setup.sides[ship.side].name})", f"bold {side_role(ship.side)}")
    earlier = f"\nRolled before: {' '.join(map(str, so_far[-SHOWN:]))}" if so_far else ""
    intro = styled(
        who,
        f", {spelled_out(need.battery)}" if need.battery else "",
        f" {need.about}" if need.about else "",
        f": roll {count_dice(need.count)} {need.purpose}.",
        (earlier, "muted"),
    )
    return Form("Your dice", [field], "go on", submit, intro=intro)
