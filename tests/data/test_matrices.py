import pytest

from nnsim.data.matrices import parse_matrix
from nnsim.engine.core.messages import Refusal


@pytest.mark.parametrize(
    "text",
    [
        "0.5\t-1\r\n2\t3\r\n",
        "0,5\t-1\n2\t3",
        "0,5;-1\n2;3",
        "Weights\n\tp1\tp2\nh1\t0.5\t-1\nh2\t2\t3",
        "0.5,-1\n2,3",
        "0,5 -1\n\n2 3",
        "W¹ = [.5 −1; 2 3]",
        "W = [0.5, -1;\n     2, 3];",
        "np.array([[0.5, -1], [2, 3]])",
        "（0.5，-1；2，3）",
        "【0.5，-1；2，3】",
        "[[1/2,-1],[2,3]]",
        "[0.5 2; -1 3]'",
        r"\begin{bmatrix} 0.5 & -1 \\ 2 & 3 \end{bmatrix}",
    ],
)
def test_a_matrix_reads_the_same_however_it_was_copied(text):
    assert parse_matrix(text).tolist() == [[0.5, -1], [2, 3]]


def test_a_comma_is_decimal_where_only_one_column_is_free():
    assert parse_matrix("0,5\n1,5", free_columns=1).tolist() == [[0.5], [1.5]]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1,2\n3,4", "one number or two"),
        ("1 2\n3", "1 in row 2"),
        ("1\t\t3", "not a number"),
        ("\t2\n3\t4", "not a number"),
        ("  ", "no numbers"),
        ("1 x", "“x” is not a number"),
    ],
)
def test_what_is_unclear_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        parse_matrix(text)
