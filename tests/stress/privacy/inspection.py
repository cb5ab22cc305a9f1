"""Looks for what must be hidden and for what must be there, as the next person and the last would."""

from tests.stress.privacy.page import Page
from tests.stress.privacy.world import KIOSK
from trainer.review.library.library import Library

RELOAD_S = 0.15
CATCH_UP_S = 61  # a station asks every minute whose games are to go
UPLOAD_S = 3


class Inspection:
    def __init__(self, world, model, oracle, people):
        self._world, self._model, self._oracle, self._people = world, model, oracle, people
        self._ledger, self._luck = world.ledger, world.ledger.luck
        self._wall = Page(world, KIOSK, oracle.on_page)

    def look_round(self, station):
        """Every page reloads, and a display subscribes. At `station` they also ask for all they can."""
        world, people = self._world, self._people
        self._oracle.subscribe_a_display()
        for name in world.live_stations:
            people.screens[name].open_link()
        if world.is_up(KIOSK):
            self._wall.open_link()
            world.wait_until(lambda: self._wall.link.is_open or self._wall.link.is_over)
            self._wall.link.send({"kind": "watch", "stations": world.stations})
        if world.is_up(station):
            for phone in people.phones[station]:
                phone.open_link()
            self._ask_for_everything(station)
        world.wait(RELOAD_S)
        self._oracle.judge()

    def audit(self):
        """With everything up, each rider goes to each station for what is theirs."""
        world, model, people = self._world, self._model, self._people
        for station in world.stations:
            people.stop(station)
        self._ledger.now_s += CATCH_UP_S
        world.wait(UPLOAD_S)
        for station in world.stations:
            self._check_the_disk(station)
            with_games = {game.owner for game in model.games if game.station == station}
            for rider in model.riders:
                if station == world.stations[0] or rider in with_games:
                    self._audit_rider(station, rider)

    def _audit_rider(self, station, rider):
        self._expect(self._people.sign_in(station, rider), f"{rider.name} cannot sign in")
        self._world.wait(0.5)
        self._oracle.judge()
        self.look_round(station)
        phone, listed = self._people.phone_at(station), []
        while page := phone.ask("GET", f"/me/sessions?skip={len(listed)}").json()["sessions"]:
            listed += [session["id"] for session in page]
        rides = rider.rides & self._oracle.kept_rides
        self._expect(rides <= set(listed), f"{rider.name} has lost the rides {rides - set(listed)}")
        self._ledger.seen["rides found in their rider's history"] += len(rides)
        self._oracle.judge()

    def _ask_for_everything(self, station):
        people, model = self._people, self._model
        screen, turn = people.screens[station], model.turns[station]
        games = [game for game in model.games if game.station == station and game.id]
        asked = []
        for page in (screen, *people.phones[station]):
            paths = ["/games", *(["/me", "/me/sessions"] if self._world.reaches_the_records(station) else [])]
            shown = model.games_shown(station, page.turn or turn, is_own_screen=page is screen)
            for game in self._luck.sample(games, min(2, len(games))):
                paths.append(f"/games/{game.id}" + self._luck.choice(["", "/notes", "/file"]))
            asked += [(page, path, page.begin("GET", path), shown) for path in paths]
        for page, path, request, shown in asked:
            page.finish(request)
            if path == "/games" and request.is_ok and page.turn in (None, turn):
                self._check_games(page, request.json(), shown)
            elif path.startswith("/games/") and not any(game.id and game.id in path for game in shown):
                self._ledger.seen["requests for another's game"] += 1
                if request.is_ok:
                    self._ledger.breach("no leak", f"{station} gave {path} to somebody else")
        if self._world.reaches_the_records(station):
            self._check_names(screen)

    def _check_games(self, page, entries, shown):
        notes = {entry["id"]: entry["notes"] for entry in entries}
        for game in shown:
            if game.id and game.owner in (None, *self._model.riders):
                self._expect(notes.get(game.id, -1) >= len(game.notes), f"{game} is not whole in {notes}")
                self._ledger.seen["games found by their owner"] += 1

    def _check_names(self, screen):
        request = screen.begin("GET", "/riders")  # the list to sign in from names everyone
        self._world.wait_until(lambda: request.is_over)
        if request.is_ok:
            listed = {each["name"]: each["locked"] for each in request.json()}
            if listed != (riders := {each.name: bool(each.pin) for each in self._model.riders}):
                self._ledger.breach("names stay gone", f"the riders are {listed}, and should be {riders}")

    def _check_the_disk(self, station):
        stored = {("game", entry.about.name) for entry in Library(self._world.folder / station).list()}
        for game in self._model.games:
            if game.station == station and game.owner not in (None, *self._model.riders):
                self._ledger.seen["games of deleted riders"] += 1
                if game.facts & stored:
                    self._ledger.breach("names stay gone", f"a deleted rider's {game} is on the disk")

    def _expect(self, holds, otherwise):
        if not holds:
            self._ledger.breach("no loss", otherwise)
