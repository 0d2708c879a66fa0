"""Free play: any rules, any opponents and any seat."""

from dataclasses import asdict
from typing import Any

from saves import FreeSave, NamedOrLoaded
from sitting import LEVELS, Sitting, is_slow

from polyblok import ArgumentError, bots, new_game, rules

OPPONENTS = {
    **{name: name.title() for name in bots.NAMES if name != "champion"},
    **{bot: f"Champion, level {level}" for bot, level in LEVELS.items()},
}
SLOW_OPPONENTS = list(filter(is_slow, OPPONENTS))


def describe_rules(given: NamedOrLoaded) -> dict[str, Any]:
    """Say what some rules are: a preset by its name, perhaps with changes, or the data of a rules file."""
    named = rules.from_data(given)
    if isinstance(given, str):
        preset, colon, changes = given.partition(":")
        preset = rules.get(preset).name
        name = preset + colon + changes
        title = preset.replace("_", " ").capitalize() + (f" with {changes}" if changes else "")
    else:
        name, title = given, named.name + ("" if rules.PRESETS.get(named.name, named) == named else " with changes")
    penalty = named.scoring.points(placed=0, left=2) - named.scoring.points(placed=0, left=1)
    return {
        "name": name,
        "title": title,
        "sentences": named.describe(),
        "summary": named.summary,
        "scoring": f"{penalty} per square in hand" if penalty else "",
        "seats": [list(map(str, colors)) for colors in named.seats],
        "passing": named.passing,
        "flips": named.flips,
        "sides": [list(map(str, colors)) for colors in named.sides],
    }


def sit(save: FreeSave | None) -> Sitting:
    if save is None:
        raise ArgumentError("no game is running: start one first")
    game = new_game(rules.from_data(save.rules), seed=save.seed)
    name, seats = str(game.rules), len(game.rules.seats)
    if not 0 <= save.seat < seats:
        raise ArgumentError(f"{name} has seats 0 to {seats - 1}, not {save.seat}")
    if len(save.opponents) != seats - 1:
        raise ArgumentError(f"{name} takes a bot for each other seat: {seats - 1}, not {len(save.opponents)}")
    for opponent in save.opponents:
        # A bot's other options could keep it thinking for hours.
        if opponent not in OPPONENTS:
            raise ArgumentError(f"{opponent!r} is not an opponent: choose from {', '.join(OPPONENTS)}")
    return Sitting(game, save.seat, save.opponents, save)


def describe(save: FreeSave, sitting: Sitting) -> dict[str, Any]:
    """Bring the save up to date, and return it with all that the page shows."""
    sitting.store(save)
    about = describe_rules(save.rules)
    game = {**sitting.view(), "rules": about["name"], "about": about}
    return {"save": asdict(save), "game": game, "hint": sitting.describe_hint()}
