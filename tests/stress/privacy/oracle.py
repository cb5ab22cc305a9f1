"""Holds all that pages and displays are sent against the model.

While an action is under way, whatever was allowed before it or after it may be seen: so the time that an
action waits is its grace. After that only the new state counts, also for pages and displays that come late.
A phone has no grace: it may never see anything of a turn that is not its owner's.
"""

import json
import re
from collections import defaultdict

from tests.stress.privacy.broker import may
from tests.stress.privacy.model import facts_in
from tests.stress.privacy.world import KIOSK

OFFER_GRACE_S = 11  # a home's list of riders is read every 10 s
KEPT_AFTER_S = 3  # a crash may lose the last 2 s of a ride

_HEART_RATE = re.compile(rb'(?:heart_rate_bpm|"bpm)":\d')


class Oracle:
    def __init__(self, world, model):
        self.sessions = defaultdict(dict)  # the newest of each station
        self.kept_rides = set()
        self.ridden_in = {}  # by station, the turn of its last start
        self.left_on_the_broker = defaultdict(set)  # by a station that has gone, where nobody can clear it
        self.ever_displayed = defaultdict(set)
        self._world, self._model, self._ledger = world, model, world.ledger
        self._sightings = defaultdict(dict)
        self._rides, self._new_rides = set(), {}
        self._offered, self._offered_until_s = set(), {}
        self._for_phones = defaultdict(set)
        self._allowed = defaultdict(set)
        world.listeners.append(self._on_broker)

    def on_page(self, page, data):
        if page.server == KIOSK:
            self._note(("wall", KIOSK), _facts_on_the_wall(data), data)
        elif not data.startswith(b'{"topic":"status"'):  # it lists riders, as a page may for signing in
            self._note(("phone", page) if page.turn else ("own screen", page.server), facts_in(data), data)

    def subscribe_a_display(self):
        if self._world.broker.is_up:
            for topic, payload in self._world.broker.retained.items():
                self._on_display(topic, payload)

    def judge(self):
        """Call it once the model has followed what was done."""
        self._attribute_new_rides()
        before, self._allowed = self._allowed, self._allowed_now()
        for (kind, who), seen in self._sightings.items():
            if kind == "phone":
                allowed = self._for_phones[who.turn] | self._for_phones.pop(who, set())
            else:
                allowed = before[kind, who] | self._allowed[kind, who]
            for fact, (at_s, data) in seen.items():
                if fact in allowed or at_s < self._offered_until_s.get(fact, 0):
                    self._ledger.seen[f"{kind} rightly saw: {fact[0]}"] += 1
                else:
                    where = f"{kind} of {getattr(who, 'server', who)}"
                    self._ledger.breach("no leak", f"the {where} got {fact} at {at_s:.2f}: {data[:1200]}")
        self._sightings.clear()

    def allow_meanwhile(self):
        """The model's present state, which will have passed by the end of this action."""
        self._attribute_new_rides()
        for audience, facts in self._allowed_now().items():
            self._allowed[audience] |= facts

    def carry_over(self, phone, turn):
        """The phone that took the station carries on. Until now it had the last person's code."""
        self._for_phones[phone], phone.turn = self._for_phones[phone.turn], turn

    def _allowed_now(self):
        world, model = self._world, self._model
        offered = {("offer", name) for name in model.offered()}
        self._offered_until_s |= dict.fromkeys(self._offered | offered, self._ledger.now_s + OFFER_GRACE_S)
        self._offered = offered
        on_show = set(world.live_stations) - world.broker.cut_off
        allowed = defaultdict(set, {("wall", KIOSK): model.for_the_wall(on_show)})
        for station, turn in model.turns.items():
            displayed = model.for_a_display(station)
            self.ever_displayed[station] |= displayed | offered
            if station in world.broker.cut_off:  # so it has no grace for a name when it comes back
                displayed = {fact for fact in displayed if fact[0] in ("ride", "ftp")}
            if world.has_kiosk or world.is_linked(station):
                self.left_on_the_broker.pop(station, None)
            allowed["display", station] = displayed | offered | self.left_on_the_broker[station]
            allowed["own screen", station] = model.for_a_page(station, turn, is_own_screen=True)
            self._for_phones[turn] |= model.for_a_page(station, turn, is_own_screen=False)
        return allowed

    def _attribute_new_rides(self):
        while self._new_rides:
            ride, station = self._new_rides.popitem()
            turn = self.ridden_in[station]
            turn.add_ride(ride)
            self._for_phones[turn].add(("ride", ride))

    def _note(self, audience, facts, data):
        for fact in facts:
            self._sightings[audience][fact] = self._ledger.now_s, data

    def _on_broker(self, topic, payload):
        if topic.endswith("/session") and payload:
            station = topic.split("/")[1]
            session = self.sessions[station] = json.loads(payload)
            is_playing = session["phase"] == "playing"
            (self._world.pedalled.add if is_playing else self._world.pedalled.discard)(station)
            if (ride := session["id"]) and ride not in self._rides:
                self._rides.add(ride)
                self._new_rides[ride] = station
            if session["phase"] == "finished" or session["clock_s"] >= KEPT_AFTER_S:
                self.kept_rides.add(ride)
        self._on_display(topic, payload)

    def _on_display(self, topic, payload):
        if payload and may("_display", "read", topic):
            station = topic.split("/")[1]
            heart_rate = {("heart rate", station)} if _HEART_RATE.search(payload) else set()
            self._note(("display", station), _facts_of_a_station(payload) | heart_rate, payload)


def _facts_of_a_station(data):
    if b'"offer":' in data:
        return {("offer", value) if kind == "name" else (kind, value) for kind, value in facts_in(data)}
    return facts_in(data)


def _facts_on_the_wall(data):
    update = json.loads(data)
    ranked = {("rank", each["rider"]) for each in (update["gym"] or {}).pop("leaderboard", ())}
    figures = {("figures", name) for part in ("meters", "pitches") for name, it in update[part].items() if it}
    figures |= {("ratings", each["station"]) for each in (update["gym"] or {}).get("last_ratings", ())}
    return ranked | figures | facts_in(json.dumps(update).encode())
