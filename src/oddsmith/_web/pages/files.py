"""Files that pages need: the chart library, and a user's file as text."""

import csv
import io

from oddsmith._errors import OddsmithError
from oddsmith._files import Upload, decoded
from oddsmith._sheets.rows import is_workbook, read_rows
from oddsmith._web.lab import Lab
from oddsmith._web.visits import MOST_PASTED, Reply, Visit


def chart_library(lab: Lab, visit: Visit) -> Reply:
    """Vega, Vega-Lite and vega-embed as one module, which vl-convert carries within it."""
    import vl_convert

    return Reply(vl_convert.javascript_bundle(), media="text/javascript")  # type: ignore[call-arg]


def as_text(lab: Lab, visit: Visit) -> Reply:
    """An upload, as it would be pasted."""
    upload = Upload.of(visit.get("name"), visit.body)
    try:
        if is_workbook(visit.body):
            file = io.StringIO()
            csv.writer(file, lineterminator="\n").writerows(row.cells for row in read_rows(upload, megabytes=1))
            text = file.getvalue()
        else:
            text = decoded(visit.body, upload)
        if len(text) > MOST_PASTED:
            raise OddsmithError(f"{upload} has more than {MOST_PASTED:,} characters. Use the command line for it.")
    except OddsmithError as error:
        return Reply(str(error), status=400, media="text/plain")
    return Reply(text, media="text/plain")
