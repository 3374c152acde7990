"""The host's pages for getting a night ready: the roster and the rules."""

from aiohttp import web

from bunco_hw.control.stale_pages import rules_revision
from bunco_hw.game.group import Role
from bunco_hw.game.next_night import coming_up, next_night
from bunco_hw.game.night import Night
from bunco_hw.game.party import MIN_PLAYERS, players_in
from bunco_hw.game.rules import Rules
from bunco_hw.reports.people import People
from bunco_hw.web import replies, rules_form, rules_summary
from bunco_hw.web.daemon_client import DaemonClient
from bunco_hw.web.stored import known_people


class GuestPages:
    """The request handlers of these pages."""

    def __init__(self, daemon: DaemonClient) -> None:
        self._daemon = daemon

    async def people(self, request: web.Request) -> web.Response:
        """The roster or, with an identity, one person."""
        people = await known_people(self._daemon.state_dir)
        if "person" in request.query:
            return _persons_page(people, request.query["person"])
        return replies.page("host-people", **roster(people, coming_up(self._daemon.latest())))

    async def rules(self, request: web.Request) -> web.Response:
        night = self._daemon.latest()
        rules, ahead = rules_form.shown(night), next_night(night) if night.round else night
        return replies.page(
            "host-rules",
            topics=rules_summary.topics(rules, has_one_table=ahead.table_count == 1),
            other_questions=rules_summary.OTHER_QUESTIONS,
            usual=rules_form.answers(Rules()),
            answers=rules_form.answers(rules),
            begun=night.round,
            revision=rules_revision(night),
        )


def roster(people: People, night: Night) -> dict[str, object]:
    """What roster.html needs."""
    seated = set(map(night.person, players_in(night.seating)))
    members = {person.id for person in people.members}
    offers_members = not night.round and len(members) >= MIN_PLAYERS and members != seated
    return {
        "night": night,
        "people": people.all,
        "coming": seated,
        "just_members": len(members) if offers_members else 0,
    }


def _persons_page(people: People, identity: str) -> web.Response:
    if (person := people.get(identity)) is None:
        raise web.HTTPSeeOther("/host/people")
    group = people.night.group
    merged = {group.names[each] for each in group.merged}
    likely = people.alike(person.name, but=[person.id])
    return replies.page(
        "host-person",
        person=person,
        earlier_names=[name for name in person.spellings if name not in merged],
        others=[*likely, *(it for it in people.known if it is not person and it not in likely)],
        roles=Role,
    )
