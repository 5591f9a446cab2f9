"""The event loop that serves the pages."""

import asyncio
import socket
import sys
from typing import Any

# ERROR_NETNAME_DELETED, and ERROR_SEM_TIMEOUT.
_CALLER_HAS_GONE = (64, 121)

if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        """Python's own stops listening for good when a phone drops out as it connects.

        The selector loop doesn't, but on Windows it fails beyond 512 connections.
        """

        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._accept_next(listener))

        async def _accept_next(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError as error:
                    if not (
                        isinstance(error, ConnectionError) or error.winerror in _CALLER_HAS_GONE
                    ):
                        raise

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

else:
    new_loop = asyncio.new_event_loop
