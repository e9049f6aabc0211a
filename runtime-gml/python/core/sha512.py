"""SHA-512, which turns a text into a seed. A word is two ints of 32 bits, the high one first."""

from .byte_data import hex_data
from .integers import int_from_bytes, int_to_bytes
from .number_natives import int_abs, int_quotient, int_remainder, power_of_two
from .number_parsing import digits_value
from .text_natives import substring

# The fractions of the square roots of the first 8 primes, and of the cube roots of the first 80.
SHA512_START = (
    "6a09e667f3bcc908bb67ae8584caa73b3c6ef372fe94f82ba54ff53a5f1d36f1510e527fade682d1"
    "9b05688c2b3e6c1f1f83d9abfb41bd6b5be0cd19137e2179"
)
SHA512_ROUNDS = (
    "428a2f98d728ae227137449123ef65cdb5c0fbcfec4d3b2fe9b5dba58189dbbc3956c25bf348b538"
    "59f111f1b605d019923f82a4af194f9bab1c5ed5da6d8118d807aa98a303024212835b0145706fbe"
    "243185be4ee4b28c550c7dc3d5ffb4e272be5d74f27b896f80deb1fe3b1696b19bdc06a725c71235"
    "c19bf174cf692694e49b69c19ef14ad2efbe4786384f25e30fc19dc68b8cd5b5240ca1cc77ac9c65"
    "2de92c6f592b02754a7484aa6ea6e4835cb0a9dcbd41fbd476f988da831153b5983e5152ee66dfab"
    "a831c66d2db43210b00327c898fb213fbf597fc7beef0ee4c6e00bf33da88fc2d5a79147930aa725"
    "06ca6351e003826f142929670a0e6e7027b70a8546d22ffc2e1b21385c26c9264d2c6dfc5ac42aed"
    "53380d139d95b3df650a73548baf63de766a0abb3c77b2a881c2c92e47edaee692722c851482353b"
    "a2bfe8a14cf10364a81a664bbc423001c24b8b70d0f89791c76c51a30654be30d192e819d6ef5218"
    "d69906245565a910f40e35855771202a106aa07032bbd1b819a4c116b8d2d0c81e376c085141ab53"
    "2748774cdf8eeb9934b0bcb5e19b48a8391c0cb3c5c95a634ed8aa4ae3418acb5b9cca4f7763e373"
    "682e6ff3d6b2b8a3748f82ee5defb2fc78a5636f43172f6084c87814a1f0ab728cc702081a6439ec"
    "90befffa23631e28a4506cebde82bde9bef9a3f7b2c67915c67178f2e372532bca273eceea26619c"
    "d186b8c721c0c207eada7dd6cde0eb1ef57d4f7fee6ed17806f067aa72176fba0a637dc5a2c898a6"
    "113f9804bef90dae1b710b35131c471b28db77f523047d8432caab7b40c724933c9ebe0a15c9bebc"
    "431d67c49c100d4c4cc5d4becb3e42b6597f299cfc657e2a5fcb6fab3ad6faec6c44198c4a475817"
)


def half_words(data: list[int]) -> list[int]:
    return [int_from_bytes(data[at : at + 4], False, False) for at in range(0, len(data), 4)]


def shifted_half(words: list[int], at: int, half: int, count: int, rotates: bool) -> int:
    """The high (0) or low (1) half of a word that is shifted or rotated to the right."""
    if count > 32:
        half = 1 - half
        count -= 32
    unit = power_of_two(count)
    entering = int_remainder(words[at + 1 - half], unit) if rotates or half == 1 else 0
    return int_quotient(words[at + half], unit) + entering * power_of_two(32 - count)


def stirred_half(words: list[int], at: int, half: int, counts: tuple[int, int, int]) -> int:
    """Two rotations and a third one, which a negative count makes a shift."""
    first = shifted_half(words, at, half, counts[0], True)
    second = shifted_half(words, at, half, counts[1], True)
    return first ^ second ^ shifted_half(words, at, half, int_abs(counts[2]), counts[2] > 0)


def carry_word(words: list[int], at: int) -> None:
    words[at] = (words[at] + int_quotient(words[at + 1], 4294967296)) % 4294967296
    words[at + 1] %= 4294967296


def sha512_block(state: list[int], words: list[int]) -> None:
    for at in range(32, 160, 2):
        for half in range(2):
            near = stirred_half(words, at - 4, half, (19, 61, -6))
            far = stirred_half(words, at - 30, half, (1, 8, -7))
            words.append(near + far + words[at - 14 + half] + words[at - 32 + half])
        carry_word(words, at)
    # Each round appends a word to both lists, whose last four are the working variables.
    upper = state[6:8] + state[4:6] + state[2:4] + state[0:2]
    lower = state[14:16] + state[12:14] + state[10:12] + state[8:10]
    for at in range(0, 160, 2):
        for half in range(2):
            index = at + half
            a, b, c = upper[index + 6], upper[index + 4], upper[index + 2]
            e, f, g = lower[index + 6], lower[index + 4], lower[index + 2]
            total = lower[index] + words[index] + stirred_half(lower, at + 6, half, (14, 18, 41))
            total += digits_value(substring(SHA512_ROUNDS, index * 8, 8), 16) + (g ^ (e & (f ^ g)))
            lower.append(upper[index] + total)
            majority = (a & b) + (c & (a ^ b))
            upper.append(total + majority + stirred_half(upper, at + 6, half, (28, 34, 39)))
        carry_word(upper, at + 8)
        carry_word(lower, at + 8)
    for at in range(0, 8, 2):
        for half in range(2):
            state[at + half] += upper[166 - at + half]
            state[at + half + 8] += lower[166 - at + half]
        carry_word(state, at)
        carry_word(state, at + 8)


def sha512_digest(data: list[int]) -> list[int]:
    length = int_to_bytes(len(data) * 8, 16, False, False)
    words = half_words(data + [128] + [0] * ((111 - len(data)) % 128) + length)
    state = half_words(hex_data(SHA512_START))
    for at in range(0, len(words), 32):
        sha512_block(state, words[at : at + 32])
    digest: list[int] = []
    for word in state:
        digest.extend(int_to_bytes(word, 4, False, False))
    return digest
