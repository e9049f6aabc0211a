"""What `pygml run --profile` adds to a program, to learn the types that inference could not."""

from .conversions import type_name
from .natives import Table, table_has, table_new, table_set
from .output import write_line

observed_types: Table[int] = table_new()


def observe_type(site: str, value: object) -> None:
    sighting = type_name(value) + "\t" + site
    if not table_has(observed_types, sighting):
        table_set(observed_types, sighting, 1)
        write_line("pygml saw " + sighting)
