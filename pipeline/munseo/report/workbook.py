"""The main tables as one Excel workbook."""

import io
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import xlsxwriter

_MOST_ROWS = 1_048_575


def workbook(sheets: Mapping[str, Any]) -> bytes:
    book = xlsxwriter.Workbook(buffer := io.BytesIO(), {"in_memory": True})
    book.set_properties({"created": datetime(1980, 1, 1)})  # The same tables then give the same bytes.
    heading = book.add_format({"bold": True, "bottom": 1})
    for name, frame in sheets.items():
        sheet = book.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        for column, (title, cells) in enumerate(frame.head(_MOST_ROWS).items()):
            sheet.write_string(0, column, title, heading)
            values = cells.tolist()
            sheet.set_column(
                column,
                column,
                min(50, 3 + max(len(str(value).encode("cp949", "replace")) for value in [title, *values[:200]])),
            )
            # By type, because the general `write` would take a label such as =1+1 for a formula.
            for row, value in enumerate(values, 1):
                if isinstance(value, str):
                    sheet.write_string(row, column, value)
                elif abs(value) < float("inf"):
                    sheet.write_number(row, column, value)
    book.close()
    return buffer.getvalue()
