"""Ways to break the product on purpose, which a run must notice."""

from trainer.history.records import upload_queue
from trainer.review.library.owners import STATION, Owners
from trainer.review.library.visibility import Requester
from trainer.station.reporting.publisher import Publisher
from trainer.station.rider_check import RiderCheck
from trainer.station.state_machine import StateMachine
from trainer.web.auth.tokens import TokenStore
from trainer.web.kiosk.retained_cleaner import RetainedCleaner


def store_games_as_the_stations():
    note = Owners.note
    Owners.note = lambda owners, game_id, owner: note(owners, game_id, STATION)


def hide_a_riders_games_after_their_turn():
    Requester.owner = property(
        lambda requester: STATION.model_copy(update={"kind": "gym_guest", "id": requester.turn})
    )


def keep_the_last_riders_session():
    StateMachine.clear = lambda machine: machine._sign_in.forget_who_rode()


def never_renew_the_phones_token():
    TokenStore.renew = lambda keys, role, sparing="": None


def show_a_private_heart_rate():
    Publisher.hides_heart_rate = property(lambda publisher: False, lambda publisher, hides: None)


def never_ask_about_the_rider_again():
    RiderCheck.take_change = lambda check, now_s: None


def trust_what_was_known_before_a_cut():
    RiderCheck.is_in_doubt = False


def leave_a_dead_stations_topics():
    RetainedCleaner.sweep = lambda leftovers, stations, now_s: None


def drop_the_rides_that_a_kiosk_is_handed():
    upload_queue._send_whole = lambda packed, send: None


def keep_a_deleted_riders_games():
    Owners.riders = lambda owners: set()
