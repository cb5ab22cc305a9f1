"""Who may see what, as docs/gym.md, riders.md and review.md have it. It imports nothing of the product.

A fact is a kind and a value that can be told in any bytes: every FTP, ride, game and note has its own.
"""

import re
from dataclasses import dataclass, field

NAMES = ("Annabel", "Kwame", "Ximena", "Oluchi", "Torvald", "Priyanka")  # few, so that there are namesakes
FIRST_FTP_W = 201  # above the one that is shown where none was given

_FACTS = re.compile(
    rb'(?P<name>%b)|"ftp(?:_w)?": ?(?P<ftp>\d+)|"(?:id|session)": ?"(?P<ride>[0-9a-f]{32})"'
    rb"|(?P<game>game-\d+)|(?P<note>note-\d+)" % "|".join(NAMES).encode()
)


def facts_in(data):
    found = {(match.lastgroup, match[match.lastgroup].decode()) for match in _FACTS.finditer(data)}
    return {(kind, value) for kind, value in found if kind != "ftp" or int(value) >= FIRST_FTP_W}


@dataclass(eq=False)
class Rider:
    name: str
    ftp_w: int
    pin: str | None = None
    is_private: bool = False
    rides: set = field(default_factory=set)
    typed_ftps: set = field(default_factory=set)  # which their history shows


@dataclass(eq=False)
class Turn:
    """One person's time at a station. With no `rider` they are a guest, or nobody has come yet."""

    rider: Rider | None = None
    is_signed_in: bool = False
    has_ridden: bool = False
    facts: set = field(default_factory=set)  # their rides in it, and any FTP that they typed
    known_as: Rider | None = None  # the rider as the station last could hear of them

    def learn(self):
        self.known_as = self.rider and Rider(**vars(self.rider))

    @property
    def member(self):
        return self.rider if self.is_signed_in else None

    @property
    def is_private(self):
        return self.known_as is not None and self.known_as.is_private

    @property
    def typed_ftps(self):
        return {fact for fact in self.facts if fact[0] == "ftp"}

    def add_ride(self, ride):
        self.facts.add(("ride", ride))
        if self.rider:
            self.rider.rides.add(ride)
            self.rider.typed_ftps |= self.typed_ftps

    def own_facts(self):
        known = self.known_as
        return self.facts | ({("name", known.name), ("ftp", str(known.ftp_w))} if known else set())


@dataclass(eq=False)
class Game:
    station: str
    owner: Rider | None
    turn: Turn
    facts: set
    id: str | None = None  # once it has been acknowledged
    notes: set = field(default_factory=set)  # those acknowledged


class Model:
    def __init__(self, stations, in_gym):
        self.in_gym = in_gym
        self.riders, self.games = [], []
        self.turns = {station: Turn() for station in stations}

    def named(self, name):
        return next((rider for rider in self.riders if rider.name == name), None)

    def sign_in(self, station, rider):
        """Someone who signs in after riding keeps that ride."""
        before = self.turns[station]
        if rider is None or before.member is not rider:
            self.turns[station] = Turn(rider, is_signed_in=True)
            if rider and before.rider is rider:
                self.turns[station].facts, self.turns[station].has_ridden = before.facts, before.has_ridden
        self.turns[station].learn()

    def start(self, station, rider):
        """One in another's name takes the station. At home a guest is of the household, and keeps it."""
        turn = self.turns[station]
        is_taken = turn.rider or turn.is_signed_in or (self.in_gym and self._is_used(turn))
        if rider is not turn.rider and is_taken:
            turn = self.turns[station] = Turn(facts=set() if rider or turn.member else turn.typed_ftps)
        if rider is not turn.rider:
            turn.rider = rider
            turn.learn()
        turn.has_ridden = True

    def pass_on(self, station):
        self.turns[station] = Turn()

    def time_out(self, station):
        """At home, a session that nobody signed in for stays on show."""
        turn = self.turns[station]
        if turn.is_signed_in or turn.is_private or (self.in_gym and (turn.facts or self._is_used(turn))):
            self.pass_on(station)

    def join(self, station, rider):
        self.riders.append(rider)
        for game in self.games:
            if game.turn is self.turns[station] and game.owner is None:
                game.owner = rider

    def follow_rider(self, station):
        """The station has had time to hear of its rider."""
        turn = self.turns[station]
        if not (rider := turn.rider):
            return
        if rider not in self.riders or rider.pin not in (None, turn.known_as.pin):
            self.pass_on(station)
        else:
            turn.learn()

    def games_shown(self, station, turn, *, is_own_screen):
        def is_shown(game):
            if game.owner is None:
                return game.turn is turn or (is_own_screen and not self.in_gym)
            return game.turn is turn or game.owner is turn.member

        return [game for game in self.games if game.station == station and is_shown(game)]

    def for_a_page(self, station, turn, *, is_own_screen):
        facts = turn.own_facts()
        facts.update(*(game.facts for game in self.games_shown(station, turn, is_own_screen=is_own_screen)))
        if member := turn.member:
            facts |= member.typed_ftps | {("ride", each) for each in member.rides}
        return facts

    def for_a_display(self, station):
        """A private rider's figures may show there, with no name and no heart rate."""
        turn = self.turns[station]
        facts = turn.own_facts() if turn.has_ridden else set()
        if turn.is_private:
            return {fact for fact in facts if fact[0] != "name"}
        return facts | {("heart rate", station)}

    def for_the_wall(self, live_stations):
        facts = {("rank", rider.name) for rider in self.riders if rider.rides and not rider.is_private}
        for station in live_stations:
            if not self.turns[station].is_private:
                facts |= {fact for fact in self.for_a_display(station) if fact[0] in ("name", "ride")}
                facts |= {("figures", station), ("ratings", station)}
        return facts

    def offered(self):
        """The names that a home's station lists for anyone to start."""
        return [] if self.in_gym else [each.name for each in self.riders if not (each.pin or each.is_private)]

    def _is_used(self, turn):
        return turn.has_ridden or any(game.turn is turn for game in self.games)
