"""All that passes between the station and someone in a headset: the menu, the picture and the buzzes."""

from collections.abc import Sequence
from concurrent.futures import Executor

from devices.headset.interface import Hand
from profiles.comfort import Comfort
from profiles.programmes import ONCE_A_DAY
from profiles.riders import RiderProfile
from profiles.settings import SessionSettings, Settings
from trainer.bus.messages import AvailableChoices, SessionChoices, Today
from trainer.bus.messages.hud import Hud
from trainer.bus.messages.sound import Sounds
from trainer.headset.haptics import Haptics
from trainer.headset.menu.menu import Menu
from trainer.headset.menu.setup_pages import suits_headset
from trainer.headset.menu.state import MenuRequests, MenuState, StationFacts
from trainer.headset.moments.viewer import MomentViewer
from trainer.headset.scene import Scene
from trainer.headset.tabletop.tabletop import Tabletop
from trainer.history.records.client import RecordsClient
from trainer.history.records.requester import requester_at
from trainer.modes.haptics import KICK, RECEPTION, Haptic
from trainer.modes.registry import find_mode
from trainer.review.library.library import Library
from trainer.review.library.visibility import Requester
from trainer.station.comfort_cache import ComfortCache
from trainer.station.inputs.devices import RiderDevices
from trainer.station.planning.schedule import Schedule
from trainer.station.planning.session_plan import SessionPlan
from trainer.station.planning.start_defaults import SAME_RIDER_S, renamed
from trainer.station.session.session import Session

CHOOSING_S = 30  # after the last key
LOADING = "The engine is loading. A match can start as soon as it is ready."

_BOTS_COMFORT = Comfort()


class HeadsetUi:
    def __init__(
        self,
        settings: Settings,
        rider: RiderDevices,
        schedule: Schedule,
        executor: Executor,
        records: RecordsClient,
    ) -> None:
        self.today: Today | None = None
        self._rider = rider
        self._schedule = schedule
        self._menu_state = MenuState(settings)
        self._menu = Menu(self._menu_state)
        self._comfort_cache = ComfortCache(records, executor, settings.rider)
        self._haptics = Haptics()
        self._tabletop = Tabletop(Library(settings.data_dir, records.owners), self._requester, executor)
        self._moments: MomentViewer | None = None
        self._records = records
        self._chosen_on_page: SessionChoices | None = None

    @property
    def comfort(self) -> Comfort:
        """The bot has the usual hands and neck, whoever's name he rides under."""
        return _BOTS_COMFORT if self._rider.is_bot else self._comfort_cache.comfort

    def choices(self, now_s: float) -> SessionChoices | None:
        """What the menu shows, if anyone is there to see it or was just now."""
        is_seen = self._rider.has_display or now_s - self._menu.worked_s < SAME_RIDER_S
        return self._menu_state.choices if is_seen else None

    def allows_pedalling_off(self, now_s: float) -> bool:
        if self._is_reviewing:
            return False
        if self.choices(now_s) is None:
            return True
        mode = find_mode(self._menu_state.shown("mode"))
        is_todays = self._menu_state.own_programme in ONCE_A_DAY
        is_on_pedals = is_todays or mode.runs_on_pedals(self._menu_state.shown("legs"))
        return is_on_pedals and now_s - self._menu.worked_s >= CHOOSING_S

    def choose(self, choices: SessionChoices) -> None:
        """A rider and cap chosen on the page hold for the menu too. A repeat changes nothing."""
        if choices != self._chosen_on_page:
            self._menu_state.choices = self._chosen_on_page = choices

    def forget_the_ftp(self) -> None:
        """One that was given with a start. The menu does not show it, so it must not stay for ever."""
        self._menu_state.choices = self._menu_state.choices.model_copy(update={"ftp": None})

    def open_on_today(self) -> None:
        self._menu_state.leave_the_ride_open()
        self._menu.go_to_the_start()

    def rename(self, old: str, new: str) -> None:
        self._menu_state.choices = renamed(self._menu_state.choices, old, new)

    def hand_to(self, rider: str | None, profile: RiderProfile | None) -> None:
        """Nothing that the last person chose stays in the menu."""
        self._tabletop.leave()
        self._menu_state.choices, self._chosen_on_page = SessionChoices(rider=rider), None
        self._comfort_cache.forget_the_guest()
        self._comfort_cache.turn_to(self._menu_state.shown("rider"), profile)

    def ignores_input(self, now_s: float) -> bool:
        return self._is_reviewing or self._menu.ignores_input(now_s)

    def take_command(self) -> str | None:
        command, self._menu_state.command = self._menu_state.command, None
        return command

    def refuse(self, reason: str) -> None:
        self._menu.refusal = reason

    def show_session(self, plan: SessionPlan, choices: SessionChoices) -> None:
        """However a session was started, the menu now shows it, so that `Play again` means the same again."""
        self._tabletop.leave()
        left_out = {"seed"} if choices.rider and plan.rider else {"seed", "load_cap"}  # a guest's lapses
        if not suits_headset(plan.settings.mode):
            left_out.add("mode")
        again = choices.model_dump(include=set(SessionSettings.model_fields) - left_out)
        self._menu_state.choices = SessionChoices(**again)
        self._comfort_cache.turn_to(plan.settings.rider, plan.rider)

    def update_menu(
        self, session: Session | None, offer: AvailableChoices, is_open: bool, now_s: float
    ) -> bool:
        """Whether a key was pressed. Watching recorded play counts as pressing one all the time."""
        menu_state, comfort_cache, worn = self._menu_state, self._comfort_cache, self._rider.headset_state
        is_reviewing = self._update_table(now_s) | self._update_moments(session, now_s)
        if not self._rider.has_display:
            return False
        self._menu.on_facts(self._facts(session, offer, is_open), now_s)
        if menu_state.facts.phase == "playing":
            return False
        menu_state.comfort = comfort_cache.comfort
        pressed = self._menu.update(None if is_reviewing else worn, now_s)
        comfort_cache.save(menu_state.comfort)
        comfort_cache.turn_to(menu_state.shown("rider"))
        comfort_cache.update(now_s)
        self._haptics.layout = comfort_cache.comfort.layout
        requests, menu_state.requests = menu_state.requests, MenuRequests()
        if requests.recentre:
            self._rider.recentre()
        if requests.nudge:
            self._haptics.play(KICK, list(Hand), now_s)
        if requests.watch and worn:
            self._tabletop.open(requests.watch, worn)
        if requests.moments and session:
            self._moments = MomentViewer(session.report, now_s)
        if self._menu.lists_games and not is_reviewing:
            self._tabletop.refresh_games(now_s)
        self._send_buzzes(now_s)
        return pressed or (is_reviewing and worn is not None)

    def play_haptics(self, haptics: Sequence[Haptic], now_s: float) -> None:
        self._haptics.layout = self.comfort.layout
        for pattern, hands, strength in haptics:
            self._haptics.play(pattern, hands, now_s, strength)
        self._send_buzzes(now_s)

    def show(
        self,
        session: Session | None,
        hud: Hud,
        sounds: Sounds | None,
        offer: AvailableChoices,
        is_open: bool,
        now_s: float,
    ) -> None:
        if not self._rider.has_display:
            return
        comfort = self.comfort
        if table := self._tabletop.table():
            self._rider.show(Scene(table=table, eye_height_m=comfort.eye_height_m))
            return
        if self._moments and session and self._moments.report is session.report:
            self._rider.show(self._moments.showing.scene(comfort))
            return
        playing = session if session and session.phase == "playing" else None
        self._menu.on_facts(self._facts(session, offer, is_open), now_s)
        scene = Scene(
            frame=session.frame() if session else None,
            eye_height_m=comfort.eye_height_m,
            yaw_gain=playing.yaw_gain if playing else comfort.yaw_gain,
            vignette=round(playing.activity.vignette, 3) if playing and comfort.vignette else 0,
            tank=round(session.activity.tank, 3) if session else 1.0,
            hud=hud,
            sounds=sounds if comfort.sound else None,
            reading=playing.reading() if playing and hud.scoreboard else None,  # the test shows no score
            panel=self._menu.panel(),
            marked=hud.question.player if hud.question and hud.question.correct else None,
        )
        self._rider.show(scene)

    def close(self) -> None:
        self._comfort_cache.close()
        self._tabletop.close()

    @property
    def _is_reviewing(self) -> bool:
        return self._tabletop.is_open or self._moments is not None

    def _requester(self) -> Requester:
        """The menu has no sign-in, so the unlocked rider whom it shows counts as the station's own.

        A headset on the network is not the station's screen. At home it is a phone signed in as that rider,
        unless they are private and it was let in for someone else.
        """
        member, expected = self._comfort_cache.member, self._records.expected
        shown = member.identity if member else None
        if not self._rider.headset_is_remote:
            return requester_at(self._records, is_own_screen=True)._replace(own_identity=shown)
        phone = requester_at(self._records, is_own_screen=False)
        is_anothers = member and member.private and not (expected and expected.identity == shown)
        return phone if phone.identity or phone.in_gym or is_anothers else phone._replace(identity=shown)

    def _update_table(self, now_s: float) -> bool:
        """Whether it had the controllers."""
        was_open = self._tabletop.is_open
        if hand := self._tabletop.update(self._rider.headset_state, now_s):
            self._haptics.play(RECEPTION, [hand], now_s)
        if refusal := self._tabletop.take_refusal():
            self.refuse(refusal)
        if was_open and self._rider.headset_state:
            self._menu.worked_s = now_s
        return was_open

    def _update_moments(self, session: Session | None, now_s: float) -> bool:
        """Whether they had the controllers. They go with their session, so the next rider sees none."""
        if (viewer := self._moments) is None:
            return False
        viewer.update(self._rider.headset_state, now_s)
        if viewer.is_over or session is None or viewer.report is not session.report:
            self._moments = None
        if self._rider.headset_state:
            self._menu.worked_s = now_s
        return True

    def _facts(self, session: Session | None, offer: AvailableChoices, is_open: bool) -> StationFacts:
        if session and session.phase == "playing":
            return StationFacts("playing")
        worn, member = self._rider.headset_state, self._records.member
        if member:
            offer = offer.model_copy(update={"riders": [*offer.riders, member.profile.name]})
        waiting_for = (session.pause_reason if session else None) if is_open else LOADING
        facts = StationFacts(
            offer=offer,
            profile=self._comfort_cache.profile,
            news=self._tabletop.news or waiting_for or self._rider.bike_problem(),
            head_yaw_deg=worn.head_yaw_deg if worn else 0.0,
            games=self._tabletop.games,
            programme=self._schedule.progress(),
            today=self.today,
        )
        if session is None:
            return facts
        return facts._replace(
            phase=session.phase,
            scoreboard=session.hud().scoreboard,
            outcome=session.outcome,
            reading=session.reading(),
            saved_as=session.saved_as,
            save_warning=self._requester().warning_about_ride(session.plan.identity),
            drill=session.activity.results().drill,
            closing=session.activity.closing(),
        )

    def _send_buzzes(self, now_s: float) -> None:
        for buzz in self._haptics.take_due(now_s):
            self._rider.buzz(buzz)
