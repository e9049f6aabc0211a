"""The generator behind `random`: MT19937, seeded as CPython seeds it."""

from core.arithmetic import raise_int_overflow
from core.bit_operations import int_bit_length
from core.byte_data import byte_data
from core.conversions import as_index, as_tuple, unwrap
from core.decimal_digits import float_mantissa, last_bit_exponent, pad_with_zeros
from core.encodings import encode_text
from core.floats import float_hash
from core.integers import int_to_bytes
from core.intrinsics import is_exact, native
from core.natives import list_to_tuple
from core.number_natives import (
    INT_LIMIT,
    float_abs,
    int_abs,
    int_max,
    int_quotient,
    int_remainder,
    is_finite,
    is_odd,
    narrow_and,
    narrow_xor,
    power_of_two,
)
from core.number_parsing import digits_value
from core.number_text import radix_text
from core.sha512 import half_words, sha512_digest
from core.text_natives import text_before, text_from

__pygml_typed__ = True


@native("floor(date_current_datetime() * 86400000)", effect="reads")
def _calendar_milliseconds() -> int:
    raise NotImplementedError


@native("floor(get_timer())", effect="reads")
def _running_microseconds() -> int:
    raise NotImplementedError


_clock_seeds = 0


def _clock_key() -> list[int]:
    """The engine's own generator is left alone. The count tells apart seeds of one instant."""
    global _clock_seeds
    _clock_seeds += 1
    return [
        _calendar_milliseconds() % 4294967296,
        _running_microseconds() % 4294967296,
        _clock_seeds,
    ]


def _bytes_key(data: list[int]) -> list[int]:
    """The words of a big-endian number, lowest first."""
    key = half_words([0] * (-len(data) % 4) + data)
    key.reverse()
    while len(key) > 1 and key[len(key) - 1] == 0:
        key.pop()
    return key


def float_key(number: float) -> list[int]:
    """CPython's hash of the number, as 64 bits. That is its mantissa rotated within 61 bits."""
    if not is_finite(number):
        return _bytes_key(int_to_bytes(float_hash(number), 8, False, True))
    exponent = last_bit_exponent(float_abs(number))
    bits = pad_with_zeros(radix_text(float_mantissa(float_abs(number), exponent), 2), 61)
    bits = text_from(bits, exponent % 61) + text_before(bits, exponent % 61)
    high = digits_value(text_before(bits, 29), 2)
    low = digits_value(text_from(bits, 29), 2)
    if number < 0:
        low = 2 if high == 0 and low == 1 else low
        high = (-high - (1 if low > 0 else 0)) % 4294967296
        low = -low % 4294967296
    return [low] if high == 0 else [low, high]


def int_key(seed: int) -> list[int]:
    return _bytes_key(int_to_bytes(int_abs(seed), 8, False, False))


def text_key(seed: str) -> list[int]:
    return _digest_key(encode_text(seed, "utf-8", "strict"))


def data_key(seed: object) -> list[int]:
    return _digest_key(byte_data(seed))


def _digest_key(data: list[int]) -> list[int]:
    return _bytes_key(data + sha512_digest(data))


def _spread(word: int, factor: int) -> int:
    """`(word ^ (word >> 30)) * factor` in 32 bits."""
    low = int_remainder(word, 65536)
    high_product = int_remainder(int_quotient(word, 65536) * factor, 65536) * 65536
    low_product = narrow_xor(low, int_quotient(word, 1073741824)) * factor
    return int_remainder(high_product + low_product, 4294967296)


def _seeded_words(key: list[int]) -> list[int]:
    words = [19650218]
    for index in range(1, 624):
        words.append(int_remainder(_spread(words[index - 1], 1812433253) + index, 4294967296))
    key_steps = int_max(624, len(key))
    for step in range(key_steps + 623):
        index = int_remainder(step, 623) + 1
        if step < key_steps:
            place = int_remainder(step, len(key))
            word = (words[index] ^ _spread(words[index - 1], 1664525)) + key[place] + place
        else:
            word = (words[index] ^ _spread(words[index - 1], 1566083941)) - index + 4294967296
        words[index] = int_remainder(word, 4294967296)
        if index == 623:
            words[0] = words[623]
    words[0] = 2147483648
    return words


class Twister:
    """Keeps each word as two halves, which GML's bit operations can take.

    A word is renewed just before its use, so that no single draw pays for all 624.
    """

    highs: list[int]  # empty until the first draw after `seed_by_clock`
    lows: list[int]
    position: int
    renewed: int  # how many words of this round are ready

    def __init__(self) -> None:
        self.highs = []
        self.lows = []
        self.position = 624
        self.renewed = 624

    def _load(self, words: list[int], position: int) -> None:
        self.highs = [int_quotient(word, 65536) for word in words]
        self.lows = [int_remainder(word, 65536) for word in words]
        self.position = position
        self.renewed = 624

    def _renew(self) -> None:
        highs = self.highs
        lows = self.lows
        index = self.renewed
        self.renewed = index + 1
        after = index + 1 if index < 623 else 0
        partner = index + 397 if index < 227 else index - 227
        high = narrow_and(highs[index], 0x8000) + narrow_and(highs[after], 0x7FFF)
        low = int_quotient(lows[after], 2) + int_remainder(high, 2) * 32768
        high = int_quotient(high, 2)
        if is_odd(lows[after]):
            high = narrow_xor(high, 0x9908)
            low = narrow_xor(low, 0xB0DF)
        highs[index] = narrow_xor(highs[partner], high)
        lows[index] = narrow_xor(lows[partner], low)

    def _ensure_seeded(self) -> None:
        if len(self.highs) == 0:
            self._load(_seeded_words(_clock_key()), 624)

    def _next_word(self) -> int:
        index = self.position
        if index == 624:
            self._ensure_seeded()
            index = 0
            self.renewed = 0
        if index == self.renewed:
            self._renew()
        self.position = index + 1
        high = self.highs[index]
        low = self.lows[index]
        low = narrow_xor(low, int_remainder(high, 2048) * 32 + int_quotient(low, 2048))
        high = narrow_xor(high, int_quotient(high, 2048))
        high = narrow_xor(high, narrow_and(high * 128 + int_quotient(low, 512), 0x9D2C))
        low = narrow_xor(low, narrow_and(low * 128, 0x5680))
        high = narrow_xor(high, narrow_and(high * 32768 + int_quotient(low, 2), 0xEFC6))
        return high * 65536 + narrow_xor(low, int_quotient(high, 4))

    def seed(self, key: list[int]) -> None:
        self._load(_seeded_words(key), 624)

    def seed_by_clock(self) -> None:
        self._load([], 624)

    def fraction(self) -> float:
        high = int_quotient(self._next_word(), 32)
        return (high * 67108864 + int_quotient(self._next_word(), 64)) / INT_LIMIT

    def bits(self, count: int) -> int:
        if count < 0:
            raise ValueError("number of bits must be non-negative")
        if count > 53:
            raise_int_overflow()
        if count > 32:
            low = self._next_word()
            return low + int_quotient(self._next_word(), power_of_two(64 - count)) * 4294967296
        return int_quotient(self._next_word(), power_of_two(32 - count)) if count > 0 else 0

    def below(self, limit: int) -> int:
        """The limit is above zero."""
        count = int_bit_length(limit)
        while True:
            number = self.bits(count)
            if number < limit:
                return number

    def save(self) -> tuple[int, ...]:
        self._ensure_seeded()
        while self.renewed < 624:
            self._renew()
        words = [self.highs[index] * 65536 + self.lows[index] for index in range(624)]
        words.append(self.position)
        return list_to_tuple(words)

    def restore(self, state: object) -> None:
        if not is_exact(unwrap(state), tuple):
            raise TypeError("state vector must be a tuple")
        words = [as_index(word) % 4294967296 for word in as_tuple(state)]
        if len(words) != 625:
            raise ValueError("state vector is the wrong size")
        position = words.pop()
        if position > 624:
            raise ValueError("invalid state")
        self._load(words, position)


def new_twister() -> Twister:
    return Twister()
