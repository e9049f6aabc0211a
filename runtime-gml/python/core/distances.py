"""The length of a vector, rounded as CPython's `hypot` rounds it."""

from .arithmetic import binary_magnitude, scale_by_two
from .calculus_natives import native_sqrt
from .float_pairs import sum_error
from .number_natives import (
    INT_LIMIT,
    float_abs,
    is_finite,
    is_moderate,
    is_not_a_number,
    not_a_number,
)


def square_error(x: float) -> float:
    """What rounding takes from `x * x`, by halves whose products are exact."""
    high = x * 134217729
    high -= high - x
    low = x - high
    return high * high - x * x + 2 * high * low + low * low


def corrected_root(square: float, lost: float) -> float:
    """The root of `square + lost`, where `lost` is tiny."""
    root = native_sqrt(square)
    return root + (square - root * root - square_error(root) + lost) / (2 * root)


def vector_length(coordinates: list[float]) -> float:
    largest = 0.0
    has_nan = False
    for coordinate in coordinates:
        if is_not_a_number(coordinate):
            has_nan = True
        elif float_abs(coordinate) > largest:
            largest = float_abs(coordinate)
    if has_nan and is_finite(largest):
        return not_a_number()
    if largest == 0 or not is_finite(largest):
        return largest
    exponent = binary_magnitude(largest)
    square = 0.0
    lost = 0.0
    for coordinate in coordinates:
        scaled = scale_by_two(coordinate, -exponent)
        lost += square_error(scaled) + sum_error(square, scaled * scaled)
        square += scaled * scaled
    return scale_by_two(corrected_root(square, lost), exponent)


def plane_length(x: float, y: float) -> float:
    """Rounded to 25 bits of the root, the three lengths have squares that cancel exactly."""
    square = x * x + y * y
    if not is_moderate(square):
        return 0.0 if x == 0 and y == 0 else vector_length([x, y])
    root = native_sqrt(square)
    shift = root * 402653184
    short_x = x + shift - shift
    short_y = y + shift - shift
    short = root + shift - shift
    return short + (
        (short_x * short_x + short_y * short_y - short * short)
        + ((x - short_x) * (x + short_x) + (y - short_y) * (y + short_y))
    ) / (root + short)


def length_of_ints(x: int, y: int) -> float:
    """The root of an exact square is rounded correctly."""
    square = x * x + y * y
    return native_sqrt(square) if square < INT_LIMIT else plane_length(x, y)
