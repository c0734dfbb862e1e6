"""The table of an import under way, as a safety copy holds it."""

from dataclasses import asdict
from typing import Any

import msgspec

from nnsim.data.learning.plan import Plan
from nnsim.data.tables.draft import Draft
from nnsim.documents.datasets import CellsRecord
from nnsim.documents.document import Record
from nnsim.documents.migrations import upgrade_table
from nnsim.engine.core.messages import Refusal


class _DraftRecord(Record):
    table: CellsRecord
    wishes: dict[str, Any]
    revising: bool


def encode(draft: Draft) -> bytes:
    return msgspec.json.encode(
        _DraftRecord(CellsRecord.of(draft.tables[-1]), draft.overrides, draft.revising)
    )


def decode(content: bytes) -> Draft | None:
    """None if it is damaged, since the rest of the rescued work is still worth having."""
    try:
        fields = msgspec.json.decode(content, type=dict)
        upgrade_table(fields.get("table"))
        record = msgspec.convert(fields, _DraftRecord)
        plan, table = msgspec.convert(record.wishes, Plan), record.table.restore()
    except (msgspec.DecodeError, UnicodeDecodeError, Refusal):
        return None
    overrides = {field: value for field, value in asdict(plan).items() if field in record.wishes}
    return Draft(overrides=overrides, tables=[table], revising=record.revising, rescued=True)
