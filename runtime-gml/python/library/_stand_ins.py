"""For the generators of `itertools` that call the program's functions: see core/generators.py."""

from core.class_intrinsics import need_feature
from core.generators import STAND_IN, Generator
from core.intrinsics import T, catches, exact, only_moves

__pygml_typed__ = True


@exact
@only_moves
def stand_in(generator: Generator[T]) -> Generator[T]:
    need_feature("stand-in generators")
    if catches():
        generator.name = STAND_IN
    return generator
