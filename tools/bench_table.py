"""What the two halves of the benchmark share: their inputs, and the layout of their tables."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYGML = ROOT / "build" / "pygml"
FIXTURES = ROOT / "fixtures"
TARGETS = ["classic", "modern"]
PROGRAMS = sorted(FIXTURES.glob("bench/*/main.py"))


def print_row(measure: str, cells: list[str], goal: str = "", is_met: bool | None = None) -> None:
    verdict = "" if is_met is None else "met" if is_met else "MISSED"
    row = f"{measure:46}" + "".join(f"{cell:>28}" for cell in cells) + f"   {goal:14}{verdict}"
    print(row.rstrip(), flush=True)
