"""The default of a parameter whose value an expanded method works out in its body.

It has a class of its own, so that the test for it is settled at compile time.
"""


class Absent:
    pass


ABSENT = Absent()
