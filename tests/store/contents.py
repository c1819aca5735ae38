"""What a save holds and what shape it has, as plain data that owes nothing to the names of our classes."""

import dataclasses
import gzip
import json
import types
import typing
from collections.abc import Mapping, Sequence
from datetime import date

from campaign import open_save
from campaign.rules.card_schema import Card
from campaign.rules.registry import RULE_SETS
from campaign.rules.ruleset import has_battles
from campaign.rules.setup import Setup
from campaign.service.session import Session
from campaign.store.tables import TABLES
from campaign.theatre.model.holdings import Holdings
from campaign.theatre.model.records import CampaignDefinition
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.turn.order_kinds.registry import ORDER_KINDS


def _defaults(kind):
    """Each field of a dataclass or a named tuple, in order, with its default."""
    if not dataclasses.is_dataclass(kind):
        return {name: kind._field_defaults.get(name, dataclasses.MISSING) for name in kind._fields}
    return {
        field.name: field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        for field in dataclasses.fields(kind)
    }


def _is_record(kind):
    return dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")


def plain(value):
    """Every field goes by its name, so that two which have changed places are noticed."""
    if _is_record(type(value)):
        return {name: plain(getattr(value, name)) for name in _defaults(type(value))}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(plain, value))
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value


def _decoded(session):
    archive = session.archive
    names = session.world.naming(archive.former_name)
    battles = [*archive.finished(), *session.world.engagements.values()]
    return {
        "action": session.head.label,
        "world": session.world,
        "ledgers": archive.ledgers(),
        "finished": archive.finished(),
        "steps": [archive.steps(battle.id) for battle in battles],
        # As it was written, without the corrections that a reader has laid over it.
        "news": [item.worded(names) for item in archive.news(None)],
        "tracks": archive.tracks(),
        "retractions": archive.retractions(),
    }


def contents_of(path):
    """All that it decodes to, and what a script is told of it. It redoes whatever waits for that, so give it a copy."""
    session, whole = Session(path), open_save(path, umpire=True)
    found = {
        "decoded": _decoded(session),
        "player's roster": open_save(path).roster(),
        "roster": whole.roster(),
        "histories": [whole.history(f"#{ship['id']}") for ship in whole.roster()],
        "after each redo": [],
    }
    while session.save.neighbour(session.head, later=True):
        session.redo()
        found["after each redo"].append(_decoded(session))
    return plain(found)


RENAMED_SINCE_FORMAT_1 = {
    "charter": "definition",
    "terms": "chart_rules",
    "clock": "state",
    "affairs": "turn_state",
    "staffs": "side_states",
}


ADDED_SINCE_FORMAT_1 = {
    # The keys that tell a kind of record, with - before one that it lacks, and what it has gained.
    ("retired",): {"captains": {}, "junior_states": {}},
    ("player",): {"at_peace_with": [], "allied_with": [], "senior": "", "juniors": []},
    ("came_from",): {"commander": ""},
    ("first_side", "coaled"): {"lost_to": []},
    ("if_none_left",): {"commander": "", "hidden": False},
    ("runner",): {"allies": {}, "leaders": {}},
    ("half_months",): {"contact": None, "captains": None},
    ("captain", "role", "-id"): {"trait": "", "invented": False},
    ("prize_names",): {"funds": None, "neutrals": None, "prizes": None},
    ("coal_drawn",): {"losses_heard_of": {}, "funds": 0, "goodwill": {}, "holdings": plain(Holdings())},
    ("dock_rate", "seat"): {"template": None},
    ("first_side", "prize_crew"): {"marks": None},
    ("prize_crew",): {"policy": "burn", "prisoners": 0, "stripping": 0, "refits": [], "known_as": {}},
    ("cargoes", "rains"): {"variety": None, "ending": None, "three_admirals": False},
    ("missions_dealt",): {"aim": "", "conceded": False},
    ("stances",): {"left_by": ""},
    ("seen", "fate"): {"captain": None, "scars": [], "inspected": None},
    ("corrects",): {"spot": None, "refit": None},
    ("points", "battery", "text"): {"spot": None},
    ("mend_first",): {"scars": [], "mending": "ask", "remedies": {}, "in_hand": "", "turns_spent": 0},
    ("rains",): {"deck": None},
    ("alarms",): {"hand": {"waiting": [], "played": [], "last_dealt": 0, "points": 0}},
    ("port_turns",): {"detained": 0, "if_met": None},
    ("route", "steam"): {"turns": 0, "then": None},
    ("post", "stations"): {"answers": [], "fleet_numbers": {}, "passages": []},
    ("arrived", "post"): {"promised": [], "ambushes": []},
    ("hull_max",): {"wounds": []},
    ("first_initiative",): {"aims_high": False},
    ("errand",): {"modifiers": [], "sails": False, "scars": []},
    ("visibility",): {"shore": None, "nightfall": None, "air": None, "sea": None},
    ("division", "at"): {"flag": ""},
    ("long_moves",): {"weather": None, "wounds": []},
    ("factors", "reach"): {"barrels": 0, "inches": 0},
    ("shoals",): {"nightfall": 20},
    ("harbours", "land"): {"scenery": []},
    ("power", "dock"): {"at": None},
    ("until",): {"first_hand": False},
    ("arrivals",): {"offers": None, "layouts": None, "land_war": None, "interests": {}, "convoys": None},
    ("deadline",): {"text": "", "cast": [], "offered": "again", "push": 0, "front": None},
    ("missions", "ready"): {"mission_book": {"offer": [], "offered_in": 0, "closed": [], "visits": {}}},
    ("arrived", "stations"): {"front": 0, "gun_lead": 0},
    ("victor",): {"mission": None},
    ("breaks_off_when_critical",): {"stranded": False},
    ("shoals", "mines"): {"light": "day"},
    ("days_a_turn", "seat"): {"notes": 0, "additions": {"areas": [], "harbours": [], "scores": {}}},
    ("bout",): {"mission": None, "overruled": []},
    ("corrects", "cause"): {"note_number": 0},
    ("due", "report"): {"truth": "true"},
    ("rammed_with",): {"first_volley": 0, "wounds": [], "steady": False},
}


def _since_format_1(record):
    """Each change that the migration makes on purpose, written out again. The kept files themselves never change."""
    record = {RENAMED_SINCE_FORMAT_1.get(name, name): value for name, value in record.items()}
    for keys, added in ADDED_SINCE_FORMAT_1.items():
        if all((key.lstrip("-") in record) != key.startswith("-") for key in keys):
            record |= added
    if "corrects" in record:
        kind = record["part"] if record["part"] in ("fate", "flag", "crew") else "part"
        record |= {"kind": kind, "part": record["part"] if kind == "part" else ""}
    if "histories" in record:
        for line in (line for history in record["histories"] for line in history):
            line["kind"] = line["part"] if line["part"] in ("fate", "flag", "crew") else "part"
    if "player's roster" in record:
        ships = record["decoded"]["world"]["ships"]
        for row in (*record["player's roster"], *record["roster"]):
            # An enemy is listed with no fleet.
            row["captain"] = (row["fleet"] and ships[row["id"]]["captain"]) or None
    if "side_states" in record:
        enemy_of = dict(zip(record["sides"], reversed(record["sides"]), strict=True))
        for side, state in record["side_states"].items():
            points = state.pop("enemy_points")
            state["points_heard_of"] = {enemy_of[side]: points} if points else {}
        for dispatch in record["state"]["turn_state"]["post"]:
            dispatch |= {"event": {"text": dispatch.pop("text"), "kind": "prose"}, "about": enemy_of[dispatch["side"]]}
    return record


def recorded(path):
    """What a kept file decoded to when it was made, in today's terms."""
    upgrade = {"format-1": _since_format_1}.get(path.parent.name)
    return json.loads(gzip.decompress(path.read_bytes()), object_hook=upgrade)


def _shape(kind, variables, depth):
    if isinstance(kind, typing.TypeVar):
        return _shape(variables[kind], {}, depth)
    origin, arguments = typing.get_origin(kind) or kind, typing.get_args(kind)
    if origin is typing.Literal:
        return " | ".join(sorted(map(repr, arguments)))
    if origin is typing.Annotated:
        return _shape(arguments[0], variables, depth)
    if _is_record(origin):
        given = [variables.get(argument, argument) for argument in arguments]
        own = dict(zip(getattr(origin, "__parameters__", ()), given, strict=False))
        hints, indent = typing.get_type_hints(origin), "\n" + "  " * (depth + 1)
        lines = ["object" if dataclasses.is_dataclass(origin) else "array"]
        for name, default in _defaults(origin).items():
            usual = "" if default is dataclasses.MISSING else f" = {json.dumps(plain(default))}"
            is_nested = hints[name] == origin | None
            lines.append(f"{name}{usual}: {'None | another' if is_nested else _shape(hints[name], own, depth + 1)}")
        return indent.join(lines)
    inner = [_shape(argument, variables, depth) for argument in arguments if argument is not ...]
    if origin in (typing.Union, types.UnionType):
        return " | ".join(sorted(inner, key=lambda shape: shape != "None"))
    if origin in (Mapping, dict):
        return f"map of {inner[0]} to {inner[1]}"
    if origin in (Sequence, list) or ... in arguments:
        return f"list of {inner[0]}"
    if origin is tuple:
        return f"({', '.join(inner)})"
    return "None" if kind in (None, types.NoneType) else "by rule set" if kind in (typing.Any, Card) else kind.__name__


def stored_shapes():
    """The names, order, types and defaults of everything that a save holds."""
    roots = {"charter": CampaignDefinition, **{table.name: kind for kind, table in TABLES.items()}}
    for name, rules in RULE_SETS.items():
        if has_battles(rules):
            roots[f"{name} setup"] = Setup[rules.card_type, rules.start_type, rules.ground_type]
            roots[f"{name} position"] = rules.position_type
        else:
            roots[f"{name} card"] = rules.card_type
    shapes = {name: _shape(kind, {}, 0) for name, kind in roots.items()}
    shapes |= {"kinds of order": sorted(ORDER_KINDS), "kinds of mission": sorted(MISSION_KINDS)}
    return "".join(f"{name}: {shape}\n" for name, shape in shapes.items())
