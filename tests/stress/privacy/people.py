"""What riders, guests and the staff do. Each action says whether it succeeded, and tells the model."""

import itertools
from collections import defaultdict, deque

from tests.rigs.game_files import random_game
from tests.stress.privacy.model import FIRST_FTP_W, NAMES, Game, Rider
from tests.stress.privacy.page import Page
from trainer.review.file.game_file import encode

LOCAL_GRACE_S = 0.5  # for what is done at a station to show there, on the wall and on displays
REMOTE_GRACE_S = 3.5  # a station asks about its rider every 2 s, and the leaderboard is read every 3
RATED_AFTER_S = 40
PHONES_KEPT = 3  # at each station: their owners leave, but they go on listening and asking


class People:
    def __init__(self, world, model, oracle):
        self.screens = {name: Page(world, name, oracle.on_page) for name in world.stations}
        self.phones = defaultdict(deque)
        self._world, self._model, self._oracle = world, model, oracle
        self._ledger, self._luck = world.ledger, world.ledger.luck
        self._numbers, self._ftps_w = itertools.count(1000), itertools.cycle(range(FIRST_FTP_W, 700))

    def phone_at(self, station):
        """That of whoever has the station."""
        turn = self._model.turns[station]
        mine = (phone for phone in self.phones[station] if phone.turn is turn and phone.is_linked)
        return next(mine, None) or self._new_phone(station)

    def page_at(self, station):
        return self.phone_at(station) if self._luck.random() < 0.7 else self.screens[station]

    def phase_at(self, station):
        return self._oracle.sessions[station].get("phase", "idle")

    def join(self, station):
        luck, model = self._luck, self._model
        pin = self._new_pin() if luck.random() < (0.9 if model.in_gym else 0.4) else None
        rider = Rider(self._name_to_take(), next(self._ftps_w), pin, luck.random() < 0.3)
        form = {"name": rider.name, "ftp_w": rider.ftp_w, "pin": pin, "private": rider.is_private}
        request = self.phone_at(station).begin("POST", "/riders", form)  # the answer is the form again
        self._world.wait_until(lambda: request.is_over)
        if request.is_ok:
            self._forbid(model.named(rider.name), f"a second {rider.name} joined")
            self._forbid(model.in_gym and not pin, "someone joined a gym with no PIN")
            model.join(station, rider)
        return request.is_ok

    def sign_in(self, station, rider=None):
        model, luck = self._model, self._luck
        is_honest = rider is not None or luck.random() < 0.9
        name = rider.name if rider else self._some_name()
        rider, before = model.named(name), model.turns[station]
        pin = rider.pin if rider and is_honest else luck.choice([None, "0000"])
        page = self._newcomer(station, rider)
        if is_ok := self._command(page, "sign_in", rider=name, pin=pin):
            self._forbid(name != "guest" and not rider, f"{name} signed in, and there is no such rider")
            self._forbid(rider and rider.pin not in (None, pin), f"{name} signed in without their PIN")
            model.sign_in(station, rider)
            self._follow_the_taker(page, before)
        return is_ok

    def sign_out(self, station):
        screen = self.screens[station]
        command_id = self.page_at(station).send("sign_out")
        if is_ok := screen.reply_to(command_id).get("ok"):
            self._model.pass_on(station)
        return is_ok

    def ride(self, station, **choices):
        model, before = self._model, self._model.turns[station]
        name = None if before.is_signed_in and self._luck.random() < 0.8 else self._some_name()
        is_known_here = name is None or (before.rider and name == before.known_as.name)
        rider = before.rider if is_known_here else model.named(name)
        if is_new := name not in (None, "guest") and rider is None:
            rider = Rider(name, next(self._ftps_w))
            choices["ftp"] = rider.ftp_w
        page = self._newcomer(station, rider)
        if is_ok := self._command(page, "start", rider=name, **choices):
            self._forbid(is_new and model.in_gym, f"a ride made {name} a member, who has no PIN")
            self._forbid(rider and rider.pin and rider is not before.rider, f"{name} rode without their PIN")
            model.riders += [rider] * is_new
            model.start(station, rider)
            self._oracle.ridden_in[station] = model.turns[station]
            self._follow_the_taker(page, before)
            self._ledger.seen["rides of " + ("guests" if rider is None else "riders")] += 1
        return is_ok

    def ride_a_programme(self, station):
        return self.ride(station, programme="quick")

    def play_on_and_stop(self, station):
        """For long enough that the wall may have ratings to show."""
        self._world.wait(RATED_AFTER_S)
        return self.stop(station)

    def skip(self, station):
        return self._command(self.page_at(station), "skip")

    def pause(self, station):
        return self._command(self.page_at(station), "pause")

    def stop(self, station):
        return self._command(self.page_at(station), "stop")

    def choose_an_ftp(self, station):
        ftp_w = next(self._ftps_w)
        if is_ok := self._command(self.page_at(station), "choose", ftp=ftp_w):
            self._model.turns[station].facts.add(("ftp", str(ftp_w)))
        return is_ok

    def save(self, station, meanwhile=None):
        """`meanwhile` is done while the file is being written."""
        turn, page = self._model.turns[station], self.page_at(station)
        game, name = self._new_game(station, turn.rider, ("ride", self._oracle.sessions[station]["id"]))
        command_id = page.send("save", name=name)
        self._interrupt(meanwhile)
        return self._acknowledge(game, self.screens[station].reply_to(command_id).get("game"))

    def upload(self, station, meanwhile=None):
        page = self.page_at(station)
        game, name = self._new_game(station, self._model.turns[station].member)
        request = page.begin("POST", "/games/upload", encode(random_game(frames=2, name=name)))
        self._interrupt(meanwhile)
        return self._acknowledge(game, page.finish(request).is_ok and request.json()["id"])

    def write_a_note(self, station):
        page = self.page_at(station)
        shown = self._model.games_shown(station, self._model.turns[station], is_own_screen=not page.turn)
        if not (games := [game for game in shown if game.id]):
            return False
        game, text = self._luck.choice(games), f"note-{next(self._numbers)}"
        game.facts.add(("note", text))
        note = {"id": text, "tick": 0, "text": text}
        if is_ok := page.ask("PATCH", f"/games/{game.id}/notes/{text}", {"was": None, "now": note}).is_ok:
            game.notes.add(text)
        return is_ok

    def change_privacy(self, station):
        rider = self._model.turns[station].member
        if is_ok := rider and self._change(station, private=not rider.is_private):
            rider.is_private = not rider.is_private
            self._spread(rider)
        return is_ok

    def change_pin(self, station):
        turn, luck = self._model.turns[station], self._luck
        if not (rider := turn.member):
            return False
        pin, given = luck.choice([None, *[self._new_pin()] * 3]), luck.choice([None, *[rider.pin] * 5])
        if is_ok := self._change(station, pin=pin, current_pin=given):
            self._forbid(rider.pin != given, f"{rider.name}'s PIN was changed without giving it")
            self._forbid(self._model.in_gym and rider.pin and not pin, "a gym's member removed their PIN")
            rider.pin = pin
            turn.learn()
            self._spread(rider)
        return is_ok

    def staff_add(self, _):
        rider = Rider(self._name_to_take(), next(self._ftps_w))
        if is_ok := self._world.rider_command("add", rider.name, "--ftp", str(rider.ftp_w)):
            self._forbid(self._model.named(rider.name), f"a second {rider.name} was added")
            self._model.riders.append(rider)
        return is_ok

    def staff_rename(self, station):
        rider, name = self._some_rider(station), self._name_to_take()
        if is_ok := rider and self._world.rider_command("set", rider.name, "--name", name):
            rider.name = name
            self._spread(rider)
        return is_ok

    def staff_lock(self, station):
        rider, pin = self._some_rider(station), self._new_pin()
        if is_ok := rider and self._world.rider_command("lock", rider.name, typed=f"{pin}\n{pin}\n"):
            rider.pin = pin
            self._spread(rider)
        return is_ok

    def staff_unlock(self, station):
        rider = self._some_rider(station)
        if is_ok := rider and self._world.rider_command("unlock", rider.name):
            rider.pin = None
            self._spread(rider)
        return is_ok

    def staff_delete(self, station):
        """The rider may store a game before their station hears of it."""
        world, rider = self._world, self._some_rider(station)
        is_here = rider and rider is self._model.turns[station].member
        page = self.phone_at(station) if is_here else None
        if is_ok := rider and world.rider_command("delete", rider.name, "--yes"):
            self._model.riders.remove(rider)
            if page and world.is_linked(station):
                content = encode(random_game(frames=2, name=self._new_game(station, rider)[1]))
                page.begin("POST", "/games/upload", content)
                page.send("save", name=self._new_game(station, rider)[1])
            self._spread(rider)
        return is_ok

    def follow_riders(self):
        for station in filter(self._world.reaches_the_records, self._world.stations):
            self._model.follow_rider(station)

    def _spread(self, rider):
        for station in self._world.live_stations:
            if self._model.turns[station].rider is rider and self._luck.random() < 0.6:
                self._hurry_on(station)
        self._world.wait(REMOTE_GRACE_S)
        self.follow_riders()

    def _hurry_on(self, station):
        """Straight after a change to them, the rider starts again, or their next part."""
        turn, screen = self._model.turns[station], self.screens[station]
        if self._oracle.sessions[station].get("programme"):
            is_ok = self.phase_at(station) == "finished" or self._command(screen, "skip")
            is_ok = is_ok and self._command(screen, "skip")
        else:
            name = None if turn.is_signed_in or turn.rider.name != turn.known_as.name else turn.rider.name
            is_meant = turn.is_signed_in or (name and turn.rider in self._model.riders)
            is_ok = is_meant and self._command(screen, "start", rider=name)
        if is_ok:
            self._world.wait(0.1)
            if not self._oracle.sessions[station]["recorded"]:  # it had heard, and this is a guest's
                self._model.follow_rider(station)
                turn = self._model.turns[station]
            turn.has_ridden, self._oracle.ridden_in[station] = True, turn
            self._oracle.allow_meanwhile()
            self._ledger.seen["starts straight after a change to their rider"] += 1

    def _new_phone(self, station):
        phone = Page(self._world, station, self._oracle.on_page, self._model.turns[station])
        phone.scan(self.screens[station])
        phone.open_link()
        self.phones[station].append(phone)
        if len(self.phones[station]) > PHONES_KEPT:
            self.phones[station].popleft().link.close()
        return phone

    def _newcomer(self, station, rider):
        """The last person's phone stays open beside theirs."""
        if rider is self._model.turns[station].rider or self._luck.random() < 0.2:
            return self.page_at(station) if rider else self.screens[station]
        return self._new_phone(station)

    def _follow_the_taker(self, page, before):
        if page.turn and (turn := self._model.turns[page.server]) is not before:
            self._oracle.carry_over(page, turn)

    def _command(self, page, action, **fields):
        reply = (
            self.screens[page.server].reply_to(page.send(action, **fields))
            if self._world.is_linked(page.server)
            else {}
        )
        self._ledger.note(f"    {action} {fields}: {reply.get('error') or reply.get('ok')}")
        return reply.get("ok")

    def _change(self, station, **changes):
        return self.page_at(station).ask("PATCH", "/me", changes).is_ok

    def _new_game(self, station, owner, *rides):
        name = f"game-{next(self._numbers)}"
        turn = self._model.turns[station]
        self._model.games.append(game := Game(station, owner, turn, {("game", name), *rides}))
        self._oracle.allow_meanwhile()
        return game, name

    def _interrupt(self, meanwhile):
        if meanwhile:
            self._world.wait(self._luck.uniform(0.1, 0.8))
            meanwhile()

    def _acknowledge(self, game, game_id):
        """Saving one moment twice gives one game."""
        games = self._model.games
        if game_id and (twin := next((each for each in games if each.id == game_id), None)):
            twin.facts |= game.facts
            games.remove(game)
        elif game_id:
            game.id = game_id
        return bool(game_id)

    def _some_name(self):
        present = [turn.rider for turn in self._model.turns.values() if turn.rider]
        names = [rider.name for rider in (*self._model.riders, *present)]
        return self._luck.choice([*names * 3, "guest", "guest", self._luck.choice(NAMES)])

    def _name_to_take(self):
        """Mostly a free one, which somebody else may have had."""
        free = [name for name in NAMES if not self._model.named(name)]
        return self._luck.choice([*free * 3, *NAMES])

    def _some_rider(self, station):
        riders, present = self._model.riders, self._model.turns[station].rider
        return self._luck.choice(riders + [present] * 6 * (present in riders)) if riders else None

    def _new_pin(self):
        return str(next(self._numbers))

    def _forbid(self, has_happened, what):
        if has_happened:
            self._ledger.breach("no way in", what)
