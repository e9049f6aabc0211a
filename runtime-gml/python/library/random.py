"""Random numbers, in CPython's sequence for the same seed. The engine's generator is not used."""

from collections.abc import MutableSequence, Sequence
from math import acos, cos, exp, isfinite, log, pi, sin, sqrt, tau
from math import e as euler
from math import pow as power
from typing import Any

from _mersenne_twister import data_key, float_key, int_key, new_twister, text_key  # type: ignore

__all__ = [
    "Random",
    "betavariate",
    "choice",
    "choices",
    "expovariate",
    "gammavariate",
    "gauss",
    "getrandbits",
    "getstate",
    "lognormvariate",
    "normalvariate",
    "paretovariate",
    "randbytes",
    "randint",
    "random",
    "randrange",
    "sample",
    "seed",
    "setstate",
    "shuffle",
    "triangular",
    "uniform",
    "vonmisesvariate",
    "weibullvariate",
]


def _whole_number(value: Any, role: str) -> int:
    number = int(value)
    if number != value:
        raise ValueError("non-integer " + role + " for randrange()")
    return number


def _running_totals(weights: Any) -> list[Any]:
    totals: list[Any] = []
    for weight in weights:
        totals.append(totals[-1] + weight if totals else weight)
    return totals


def _first_total_above(totals: Any, value: Any, last: int) -> int:
    first = 0
    while first < last:
        middle = (first + last) // 2
        if value < totals[middle]:
            last = middle
        else:
            first = middle + 1
    return first


class Random:
    VERSION = 3

    def __init__(self, x: Any = None) -> None:
        self._twister = new_twister()
        self.gauss_next: float | None = None
        self.seed(x)

    def seed(self, a: Any = None, version: int = 2) -> None:
        if version != 2 and isinstance(a, (str, bytes)):
            raise OverflowError("seed version 1 needs ints of 64 bits; use version 2")
        if a is None:
            self._twister.seed_by_clock()
        elif isinstance(a, int):
            self._twister.seed(int_key(a))
        elif hasattr(a, "__pygml_number__"):  # a member of an expanded IntEnum
            self._twister.seed(int_key(int(a)))
        elif isinstance(a, float):
            self._twister.seed(float_key(a))
        elif isinstance(a, str):
            self._twister.seed(text_key(a))
        elif isinstance(a, (bytes, bytearray)):
            self._twister.seed(data_key(a))
        else:
            raise TypeError(
                "The only supported seed types are: None,\nint, float, str, bytes, and bytearray."
            )
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return 3, self._twister.save(), self.gauss_next

    def setstate(self, state: Any) -> None:
        if state[0] != 3 and state[0] != 2:
            raise ValueError(
                f"state with version {state[0]} passed to Random.setstate() of version 3"
            )
        _, words, spare = state
        self._twister.restore(words)
        self.gauss_next = spare

    # Ints and bytes

    def random(self) -> float:
        return self._twister.fraction()

    def getrandbits(self, k: int) -> int:
        return self._twister.bits(k)

    def randbytes(self, n: int) -> bytes:
        if n < 0:
            raise ValueError("number of bits must be non-negative")
        data = b""
        for done in range(0, n, 4):
            count = min(4, n - done)
            data += self.getrandbits(8 * count).to_bytes(count, "little")
        return data

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> int:
        first = _whole_number(start, "arg 1")
        if stop is None:
            if step != 1:
                raise TypeError("Missing a non-None stop argument")
            if first <= 0:
                raise ValueError("empty range for randrange()")
            return self._twister.below(first)
        width = _whole_number(stop, "stop") - first
        stride = _whole_number(step, "step")
        if stride == 1:
            if width <= 0:
                raise ValueError(f"empty range for randrange() ({first}, {first + width}, {width})")
            return first + self._twister.below(width)
        if stride == 0:
            raise ValueError("zero step for randrange()")
        count = -(-width // stride)
        if count <= 0:
            raise ValueError("empty range for randrange()")
        return first + stride * self._twister.below(count)

    def randint(self, a: Any, b: Any) -> int:
        return self.randrange(a, b + 1)

    # Sequences

    def choice(self, seq: Sequence[Any]) -> Any:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._twister.below(len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._twister.below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
        if isinstance(population, (set, frozenset, dict)):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is None:
            return [population[index] for index in self._distinct_indices(len(population), k)]
        totals = _running_totals(counts)
        if len(totals) != len(population):
            raise ValueError("The number of counts does not match the population")
        if not isinstance(totals[-1], int):
            raise TypeError("Counts must be integers")
        if totals[-1] <= 0:
            raise ValueError("Total of counts must be greater than zero")
        indices = self._distinct_indices(totals[-1], k)
        return [population[_first_total_above(totals, index, len(totals) - 1)] for index in indices]

    def _distinct_indices(self, size: int, count: int) -> list[int]:
        if count < 0 or count > size:
            raise ValueError("Sample larger than population or is negative")
        # The draws differ between the two ways, so the choice between them must be CPython's.
        table_size = 0 if count <= 5 else 16
        while 0 < table_size < count * 3:
            table_size *= 4
        chosen = []
        if size <= 21 + table_size:
            remaining = list(range(size))
            for _ in range(count):
                place = self._twister.below(len(remaining))
                chosen.append(remaining[place])
                remaining[place] = remaining[-1]
                remaining.pop()
            return chosen
        taken = set()
        while len(chosen) < count:
            index = self._twister.below(size)
            if index not in taken:
                taken.add(index)
                chosen.append(index)
        return chosen

    def choices(
        self, population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if isinstance(weights, int):
            raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
        totals = _running_totals(weights) if cum_weights is None else cum_weights
        if len(totals) != size:
            raise ValueError("The number of weights does not match the population")
        total = totals[-1] + 0.0
        if total <= 0:
            raise ValueError("Total of weights must be greater than zero")
        if not isfinite(total):
            raise ValueError("Total of weights must be finite")
        return [
            population[_first_total_above(totals, self.random() * total, size - 1)]
            for _ in range(k)
        ]

    # Distributions

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        draw = self.random()
        peak = 0.5
        if mode is not None:
            if high == low:
                return low
            peak = (mode - low) / (high - low)
        if draw > peak:
            return high + (low - high) * sqrt((1 - draw) * (1 - peak))
        return low + (high - low) * sqrt(draw * peak)

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms. The factor is sqrt(8 / e)."""
        while True:
            across = self.random() - 0.5
            up = 1 - self.random()
            ratio = 1.7155277699214135 * across / up
            if ratio * ratio / 4 <= -log(up):
                return mu + ratio * sigma

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Box and Muller's method gives two values, and the second waits for the next call."""
        spare = self.gauss_next
        if spare is not None:
            self.gauss_next = None
            return mu + spare * sigma
        angle = self.random() * tau
        radius = sqrt(-2 * log(1 - self.random()))
        self.gauss_next = sin(angle) * radius
        return mu + cos(angle) * radius * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float) -> float:
        return -log(1 - self.random()) / lambd

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        """Best and Fisher's method."""
        if kappa <= 1e-6:
            return tau * self.random()
        spread = 0.5 / kappa
        envelope = spread + sqrt(1 + spread * spread)
        while True:
            cosine = cos(pi * self.random())
            share = cosine / (envelope + cosine)
            draw = self.random()
            if draw < 1 - share * share or draw <= (1 - share) * exp(share):
                break
        inverse = 1 / envelope
        turn = acos((inverse + cosine) / (1 + inverse * cosine))
        return (mu + turn if self.random() > 0.5 else mu - turn) % tau

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0 or beta <= 0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1:
            return -log(1 - self.random()) * beta
        return (self._peaked_gamma(alpha) if alpha > 1 else self._falling_gamma(alpha)) * beta

    def _peaked_gamma(self, shape: float) -> float:
        """Cheng's method, for a shape above 1."""
        root = sqrt(2 * shape - 1)
        while True:
            draw = self.random()
            if 1e-7 < draw < 0.9999999:
                product = draw * draw * (1 - self.random())
                logit = log(draw / (1 - draw)) / root
                value = shape * exp(logit)
                score = shape - log(4) + (shape + root) * logit - value
                if score + (1 + log(4.5)) >= 4.5 * product or score >= log(product):
                    return value

    def _falling_gamma(self, shape: float) -> float:
        """Ahrens and Dieter's method, for a shape below 1."""
        bound = (euler + shape) / euler
        while True:
            draw = bound * self.random()
            if draw <= 1:
                value = power(draw, 1 / shape)
                chance = exp(-value)
            else:
                value = -log((bound - draw) / shape)
                chance = power(value, shape - 1)
            if self.random() <= chance:
                return value

    def betavariate(self, alpha: float, beta: float) -> float:
        part = self.gammavariate(alpha, 1.0)
        return part / (part + self.gammavariate(beta, 1.0)) if part != 0 else 0.0

    def paretovariate(self, alpha: float) -> float:
        return power(1 - self.random(), -1 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * power(-log(1 - self.random()), 1 / beta)


# Functions and not bound methods, so that a program gets only those that it calls.
_shared = Random()


def seed(a: Any = None, version: int = 2) -> None:
    _shared.seed(a, version)


def getstate() -> tuple[Any, ...]:
    return _shared.getstate()


def setstate(state: Any) -> None:
    _shared.setstate(state)


def random() -> float:
    return _shared.random()


def getrandbits(k: int) -> int:
    return _shared.getrandbits(k)


def randbytes(n: int) -> bytes:
    return _shared.randbytes(n)


def randrange(start: Any, stop: Any = None, step: Any = 1) -> int:
    return _shared.randrange(start, stop, step)


def randint(a: Any, b: Any) -> int:
    return _shared.randint(a, b)


def choice(seq: Sequence[Any]) -> Any:
    return _shared.choice(seq)


def shuffle(x: MutableSequence[Any]) -> None:
    _shared.shuffle(x)


def sample(population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
    return _shared.sample(population, k, counts=counts)


def choices(
    population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
) -> list[Any]:
    return _shared.choices(population, weights, cum_weights=cum_weights, k=k)


def uniform(a: float, b: float) -> float:
    return _shared.uniform(a, b)


def triangular(low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
    return _shared.triangular(low, high, mode)


def normalvariate(mu: float = 0.0, sigma: float = 1.0) -> float:
    return _shared.normalvariate(mu, sigma)


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    return _shared.gauss(mu, sigma)


def lognormvariate(mu: float, sigma: float) -> float:
    return _shared.lognormvariate(mu, sigma)


def expovariate(lambd: float) -> float:
    return _shared.expovariate(lambd)


def vonmisesvariate(mu: float, kappa: float) -> float:
    return _shared.vonmisesvariate(mu, kappa)


def gammavariate(alpha: float, beta: float) -> float:
    return _shared.gammavariate(alpha, beta)


def betavariate(alpha: float, beta: float) -> float:
    return _shared.betavariate(alpha, beta)


def paretovariate(alpha: float) -> float:
    return _shared.paretovariate(alpha)


def weibullvariate(alpha: float, beta: float) -> float:
    return _shared.weibullvariate(alpha, beta)
