"""Bringing a file of an earlier format version up to the present one, while it is still plain JSON.

Whatever does not have the expected form is left alone, so that the reader can name the damage.
"""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def upgrade(file: Json) -> None:
    if file["version"] == 1:
        _upgrade_moves(file.get("about"))
    for step in _STEPS[file["version"] - 1 :]:
        for experiment in _experiments(file):
            step(experiment)
        file["version"] += 1


def upgrade_table(table: Any) -> None:
    """From version 1, which had one decimal mark for a whole table, and read ($3) and $-3 as gaps."""
    match table:
        case {"columns": list(columns), "decimal_comma": comma}:
            del table["decimal_comma"]
            for column in columns:
                if isinstance(column, dict):
                    column["format"] = {"decimal_comma": comma, "accounting": False, "confirmed": True}


def _upgrade_moves(part: Any) -> None:
    """A guide of version 1 wrote a phase as Python prints it, such as Phase.FORWARD."""
    match part:
        case {"control": "phases", "value": str(phase)}:
            part["value"] = phase.removeprefix("Phase.").lower()
        case {"guide": inner} | {"actions": inner}:
            _upgrade_moves(inner)
        case list():
            for each in part:
                _upgrade_moves(each)


def _experiments(part: Any) -> Iterator[Any]:
    """The document's own, and the scenes of its guide."""
    match part:
        case dict():
            yield from (part[key] for key in ("experiment", "scene") if key in part)
            for key in ("about", "guide", "actions"):
                yield from _experiments(part.get(key))
        case list():
            for each in part:
                yield from _experiments(each)


def _from_version_1(experiment: Any) -> None:
    """A network's fields had other names, and an imported table had at most one target."""
    match experiment:
        case {"kind": "network"}:
            _rename_fields(
                experiment, {"beat": "substep", "turn": "batch_index", "memory": "optimizer_state"}
            )
    match experiment:
        case {"dataset": {"preparation": dict(preparation)} as dataset}:
            target = {
                key: preparation.pop(key) for key in ("classes", "centre", "scale") if key in preparation
            }
            name = preparation.pop("target", "")
            preparation["targets"] = [{"name": name, **target}] if name else []
            dataset["answers"] = [dataset["answers"]] if dataset.get("answers") else []
            upgrade_table(dataset.get("table"))
            upgrade_table(dataset.get("second"))
    _gather_run(experiment)


def _gather_run(experiment: Any) -> None:
    """Each kind had its own fields for the present state and for the curves."""

    def gather(into: str, **old_names: str) -> None:
        experiment[into] = {new: experiment.pop(old) for new, old in old_names.items() if old in experiment}

    match experiment:
        case {"kind": "network"}:
            gather("curves", error="curve", test_error="test_curve")
        case {"kind": "memory" | "words"}:
            gather("curves", energy="curve")
        case {"kind": "pairs"}:
            gather("current", position="position", values="values", was="was")
        case {"kind": "tour"}:
            gather("current", position="position", cells="cells", before="before")


def _rename_fields(run: Any, names: dict[str, str]) -> None:
    """In a run, and in each of its states."""
    if isinstance(run, list):
        for each in run:
            _rename_fields(each, names)
    elif isinstance(run, dict):
        run.update({new: run.pop(old) for old, new in names.items() if old in run})
        for key in ("log", "progress", "checkpoints", "current"):
            _rename_fields(run.get(key), names)


_STEPS = [_from_version_1]
VERSION = len(_STEPS) + 1
