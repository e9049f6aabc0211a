"""The generator behind `random`: MT19937, seeded as CPython seeds it."""

from core.arithmetic import raise_int_overflow
from core.bit_operations import int_bit_length
from core.byte_data import byte_data
from core.conversions import as_index, as_tuple, unwrap
from core.decimal_digits import float_mantissa, last_bit_exponent, pad_with_zeros
from core.encodings import encode_text
from core.floats import float_hash
from core.integers import int_to_bytes
from core.intrinsics import is_classic, is_exact, native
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
    narrow_xor,
    native_log2,
    power_of_two,
    round_down,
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


# These leave GML's own ints as they are, for the next bit operation. On modern those have 64 bits.


@native(modern="int64($0)", effect="none")
def _widened(word: int) -> int:
    raise NotImplementedError


@native(classic="($0 + 0)", modern="real($0)", effect="none")
def _narrowed(word: int) -> int:
    raise NotImplementedError


@native("($0 ^ $1)", effect="none")
def _xor(a: int, b: int) -> int:
    raise NotImplementedError


@native(modern="($0 ^ ($0 >> $1))", effect="none")
def _mix_right(word: int, shift: int) -> int:
    raise NotImplementedError


@native(modern="($0 ^ (($0 << $1) & $2))", effect="none")
def _mix_left(word: int, shift: int, mask: int) -> int:
    raise NotImplementedError


@native(classic="($0 ^ (($0 & $2) * $1))", effect="none")
def _narrow_mix(word: int, factor: int, mask: int) -> int:
    raise NotImplementedError


@native(classic="((($0 ^ ($1 >> 24) ^ ($2 >> 16)) & 1) + 0)", effect="none")
def _top_bit(top: int, first: int, second: int) -> int:
    raise NotImplementedError


@native(
    modern="real((((int64($0) & 2147483648) | (int64($1) & 2147483647)) >> 1) ^ $2)", effect="none"
)
def _wide_twist(word: int, after: int, partner: int) -> int:
    raise NotImplementedError


@native(modern="real(int64($0) ^ $1)", effect="none")
def _wide_xor(a: int, b: int) -> int:
    raise NotImplementedError


# Classic's bit operations agree on all platforms only below this, so the top bit is added apart.
TOP_BIT = 0x80000000
WORD_LIMIT = 0x100000000

_clock_seeds = 0


def _clock_key() -> list[int]:
    """The engine's own generator is left alone. The count tells apart seeds of one instant."""
    global _clock_seeds
    _clock_seeds += 1
    return [
        _calendar_milliseconds() % WORD_LIMIT,
        _running_microseconds() % WORD_LIMIT,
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
        high = (-high - (1 if low > 0 else 0)) % WORD_LIMIT
        low = -low % WORD_LIMIT
    return [low] if high == 0 else [low, high]


def int_key(seed: int) -> list[int]:
    return _bytes_key(int_to_bytes(int_abs(seed), 8, False, False))


def text_key(seed: str) -> list[int]:
    return _digest_key(encode_text(seed, "utf-8", "strict"))


def data_key(seed: object) -> list[int]:
    return _digest_key(byte_data(seed))


def _digest_key(data: list[int]) -> list[int]:
    return _bytes_key(data + sha512_digest(data))


def _mixed(word: int, previous: int, factor: int) -> int:
    """`word ^ (previous ^ (previous >> 30)) * factor`, in its low 32 bits."""
    low = narrow_xor(int_remainder(previous, 65536), int_quotient(previous, 0x40000000))
    product = int_remainder(int_quotient(previous, 65536) * factor, 65536) * 65536 + low * factor
    left = int_remainder(word, TOP_BIT)
    right = int_remainder(product, TOP_BIT)
    return (word - left) + (product - right) + narrow_xor(left, right)


def _seeded_words(key: list[int]) -> list[int]:
    word = 19650218
    words: list[int] = [word]
    for index in range(1, 624):
        word = int_remainder(_mixed(0, word, 1812433253) + index, WORD_LIMIT)
        words.append(word)
    word = words[0]
    index = 1
    key_length = len(key)
    for step in range(int_max(624, key_length)):
        place = int_remainder(step, key_length)
        word = int_remainder(_mixed(words[index], word, 1664525) + key[place] + place, WORD_LIMIT)
        words[index] = word
        index = int_remainder(index, 623) + 1
    for _ in range(623):
        word = _mixed(words[index], word, 1566083941) + WORD_LIMIT - index
        word = int_remainder(word, WORD_LIMIT)
        words[index] = word
        index = int_remainder(index, 623) + 1
    words[0] = TOP_BIT
    return words


class Twister:
    """A word is renewed just before its use, so that no single draw pays for all 624."""

    words: list[int]  # empty until the first draw after `seed_by_clock`
    position: int
    renewed: int  # how many words of this round are ready

    def __init__(self) -> None:
        self.seed_by_clock()

    def _load(self, words: list[int], position: int) -> None:
        self.words = words
        self.position = position
        self.renewed = 624

    def _renew(self, index: int) -> int:
        words = self.words
        self.renewed = index + 1
        after = words[int_remainder(index + 1, 624)]
        partner = words[int_remainder(index + 397, 624)]
        if not is_classic():
            word = _wide_twist(words[index], after, partner)
            if is_odd(after):
                word = _wide_xor(word, 0x9908B0DF)
        else:
            shifted = int_quotient(int_remainder(after, TOP_BIT), 2)
            if words[index] >= TOP_BIT:
                shifted += 0x40000000
            if is_odd(after):
                shifted = _xor(shifted, 0x1908B0DF)
                partner = int_remainder(partner + TOP_BIT, WORD_LIMIT)
            low = int_remainder(partner, TOP_BIT)
            word = partner - low + narrow_xor(low, shifted)
        words[index] = word
        return word

    def _ensure_seeded(self) -> None:
        if len(self.words) == 0:
            self.seed(_clock_key())

    def _next_bits(self, scale: int) -> int:
        """The next word, divided by that power of two."""
        index = self.position
        if index == 624:
            self._ensure_seeded()
            index = 0
            self.renewed = 0
        self.position = index + 1
        word = self._renew(index) if index == self.renewed else self.words[index]
        if not is_classic():
            word = _mix_left(
                _mix_left(_mix_right(_widened(word), 11), 7, 0x9D2C5680), 15, 0xEFC60000
            )
            return int_quotient(_narrowed(_mix_right(word, 18)), scale)
        first = _xor(int_remainder(word, TOP_BIT), int_quotient(word, 2048))
        second = _narrow_mix(first, 128, 0x003A58AD)
        third = _narrow_mix(second, 32768, 0x0000DF8C)
        # Each left shift brings one more bit to the top.
        word = _top_bit(int_quotient(word, TOP_BIT), first, second) * TOP_BIT + _narrowed(third)
        # The last step changes only the low 14 bits.
        if scale < 0x4000:
            word += narrow_xor(third, int_quotient(word, 0x40000)) - _narrowed(third)
        return int_quotient(word, scale)

    def seed(self, key: list[int]) -> None:
        self._load(_seeded_words(key), 624)

    def seed_by_clock(self) -> None:
        self._load([], 624)

    def fraction(self) -> float:
        high = self._next_bits(32)
        return (high * 67108864 + self._next_bits(64)) / INT_LIMIT

    def bits(self, count: int) -> int:
        if count < 0:
            raise ValueError("number of bits must be non-negative")
        if count > 53:
            raise_int_overflow()
        if count > 32:
            low = self._next_bits(1)
            return low + self._next_bits(power_of_two(64 - count)) * WORD_LIMIT
        return self._next_bits(power_of_two(32 - count)) if count > 0 else 0

    def below(self, limit: int) -> int:
        """The limit is above zero."""
        if limit < WORD_LIMIT:
            # The half keeps the logarithm clear of whole numbers.
            scale = power_of_two(31 - round_down(native_log2(limit + 0.5)))
            while True:
                number = self._next_bits(scale)
                if number < limit:
                    return number
        count = int_bit_length(limit)
        while True:
            number = self.bits(count)
            if number < limit:
                return number

    def save(self) -> tuple[int, ...]:
        self._ensure_seeded()
        while self.renewed < 624:
            self._renew(self.renewed)
        words = self.words.copy()
        words.append(self.position)
        return list_to_tuple(words)

    def restore(self, state: object) -> None:
        if not is_exact(unwrap(state), tuple):
            raise TypeError("state vector must be a tuple")
        words = [as_index(word) % WORD_LIMIT for word in as_tuple(state)]
        if len(words) != 625:
            raise ValueError("state vector is the wrong size")
        position = words.pop()
        if position > 624:
            raise ValueError("invalid state")
        self._load(words, position)


def new_twister() -> Twister:
    return Twister()
