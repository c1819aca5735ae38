"""The shot command, whose flags are whatever the rule set asks for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from campaign.cli.common import JsonFlag, bar, print_json, print_table
from campaign.core.dice import NeedDice, TypedDice, count_dice, read_dice
from campaign.core.errors import Malformed

if TYPE_CHECKING:
    from campaign.rules.ruleset import RuleSet, Shot

SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}


def shot(
    context: typer.Context,
    rules: Annotated[str, typer.Argument(metavar="RULES", help="A rule set, followed by its own flags.")],
    dice: Annotated[str | None, typer.Option(metavar="5,5,4", help="The dice, in the order rolled.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Give one attack's exact odds, or what your dice do.

    Name a rule set and nothing else to see its flags. Example: campaign shot ironclad --guns 3/3 --armour 0 --range 2
    """
    from campaign.rules.registry import rule_set
    from campaign.rules.ruleset import battle_rules
    from campaign.service.content import library

    chosen = battle_rules(rule_set(rules))
    table = library().table_for(chosen)
    attack = chosen.shot(_read_flags(chosen, context.args), table)
    if dice is not None:
        _print_result(attack, read_dice(dice), as_json)
    elif as_json:
        print_json({"odds": attack.odds()})
    else:
        _print_odds(attack)
    if table and attack.uses_the_table and not as_json:
        print(f"Table: {table.title}")


def _read_flags(rules: "RuleSet[Any, Any, Any]", words: Sequence[str]) -> dict[str, str]:
    import argparse

    parser = argparse.ArgumentParser(prog=f"campaign shot {rules.name}", add_help=False, allow_abbrev=False)
    for flag in rules.shot_flags:
        option, required = f"--{flag.name}", flag.default is None
        if flag.switch:
            parser.add_argument(option, dest=flag.name, action="store_const", const="yes", default="", help=flag.help)
        else:
            parser.add_argument(option, dest=flag.name, default=flag.default, required=required, help=flag.help)
    if not words:
        raise Malformed(parser.format_help().rstrip())
    return vars(parser.parse_args(words))


def _print_result(attack: "Shot", faces: list[int], as_json: bool) -> None:
    typed = TypedDice(faces)
    try:
        result, rolls = attack.roll(typed)
    except NeedDice as need:
        raise Malformed(f"Need {count_dice(need.count)} more, {need.purpose}.", "Add to the end of --dice.") from None
    if (used := len(faces) - len(typed.left)) < len(faces):
        raise Malformed(
            f"This shot uses {f'only the first {count_dice(used)}' if used else 'none'} of the {len(faces)} given.",
            "Give them in the order rolled, and no more.",
        )
    if as_json:
        print_json({"result": result})
        return
    print("; ".join(map(str, rolls)))
    print(f"Result: {result}{' damage' if isinstance(result, int) else ''}")


def _print_odds(attack: "Shot") -> None:
    odds = attack.odds()
    shown = [(outcome, f"{chance:6.1%}", bar(chance)) for outcome, chance in odds.items() if chance >= 0.0005]
    points = {outcome: chance for outcome, chance in odds.items() if isinstance(outcome, int)}
    print_table(("Damage" if points else "Result", "Chance", ""), shown)
    if points:
        print(f"Average: {sum(damage * chance for damage, chance in points.items()):.2f}")
