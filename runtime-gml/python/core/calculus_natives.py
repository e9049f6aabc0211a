"""GML's roots, logarithms and trigonometry. The caller keeps each within its domain."""

import math

from .intrinsics import native


@native("sqrt($0)", effect="none")
def native_sqrt(x: float) -> float:
    return math.sqrt(x)


@native("exp($0)", effect="none")
def native_exp(x: float) -> float:
    return math.exp(x)


@native("ln($0)", effect="none")
def native_ln(x: float) -> float:
    return math.log(x)


@native("log10($0)", effect="none")
def native_log10(x: float) -> float:
    return math.log10(x)


@native("sin($0)", effect="none")
def native_sin(x: float) -> float:
    return math.sin(x)


@native("cos($0)", effect="none")
def native_cos(x: float) -> float:
    return math.cos(x)


@native("tan($0)", effect="none")
def native_tan(x: float) -> float:
    return math.tan(x)


@native("arcsin($0)", effect="none")
def native_arcsin(x: float) -> float:
    return math.asin(x)


@native("arccos($0)", effect="none")
def native_arccos(x: float) -> float:
    return math.acos(x)


@native("arctan($0)", effect="none")
def native_arctan(x: float) -> float:
    return math.atan(x)


@native("arctan2($0, $1)", effect="none")
def native_arctan2(y: float, x: float) -> float:
    return math.atan2(y, x)
