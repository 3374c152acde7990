"""The daemon's end of the control socket. No client can hold up the loop or another client."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from pathlib import Path

import msgspec

from bunco_hw.control.protocol import Request
from bunco_hw.hal.contracts import Conversation
from bunco_hw.platforms import control_socket

MAX_REQUEST_BYTES = 620_000  # the largest photo, in base64
CLIENT_TIMEOUT = 5.0
MAX_SILENT_CLIENTS = 64  # with more than this, the client that has been silent longest is dropped

_decode = msgspec.json.Decoder(Request).decode


async def _converse(
    conversation: Conversation,
    reader: asyncio.StreamReader,
    writer: asyncio.StreamWriter,
    deadline: asyncio.Timeout,
) -> None:
    """Send a conversation's lines and pass it the client's, until either end stops."""

    async def listen() -> None:
        async for line in reader:
            conversation.hear(line)
            await asyncio.sleep(0)  # or a long queue of lines would hold up the loop

    speak = _stream(conversation.lines(), writer, deadline)
    halves = [asyncio.create_task(speak), asyncio.create_task(listen())]
    try:
        await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for half in halves:
            half.cancel()
        ends = await asyncio.gather(*halves, return_exceptions=True)
    for end in ends:
        if isinstance(end, Exception):
            raise end


async def _stream(
    lines: AsyncGenerator[object, None], writer: asyncio.StreamWriter, deadline: asyncio.Timeout
) -> None:
    """Send the lines for as long as the client keeps reading."""
    async with contextlib.aclosing(lines):
        async for line in lines:
            deadline.reschedule(asyncio.get_running_loop().time() + CLIENT_TIMEOUT)
            writer.write(msgspec.json.encode(line) + b"\n")
            await writer.drain()


@contextlib.asynccontextmanager
async def serving(
    state_dir: Path, answer: Callable[[Request], Awaitable[object]]
) -> AsyncIterator[None]:
    """Answer requests on the socket. The caller must hold the folder's lock."""
    clients: set[asyncio.Task[None]] = set()
    silent: dict[asyncio.StreamWriter, None] = {}  # in order of arrival

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async with asyncio.timeout(CLIENT_TIMEOUT) as deadline:
                if not secrets.compare_digest(await reader.readexactly(len(secret)), secret):
                    raise ConnectionRefusedError
                request = _decode(await reader.readline())
                silent.pop(writer, None)
                reply = await answer(request)
                if isinstance(reply, AsyncGenerator):
                    await _stream(reply, writer, deadline)
                elif isinstance(reply, Conversation):
                    await _converse(reply, reader, writer, deadline)
                else:
                    writer.write(msgspec.json.encode(reply) + b"\n")
                writer.close()
                await writer.wait_closed()
        except (OSError, EOFError, ValueError, RecursionError, msgspec.DecodeError):
            pass  # the client sent junk or too much, was too slow, or has gone: hang up
        finally:
            silent.pop(writer, None)
            if not writer.is_closing() or writer.transport.get_write_buffer_size():
                writer.transport.abort()

    def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if not control_socket.admits(writer.get_extra_info("socket"), state_dir):
            writer.transport.abort()
            return
        silent[writer] = None
        if len(silent) > MAX_SILENT_CLIENTS:
            del silent[oldest := next(iter(silent))]
            oldest.transport.abort()
        client = asyncio.create_task(serve(reader, writer))
        clients.add(client)
        client.add_done_callback(clients.discard)

    with control_socket.listening(state_dir) as (listener, secret):
        server = await asyncio.start_server(accept, sock=listener, limit=MAX_REQUEST_BYTES)
        try:
            yield
        finally:
            server.close()
            for client in clients:
                client.cancel()
            await asyncio.gather(*clients, return_exceptions=True)
