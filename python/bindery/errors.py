"""All that Bindery raises."""


class Error(Exception):
    """Reads "FILE: POINTER: CAUSE", without the parts that are empty.

    `code` names the kind of failure, such as "malformed". `pointer` is the place in the file, such as "/accessors/3".
    """

    def __init__(self, code: str, cause: str, pointer: str = "", file: str = "") -> None:
        super().__init__(code, cause, pointer, file)  # pickle makes an exception again from these
        self.code = code
        self.cause = cause
        self.pointer = pointer
        self.file = file

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.pointer, self.cause) if part)


class InputError(Error):
    """A file is missing, broken, unwritable or beyond a limit. The renderer is still good."""


class ArgumentError(Error, ValueError):
    """A value is out of range or of the wrong shape, or an id is stale."""


class NotFoundError(Error, LookupError):
    """Nothing has that name or index. The message lists the choices."""


class DeviceError(Error, RuntimeError):
    """There is no device, it was lost, or it cannot do what was asked."""


def unexpected(name: str, value: object, expected: str) -> ArgumentError:
    return ArgumentError("invalid_argument", f"{name} is {value!r:.100}; expected {expected}")
