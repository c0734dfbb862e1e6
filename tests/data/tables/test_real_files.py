"""Public files, unchanged. tests/benchmarks/test_data_quality.py measures them over ten seeds."""

import pytest

from nnsim.studies import proposal
from tests.tables import real, table_of

# Labelled rows, rows to predict, input columns, gaps in them, and classes.
FILES = {
    "art-model-data.txt": (0, 40, 1, 0, ()),
    "Nat-model-data.txt": (0, 182, 1, 0, ()),
    "cancerdata.txt": (500, 69, 30, 0, ("B", "M")),
    "breast-cancer-wisconsin.data": (699, 0, 9, 16, ("2", "4")),
    "alon_colon.csv": (62, 0, 2000, 0, ("n", "t")),
    "iris.data": (150, 0, 4, 0, ("Iris-setosa", "Iris-versicolor", "Iris-virginica")),
    "winequality-red.csv": (1599, 0, 11, 0, ()),
    "seeds_dataset.txt": (210, 0, 7, 0, ("1", "2", "3")),
    "penguins.csv": (344, 0, 7, 19, ("Adelie", "Chinstrap", "Gentoo")),
    "auto-mpg.data": (398, 0, 7, 6, ("1", "2", "3")),
    "diabetes.arff": (768, 0, 8, 0, ("tested_negative", "tested_positive")),
    "ENB2012_data.xlsx": (768, 0, 8, 0, ()),
    "mnist_train_100.csv": (100, 0, 784, 0, tuple("0123456789")),
    "octane.mat": (50, 10, 401, 0, ()),
    "watermelon3_gbk.csv": (17, 0, 8, 0, ("否", "是")),
    "watermelon3a_bom_noheader.csv": (17, 0, 2, 0, ("0", "1")),
}


@pytest.mark.parametrize("name", FILES)
def test_reads_with_no_help(name):
    table = table_of(real(name))
    counts = table.labelled.sum(), (~table.labelled).sum(), len(table.inputs)
    assert (*counts, sum(each.gaps.sum() for each in table.inputs), table.targets[0].classes) == FILES[name]
    split = "groups" if name == "breast-cancer-wisconsin.data" else "random"
    assert proposal.propose_plan(table).split == split


@pytest.mark.parametrize(
    ("name", "targets"),
    [("ENB2012_data.xlsx", ["Y1", "Y2"]), ("mnist_train_100.csv", ["column 1"]), ("octane.mat", ["Y"])],
)
def test_targets(name, targets):
    assert [each.name for each in table_of(real(name)).targets] == targets
