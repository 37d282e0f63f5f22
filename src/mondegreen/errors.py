"""The exceptions that the package raises."""


class MondegreenError(Exception):
    """The base class of this package's errors. The message gives the cause and the fix."""


class DataError(MondegreenError):
    """A record, a file of records or an input to `parse` cannot be used."""


class ModelFileError(MondegreenError):
    """A model file cannot be read or written."""


class UsageError(MondegreenError):
    """An argument is out of range, or the call needs an extra that is not installed."""
