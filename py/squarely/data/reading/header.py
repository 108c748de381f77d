"""A distinct name for every field of a data row."""

from collections import Counter

from squarely.data.reading.cells import clean
from squarely.data.reading.layout import Layout
from squarely.data.reading.lines import Lines, spread
from squarely.data.reading.report import Log, quoted
from squarely.data.reading.vocabulary import kind_of


def header_fields(lines: Lines, layout: Layout, log: Log) -> list[str]:
    """The header, lined up with the data. A field without a name has an empty one."""
    header = [" ".join(name.split()) for name in layout.header]
    while header and not header[-1]:
        header.pop()
    records = spread(lines.records, 40, layout.start, layout.stop)
    rows = [(record, row) for record in records if len(row := lines.fields(record)) == layout.width]
    unnamed = layout.width - len(layout.header)
    # A header that leaves its corner empty is lined up already.
    is_lined_up = log.numbering > 1 and header[:1] == [""]
    if header and unnamed > 0 and not is_lined_up and any(clean(row[-1]) for _, row in rows):
        # Where some rows do match the header, the wider ones are at fault and are left out.
        if not log.options.row_names and any(
            len(row := lines.fields(record)) == len(header) and kind_of(clean(row[-1])) == "value"
            for record in records
        ):
            return header
        if unnamed == 1 and _has_row_names(lines, layout, rows, log):
            return ["row name", *header]
        if log.options.header_line is None and log.options.row_names is None:
            raise log.ambiguity(
                "header_line",
                f"The header has {len(header)} names, but the rows have {layout.width} fields. "
                "Values that contain the separator need quotes.",
                {"Read it without a header": 0},
            )
        return header
    return header + [""] * (layout.width - len(header))


def distinct_names(header: list[str], log: Log) -> list[str]:
    """Unnamed columns are V1, V2 and so on, as in R. Repeats of "x" are x_2, x_3 and so on."""
    taken = set(header)
    seen: Counter[str] = Counter()
    names = []
    for place, given in enumerate(header, 1):
        name = base = given or f"V{place}"
        seen[base] += 1
        if seen[base] > 1 or (not given and base in taken):
            seen[base] = max(2, seen[base])
            while (name := f"{base}_{seen[base]}") in taken:
                seen[base] += 1
        if given and name != given:
            message = f"The name {quoted(given)} is repeated, so column {place} is {quoted(name)}."
            log.guess("name", message, {}, name, notable=True)
        taken.add(name)
        names.append(name)
    return names


def _has_row_names(
    lines: Lines, layout: Layout, rows: list[tuple[str, list[str]]], log: Log
) -> bool:
    if log.options.row_names is not None:
        return log.options.row_names
    labels = [clean(row[0]) for _, row in rows]
    counted = all(label.isdecimal() for label in labels) and labels[0] in ("0", "1")
    worded = all(kind_of(label) == "word" for label in labels)
    # Between commas, the extra field could as well be the second half of "1,200".
    likely = all(record.startswith('"') for record, _ in rows) or (
        lines.origin != "," and (counted or worded)
    )
    if not likely or len(set(labels)) < len(labels):
        raise log.ambiguity(
            "row_names",
            f"The header has {layout.width - 1} names, but the rows have {layout.width} fields, "
            f"as in {quoted(rows[0][0])}. Either each row starts with a label, "
            "or values contain the separator and need quotes.",
            {"Each row starts with a label": True},
        )
    message = "Each row starts with a label that has no name in the header."
    log.guess("row_names", message, {"Rows have no labels": False})
    return True
