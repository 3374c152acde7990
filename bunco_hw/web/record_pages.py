"""The host's pages that are made from stored nights: history, sheets, corrections and photos."""

import asyncio
import os
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from aiohttp import web

from bunco_hw.control.protocol import AskAddPhoto
from bunco_hw.control.stale_pages import corrections_revision
from bunco_hw.errors import BuncoError
from bunco_hw.game.events import TripleAdded
from bunco_hw.game.next_night import coming_up, next_night
from bunco_hw.game.party import is_named
from bunco_hw.isolated import isolated
from bunco_hw.journal import photos
from bunco_hw.journal.archive import Archive
from bunco_hw.journal.backup import Damage, write_backup
from bunco_hw.reports import html
from bunco_hw.reports.history import dates_of, history, seasons_of, shown_dates
from bunco_hw.reports.record import Record
from bunco_hw.reports.summaries import summaries
from bunco_hw.table.faults import says_not_saving
from bunco_hw.web import replies
from bunco_hw.web.acting import reply
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.forms import number
from bunco_hw.web.held_parts import held
from bunco_hw.web.photo_upload import small_jpeg
from bunco_hw.web.stored import from_journal

TABLES_ON_A_PAGE = 150  # of all rounds together; a larger night is corrected a round at a time
UPLOAD_SECONDS = 120


class RecordPages:
    """The request handlers of these pages."""

    def __init__(self, daemon: DaemonClient) -> None:
        self._daemon = daemon
        self._state_dir = daemon.state_dir
        self._one_photo = asyncio.Lock()  # in the temporary folder, which may be in memory
        self._one_backup = asyncio.Lock()

    async def history(self, request: web.Request) -> web.Response:
        query = request.query
        dates = dates_of(query.get("season"), query.get("from"), query.get("to"))

        def render(stored: Archive) -> web.Response:
            found, group = summaries(stored, self._state_dir), stored.group()
            return replies.page(
                "host-history",
                history=history(found.nights, group, dates),
                damaged=found.damaged,
                currency=self._daemon.latest().rules.currency,
                seasons=seasons_of(shown_dates(found.nights, group)),
                not_counted={date: n for date, n in found.kit_dates.items() if date in found.past},
                files=Counter(night.file for night in found.past.values() if night.file),
                shows_season=group.shows_season,
                query=query,
                photos=photos.by_night(self._state_dir),
            )

        return await from_journal(self._state_dir, render)

    async def night(self, request: web.Request) -> web.Response:
        def render(record: Record) -> web.Response:
            its_photos = photos.by_night(self._state_dir).get(record.night.number, [])
            return replies.page("host-night", record=record, photos=its_photos)

        return await self._of_night(request, render)

    async def corrections(self, request: web.Request) -> web.Response:
        """Every round of a night or, once someone in one has been tapped, what can be put right."""
        try:
            asked = {key: number(request.query[key]) for key in request.query}
        except ValueError:
            raise web.HTTPNotFound(text="There is no such night, round or player.") from None

        def render(stored: Archive) -> web.Response:
            found = stored.night(asked["night"]) if "night" in asked else stored.latest_played()
            record, rounds = Record(*found), found.night.rounds
            chosen = rounds[asked.get("round", len(rounds)) - 1 :][:1]
            values: dict[str, object] = {"record": record, "is_named": is_named}
            if "player" in asked:
                if not chosen or asked["player"] not in chosen[0].tallies:
                    raise web.HTTPNotFound(text="That person did not play in that round.")
                played, player = chosen[0], asked["player"]
                added = [
                    (number, made.roll)
                    for number, made in found.night.standing_corrections
                    if isinstance(made, TripleAdded)
                    and (made.round, made.player) == (played.number, player)
                ]
                values |= {"added": added, "seen": corrections_revision(found.night)}
                return replies.page("host-correct", played=played, player=player, **values)
            values["held"] = held(found.night, f"/host/corrections?night={found.night.number}")
            fit = sum(len(played.tables) for played in rounds) <= TABLES_ON_A_PAGE
            return replies.page("host-corrections", rounds=rounds if fit else chosen, **values)

        return await from_journal(self._state_dir, render)

    async def blank_sheets(self, request: web.Request) -> web.Response:
        """The rules and score cards to print. ?next asks for the next night's, even in play."""

        def render(stored: Archive) -> web.Response:
            latest = stored.latest().night
            night = next_night(latest) if "next" in request.query else coming_up(latest)
            return replies.html(html.blank_sheets(night, has_pages=True))

        return await from_journal(self._state_dir, render)

    async def prize_sheet(self, request: web.Request) -> web.Response:
        return await self._of_night(request, lambda record: replies.html(html.prize_sheet(record)))

    async def download(self, request: web.Request) -> web.Response:
        ending = request.match_info["form"]

        def render(record: Record) -> web.Response:
            if ending == "html":
                response, how = replies.html(html.score_sheet(record)), "inline"
            else:
                body, how = record.as_csv().encode("utf-8-sig"), "attachment"
                response = web.Response(body=body, content_type="text/csv", charset="utf-8")
            response.headers["Content-Disposition"] = (
                f'{how}; filename="{record.file_name}.{ending}"'
            )
            return response

        return await self._of_night(request, render)

    async def backup(self, request: web.Request) -> web.StreamResponse:
        async with self._one_backup:
            try:
                file, damage = await asyncio.to_thread(self._backup_file)
            except BuncoError as error:
                raise web.HTTPConflict(text=str(error)) from None
            except OSError as error:
                text = f"The backup could not be made: {error.strerror}. Is the disk full?"
                raise web.HTTPInsufficientStorage(text=text) from None
        damage = damage._replace(unsaved=says_not_saving(self._daemon.health.faults))
        # A person is warned first. A script gets the file, whose name says if it lacks anything.
        is_a_person = "text/html" in request.headers.get("Accept", "")
        if damage.sentences and is_a_person and "anyway" not in request.query:
            file.close()
            return replies.page("host-backup", warnings=damage.sentences)
        ending = "-incomplete.backup" if damage.is_incomplete else ".backup"
        name = f"bunco-night-{self._daemon.latest().number}{ending}"
        attached = {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=file, headers=attached)

    def _backup_file(self) -> tuple[IO[bytes], Damage]:
        """A backup in a file that has no name, and so goes once it is closed."""
        # The service's cache is on the SD card, while its temporary folder is small.
        with TemporaryFile(dir=os.environ.get("CACHE_DIRECTORY")) as file:
            damage = write_backup(self._state_dir, file)
            file.seek(0)
            # On Windows `file` is only a wrapper, which aiohttp cannot send.
            return os.fdopen(os.dup(file.fileno()), "rb"), damage

    async def photo(self, request: web.Request) -> web.FileResponse:
        path = photos.path_of(self._state_dir, request.match_info["name"])
        if not path.is_file():
            raise web.HTTPNotFound(text="That photo has been removed.")
        # A photo is named for its content, so it never changes.
        return web.FileResponse(path, headers={"Cache-Control": "private, max-age=43200"})

    async def add_photo(self, request: web.Request) -> web.Response:
        async with self._one_photo:
            jpeg = await uploaded_jpeg(request)
        return reply([await self._daemon.act(AskAddPhoto(int(request.match_info["number"]), jpeg))])

    async def _of_night(
        self, request: web.Request, render: Callable[[Record], web.Response]
    ) -> web.Response:
        night = int(request.match_info["number"])
        return await from_journal(self._state_dir, lambda it: render(Record(*it.night(night))))


async def uploaded_jpeg(request: web.Request) -> bytes:
    """The picture in a request's body, made small."""
    async with _body_as_a_file(request) as upload:
        return await isolated("That picture", small_jpeg, upload)


@asynccontextmanager
async def _body_as_a_file(request: web.Request) -> AsyncIterator[Path]:
    """A temporary file with a request's body, which this process then need not hold."""
    with ExitStack() as stack:
        try:
            path = Path(stack.enter_context(TemporaryDirectory()), "upload")
            with path.open("wb") as file:
                async with asyncio.timeout(UPLOAD_SECONDS):
                    async for chunk in request.content.iter_any():
                        await asyncio.to_thread(file.write, chunk)
        except TimeoutError:
            raise web.HTTPRequestTimeout() from None
        except OSError as error:
            text = f"Not done: it could not be saved ({error.strerror})."
            raise web.HTTPInsufficientStorage(text=text) from None
        yield path
