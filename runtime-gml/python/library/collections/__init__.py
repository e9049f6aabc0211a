"""Containers beyond the built-in ones."""

from ._chain_map import ChainMap
from ._counter import Counter
from ._defaultdict import defaultdict
from ._deque import deque
from ._named_tuple import namedtuple
from ._ordered_dict import OrderedDict
from ._user_string import UserString
from ._wrappers import UserDict, UserList

__all__ = [
    "ChainMap",
    "Counter",
    "OrderedDict",
    "UserDict",
    "UserList",
    "UserString",
    "defaultdict",
    "deque",
    "namedtuple",
]
