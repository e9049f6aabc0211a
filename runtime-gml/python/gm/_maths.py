"""The engine's functions that need no engine. Angles run anticlockwise, and y points down."""

import builtins as _builtins
import math as _math

abs = _builtins.abs
round = _builtins.round  # both round a half to the even neighbour
floor = _math.floor
ceil = _math.ceil
sqrt = _math.sqrt
power = _math.pow
exp = _math.exp
ln = _math.log
log2 = _math.log2
log10 = _math.log10
sin = _math.sin
cos = _math.cos
tan = _math.tan
arcsin = _math.asin
arccos = _math.acos
arctan = _math.atan
arctan2 = _math.atan2
degtorad = _math.radians
radtodeg = _math.degrees


def min(*values: float) -> float:
    return _builtins.min(values)


def max(*values: float) -> float:
    return _builtins.max(values)


def mean(*values: float) -> float:
    return sum(values) / len(values)


def sign(value: float) -> int:
    return (value > 0) - (value < 0)


def frac(value: float) -> float:
    return value - _math.trunc(value)


def sqr(value: float) -> float:
    return value * value


def logn(base: float, value: float) -> float:
    return _math.log(value, base)


def clamp(value: float, lowest: float, highest: float) -> float:
    return min(max(value, lowest), highest)


def lerp(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount


def dsin(degrees: float) -> float:
    return sin(degtorad(degrees))


def dcos(degrees: float) -> float:
    return cos(degtorad(degrees))


def dtan(degrees: float) -> float:
    return tan(degtorad(degrees))


def darcsin(value: float) -> float:
    return radtodeg(arcsin(value))


def darccos(value: float) -> float:
    return radtodeg(arccos(value))


def darctan(value: float) -> float:
    return radtodeg(arctan(value))


def darctan2(y: float, x: float) -> float:
    return radtodeg(arctan2(y, x))


def lengthdir_x(length: float, direction: float) -> float:
    return length * dcos(direction)


def lengthdir_y(length: float, direction: float) -> float:
    return -length * dsin(direction)


def point_distance(x1: float, y1: float, x2: float, y2: float) -> float:
    return _math.hypot(x2 - x1, y2 - y1)


def point_distance_3d(x1: float, y1: float, z1: float, x2: float, y2: float, z2: float) -> float:
    return _math.hypot(x2 - x1, y2 - y1, z2 - z1)


def point_direction(x1: float, y1: float, x2: float, y2: float) -> float:
    return darctan2(y1 - y2, x2 - x1) % 360


def angle_difference(destination: float, source: float) -> float:
    return (destination - source + 180) % 360 - 180


def dot_product(x1: float, y1: float, x2: float, y2: float) -> float:
    return x1 * x2 + y1 * y2


def dot_product_3d(x1: float, y1: float, z1: float, x2: float, y2: float, z2: float) -> float:
    return x1 * x2 + y1 * y2 + z1 * z2


def point_in_rectangle(x: float, y: float, x1: float, y1: float, x2: float, y2: float) -> bool:
    return x1 <= x <= x2 and y1 <= y <= y2


def point_in_circle(x: float, y: float, centre_x: float, centre_y: float, radius: float) -> bool:
    return sqr(x - centre_x) + sqr(y - centre_y) <= sqr(radius)


def make_colour_rgb(red: float, green: float, blue: float) -> int:
    return int(red) | int(green) << 8 | int(blue) << 16


def colour_get_red(colour: int) -> int:
    return colour & 255


def colour_get_green(colour: int) -> int:
    return colour >> 8 & 255


def colour_get_blue(colour: int) -> int:
    return colour >> 16 & 255


make_color_rgb = make_colour_rgb
color_get_red = colour_get_red
color_get_green = colour_get_green
color_get_blue = colour_get_blue
