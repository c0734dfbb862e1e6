"""`nnsim train`: learn from a table as the window would, and report held-out figures."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nnsim.cli.parser import Parser
from nnsim.data.learning import export, proposal, report, studies
from nnsim.data.learning.scores import Score
from nnsim.data.tables import guessing
from nnsim.data.tables.cells import GAP, match_spellings
from nnsim.data.tables.layout import Layout
from nnsim.data.tables.reading import read
from nnsim.data.tables.remarks import listed, remarks_on
from nnsim.data.tables.source import Source
from nnsim.data.tables.table import Table
from nnsim.documents import files
from nnsim.documents.document import About, Document, Viewing
from nnsim.documents.writing import write_whole
from nnsim.engine.feedforward.experiment import NetworkExperiment
from nnsim.engine.feedforward.state import State
from nnsim.engine.work import T, Work, finish


def _parser() -> Parser:
    parser = Parser(prog="nnsim train", description=train.__doc__)
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help="CSV, TSV, aligned text, Excel or sequences")
    add("--target", metavar="NAME|NUMBER", help="the column to learn; columns count from 1")
    add("--unknown", metavar="LABEL", help="rows with this label are predicted, not learnt from")
    add("--hidden", metavar="10,5", help="the size of each hidden layer, or 0 for none")
    add("--folds", type=int, metavar="K", help="score by K-fold cross-validation")
    add("--seed", type=int, default=1, metavar="N")
    add("--predict", type=Path, metavar="OUT.csv", help="write predictions for the unlabelled rows")
    add("--save", type=Path, metavar="X.nnsim", help="save the data and the trained network")
    add("--json", action="store_true", help="print the figures as JSON")
    return parser


def train(arguments: Sequence[str]) -> int:
    """learn from a table, score the network and predict"""
    parser = _parser()
    options = parser.parse_args(arguments)
    paths = [path.resolve() for path in (options.table, options.predict, options.save) if path]
    if len(set(paths)) < len(paths):
        parser.error("TABLE, --predict and --save must be different files")
    hidden = None if options.hidden is None else _hidden(parser, options.hidden)
    reading = _run("Reading", read(Source.at(options.table), Layout()))
    table = _chosen(parser, reading.table, options.target, options.unknown)
    plan = proposal.propose_plan(table, seed=options.seed)
    if options.folds is not None:
        plan = replace(plan, folds=options.folds)
    experiment = NetworkExperiment(start := _run("Preparing", proposal.propose(table, plan, hidden)))
    if options.predict and table.labelled.all():
        parser.error("every row has a label, so there is nothing to predict; see --unknown")
    proposal.adopt(experiment, start)
    by_folds = options.folds is not None or not len(start.samples.testing)
    if options.save or not by_folds:
        _run("Training", studies.play(experiment))
    state, data = experiment.state, studies.data_of(start)
    if by_folds:
        score = _run("Cross-validating", studies.cross_validate(state))
    else:
        score = Score.of(state.network, data, data.testing)
    if options.predict:
        write_whole(options.predict, export.predictions_csv(_run("Predicting", studies.predict(state))))
    if options.save:
        viewing = Viewing(step_size="epoch", view="score")
        files.save(Document(experiment, About({"en": options.table.stem}), viewing), options.save)
    if options.json:
        remarks = [*reading.remarks, *remarks_on(table)]
        for remark in remarks:
            print("nnsim:", *str(remark.message).splitlines(), file=sys.stderr)
        print(json.dumps(_figures(state, score)))
    else:
        print(*report.report(state, [score], skipped=reading.remarks), sep="\n")
    return 0


def _hidden(parser: Parser, text: str) -> list[int]:
    sizes = [each.strip() for each in text.split(",")]
    if sizes == ["0"]:
        return []
    if not all(each.isdecimal() and len(each) < 10 and int(each) for each in sizes):
        parser.error(f"--hidden takes layer sizes such as 10,5, not {text!r}")
    return list(map(int, sizes))


def _chosen(parser: Parser, table: Table, target: str | None, unknown: str | None) -> Table:
    names = list(table.by_name)
    if target is not None:
        rank = int(match_spellings([target], names)[0])
        if rank == GAP and target.isdecimal() and len(target) < 10 and 1 <= int(target) <= len(names):
            rank = int(target) - 1
        if rank == GAP:
            parser.error(f"there is no column {target!r}; the {len(names)} columns are {listed(names, 12)}")
        table = guessing.with_target(table, rank)
    if unknown is not None and table.target:
        if unknown and match_spellings([unknown], table.target.cells.categories.names)[0] == GAP:
            if unknown not in table.target.cells.texts:
                parser.error(f"no row of “{table.target.name}” has the label {unknown!r}; see --target")
            return table
        table = replace(table, unknown=unknown)
    return table


def _figures(state: State, score: Score) -> dict[str, object]:
    data = studies.data_of(state)
    return {
        "rows": len(data),
        "unlabelled": len(data.table) - len(data),
        "inputs": [column.name for column in data.table.inputs],
        "kept": data.preparation.columns,
        "target": data.preparation.target,
        "task": data.preparation.task,
        "classes": score.classes,
        "accuracy" if score.classes else "r2": score.figure,
        "baseline": score.baseline,
        "folds": score.folds,
    }


def _run(stage: str, work: Work[T]) -> T:
    """Progress is shown on a terminal only."""
    if not sys.stderr.isatty():
        return finish(work)
    shown = ""

    def show(progress: float) -> None:
        nonlocal shown
        if (line := f"\r{stage} {progress:.0%}") != shown:
            print(shown := line, end="", file=sys.stderr, flush=True)

    try:
        return finish(work, show)
    finally:
        print("\r" + " " * len(shown), end="\r", file=sys.stderr)
