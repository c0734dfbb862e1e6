"""Damaged bytes end in a table, a picture or a refusal. NNSIM_DAMAGE_TRIALS asks for a longer run."""

import io
import os
import random
import zipfile

import numpy as np
import openpyxl
import pytest
from PIL import Image

from nnsim.data import pictures
from nnsim.engine.core.messages import Refusal
from tests.damage import damage_bytes
from tests.tables import flowers, reading_of, said_about, start_of

TRIALS = 15 * int(os.environ.get("NNSIM_DAMAGE_TRIALS", "2"))
TABLE = flowers(9, 2)
GENES = "".join(f">gene{n} {'ab'[n % 2]}\n{'acgtt'[n % 4 :] * 8}\nggcaacgt\n" for n in range(6))


def workbook():
    book = openpyxl.Workbook()
    for line in TABLE.splitlines():
        book.active.append([float(cell) if "." in cell else cell for cell in line.split(",")])
    book.save(content := io.BytesIO())
    return content.getvalue()


def damage_a_part(content, rng):
    """The archive stays sound, so the damage reaches the reader of the sheets."""
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(made := io.BytesIO(), "w") as new:
        victim = rng.choice([name for name in old.namelist() if "sheet" in name or "Strings" in name])
        for name in old.namelist():
            new.writestr(name, damage_bytes(old.read(name), rng) if name == victim else old.read(name))
    return made.getvalue()


@pytest.mark.parametrize(
    ("whole", "damage"),
    [
        pytest.param(TABLE.encode(), damage_bytes, id="csv"),
        pytest.param(TABLE.replace(",", "\t").encode("utf-16"), damage_bytes, id="utf-16"),
        pytest.param(TABLE.replace("tall", "高").replace(",", "  ").encode("gbk"), damage_bytes, id="gbk"),
        pytest.param(GENES.encode(), damage_bytes, id="fasta"),
        pytest.param(workbook(), damage_bytes, id="archive"),
        pytest.param(workbook(), damage_a_part, id="sheet"),
    ],
)
def test_a_table_is_learnt_from_or_refused(whole, damage):
    for seed in range(TRIALS):
        try:
            found = reading_of(damage(whole, random.Random(seed)))
            said_about(found)
            assert np.isfinite(start_of(found.table).samples.inputs).all()
        except Refusal as refusal:
            assert str(refusal)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "BMP", "GIF", "WEBP"])
def test_a_picture_is_read_or_refused(kind):
    Image.radial_gradient("L").resize((12, 9)).save(whole := io.BytesIO(), kind)
    for seed in range(TRIALS):
        try:
            assert pictures.read(damage_bytes(whole.getvalue(), random.Random(seed)), "mine").ndim == 2
        except Refusal as refusal:
            assert "mine" in str(refusal)
