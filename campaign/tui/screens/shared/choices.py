"""Fields and options that several forms share."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from campaign.ai.battle_players import DEFAULT_LEVEL, LEVELS
from campaign.ai.skill import ADMIRALS
from campaign.core.ledger import HULL, Damage
from campaign.rules.card_schema import CardSchema
from campaign.rules.registry import rule_set
from campaign.rules.ruleset import Rules
from campaign.rules.setup import CardT
from campaign.theatre.model.records import PERSON, CampaignDefinition
from campaign.tui.toolkit.dialogs.fields import Choice, Several
from campaign.tui.toolkit.dialogs.picker import Option

if TYPE_CHECKING:
    from campaign.content.ships import Design


def seat(sides: Sequence[str], nobody: str, *others: Option[str | None]) -> Choice[str | None]:
    options: list[Option[str | None]] = [Option(side, side, "The computer plays the other side.") for side in sides]
    return Choice("You play", [*options, Option(None, nobody), *others], next(iter(sides), None))


def level(chosen: str = DEFAULT_LEVEL, admirals: bool = False) -> Choice[str]:
    levels = LEVELS | ADMIRALS if admirals else LEVELS
    return Choice("Computer", [Option(name, name, about) for name, about in levels.items()], chosen)


def players(admirals: bool = False) -> list[Option[str]]:
    levels = LEVELS | ADMIRALS if admirals else LEVELS
    return [Option(PERSON, "a person"), *(Option(name, f"computer, {name}", about) for name, about in levels.items())]


def player(label: str, now: str) -> Choice[str]:
    return Choice(label, players(), now)


def start() -> Choice[bool]:
    """Whether it is the historical one."""
    varied = Option(False, "varied", "Starts, trade, arrivals and secret aims differ from game to game.")
    return Choice("Start", [varied, Option(True, "historical", "The same start, and the same aims, every time.")])


def dice(own: bool = False) -> Choice[bool]:
    options = [Option(False, "rolled for you"), Option(True, "your own", "Roll real dice, and type them in.")]
    return Choice("Dice", options, own)


def card_in_brief(rules: CardSchema[CardT], card: CardT, damage: Damage) -> str:
    guns = rules.batteries(card, damage) or ["no guns"]
    return " · ".join(
        [f"{rules.parts(card)[0].label or HULL} {rules.hull(card, damage)}", *rules.particulars(card, damage), *guns]
    )


def guns_in_brief(rules: CardSchema[CardT], card: CardT, damage: Damage) -> str:
    return ", ".join(rules.batteries(card, damage)).replace("starboard", "stbd") or "no guns"


def designs(catalogue: Sequence["Design"]) -> list[Option["Design"]]:
    return [Option(design, design.name, card_in_brief(rule_set(design.rules), design.card, {})) for design in catalogue]


def edition(rules: Rules, chosen: str) -> Choice[str]:
    return Choice("Edition", [Option(key, key, about) for key, about in rules.editions.items()], chosen)


def rules(rule_sets: Iterable[Rules]) -> Choice[Rules]:
    return Choice("Rules", [Option(each, f"{each.name}: {each.title}", f"Rules {each.credit}.") for each in rule_sets])


def further_options(rules: Choice[tuple[Rules, str]]) -> Several[str]:
    """Those of the chosen rules that an open campaign does not have anyway."""
    about = {
        key: words
        for each, _ in (option.value for option in rules.options)
        for key, words in each.options.items()
        if key not in (*each.open_options, *each.campaign_options)
    }
    options = [Option(key, key, words) for key, words in about.items()]
    return Several("Options", options, applies=lambda key: key in rules.value[0].options)


def rules_and_edition(rule_sets: Iterable[Rules], definition: CampaignDefinition) -> Choice[tuple[Rules, str]]:
    """Each rule set as it is usually played, and then any other editions."""
    options = [
        Option((each, edition), f"{each.title}, {edition}", about)
        if len(each.editions) > 1
        else Option((each, edition), each.title, f"Rules {each.credit}.")
        for each in rule_sets
        for edition, about in each.editions.items()
    ]
    options.sort(key=lambda option: option.value[1] != next(iter(option.value[0].editions)))
    return Choice("Rules", options, (rule_set(definition.rules), definition.edition))
