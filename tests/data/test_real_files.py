"""Public files, unchanged. tests/benchmarks/test_data_quality.py measures them over ten seeds."""

import pytest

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
    "watermelon3_gbk.csv": (17, 0, 8, 0, ("否", "是")),
    "watermelon3a_bom_noheader.csv": (17, 0, 2, 0, ("0", "1")),
}


@pytest.mark.parametrize("name", FILES)
def test_reads_with_no_help(name):
    table = table_of(real(name))
    counts = table.labelled.sum(), (~table.labelled).sum(), len(table.inputs)
    assert (*counts, sum(each.gaps.sum() for each in table.inputs), table.classes.names) == FILES[name]
