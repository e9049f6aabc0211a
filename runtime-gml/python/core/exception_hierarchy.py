"""The built-in exceptions below BaseException. They all have its fields."""

from .exception_classes import ExceptionRecord
from .intrinsics import builtin


@builtin("Exception")
class Exception(ExceptionRecord):
    pass


@builtin("GeneratorExit")
class GeneratorExit(ExceptionRecord):
    pass


@builtin("KeyboardInterrupt")
class KeyboardInterrupt(ExceptionRecord):
    pass


@builtin("ArithmeticError")
class ArithmeticError(Exception):
    pass


@builtin("AssertionError")
class AssertionError(Exception):
    pass


@builtin("BufferError")
class BufferError(Exception):
    pass


@builtin("EOFError")
class EOFError(Exception):
    pass


@builtin("LookupError")
class LookupError(Exception):
    pass


@builtin("MemoryError")
class MemoryError(Exception):
    pass


@builtin("ReferenceError")
class ReferenceError(Exception):
    pass


@builtin("RuntimeError")
class RuntimeError(Exception):
    pass


@builtin("StopAsyncIteration")
class StopAsyncIteration(Exception):
    pass


@builtin("SystemError")
class SystemError(Exception):
    pass


@builtin("TypeError")
class TypeError(Exception):
    pass


@builtin("ValueError")
class ValueError(Exception):
    pass


@builtin("Warning")
class Warning(Exception):
    pass


@builtin("FloatingPointError")
class FloatingPointError(ArithmeticError):
    pass


@builtin("OverflowError")
class OverflowError(ArithmeticError):
    pass


@builtin("ZeroDivisionError")
class ZeroDivisionError(ArithmeticError):
    pass


@builtin("ModuleNotFoundError")
class ModuleNotFoundError(ImportError):
    pass


@builtin("IndexError")
class IndexError(LookupError):
    pass


@builtin("KeyError")
class KeyError(LookupError):
    def __str__(self) -> str:
        return repr(self.arguments[0]) if len(self.arguments) == 1 else self._text()


@builtin("UnboundLocalError")
class UnboundLocalError(NameError):
    pass


@builtin("BlockingIOError")
class BlockingIOError(OSError):
    pass


@builtin("ChildProcessError")
class ChildProcessError(OSError):
    pass


@builtin("ConnectionError")
class ConnectionError(OSError):
    pass


@builtin("FileExistsError")
class FileExistsError(OSError):
    pass


@builtin("FileNotFoundError")
class FileNotFoundError(OSError):
    pass


@builtin("InterruptedError")
class InterruptedError(OSError):
    pass


@builtin("IsADirectoryError")
class IsADirectoryError(OSError):
    pass


@builtin("NotADirectoryError")
class NotADirectoryError(OSError):
    pass


@builtin("PermissionError")
class PermissionError(OSError):
    pass


@builtin("ProcessLookupError")
class ProcessLookupError(OSError):
    pass


@builtin("TimeoutError")
class TimeoutError(OSError):
    pass


@builtin("BrokenPipeError")
class BrokenPipeError(ConnectionError):
    pass


@builtin("ConnectionAbortedError")
class ConnectionAbortedError(ConnectionError):
    pass


@builtin("ConnectionRefusedError")
class ConnectionRefusedError(ConnectionError):
    pass


@builtin("ConnectionResetError")
class ConnectionResetError(ConnectionError):
    pass


@builtin("NotImplementedError")
class NotImplementedError(RuntimeError):
    pass


@builtin("RecursionError")
class RecursionError(RuntimeError):
    pass


@builtin("IndentationError")
class IndentationError(SyntaxError):
    pass


@builtin("TabError")
class TabError(IndentationError):
    pass


@builtin("UnicodeError")
class UnicodeError(ValueError):
    pass


@builtin("UnicodeDecodeError")
class UnicodeDecodeError(UnicodeError):
    pass


@builtin("UnicodeEncodeError")
class UnicodeEncodeError(UnicodeError):
    pass


@builtin("UnicodeTranslateError")
class UnicodeTranslateError(UnicodeError):
    pass


@builtin("BytesWarning")
class BytesWarning(Warning):
    pass


@builtin("DeprecationWarning")
class DeprecationWarning(Warning):
    pass


@builtin("EncodingWarning")
class EncodingWarning(Warning):
    pass


@builtin("FutureWarning")
class FutureWarning(Warning):
    pass


@builtin("ImportWarning")
class ImportWarning(Warning):
    pass


@builtin("PendingDeprecationWarning")
class PendingDeprecationWarning(Warning):
    pass


@builtin("ResourceWarning")
class ResourceWarning(Warning):
    pass


@builtin("RuntimeWarning")
class RuntimeWarning(Warning):
    pass


@builtin("SyntaxWarning")
class SyntaxWarning(Warning):
    pass


@builtin("UnicodeWarning")
class UnicodeWarning(Warning):
    pass


@builtin("UserWarning")
class UserWarning(Warning):
    pass


IOError = OSError
EnvironmentError = OSError
