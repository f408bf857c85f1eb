"""Ctrl-C, in the form that the driver heeds."""

from asyncio import CancelledError


class InterruptError(KeyboardInterrupt, CancelledError):
    """After a plain KeyboardInterrupt the driver waits for the rest of its answer.

    After a cancellation it drops the connection, and the server then ends the query.
    """
