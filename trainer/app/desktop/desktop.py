"""What a station does for the person at its own computer, in a terminal's place."""

import asyncio
import threading
from collections.abc import Callable, Sequence

from devices.bike.interface import Bike
from profiles.riders import name_key
from profiles.settings import GUEST, Settings
from trainer.app.config import pairing
from trainer.app.daemon.signals import StopRequest
from trainer.app.desktop.browser import open_page
from trainer.app.desktop.findings import findings
from trainer.app.desktop.launcher import Launcher
from trainer.app.desktop.page_note import PageNote
from trainer.app.systemd.journal import writes_to_journal
from trainer.errors import UserError
from trainer.history.records import requests
from trainer.history.records.client import RecordsClient
from trainer.web.routes.desktop import DesktopState, Finding, LauncherChoices, LauncherState

FIRST_RUN = "#/setup/bike"


class StationDesktop:
    def __init__(
        self,
        settings: Settings,
        note: PageNote,
        kept_options: Sequence[str],
        bike: Bike | None,
        records: RecordsClient,
        stop: StopRequest,
    ) -> None:
        self.is_under_way: Callable[[], bool] = lambda: False
        self._settings, self._bike, self._records, self._stop = settings, bike, records, stop
        self._note, self._kept_options = note, kept_options
        self._launcher = Launcher(settings)
        self._is_ones_own = settings.open or (settings.broker is None and not writes_to_journal())

    @property
    def is_offered(self) -> bool:
        """A gym's screen is its guests', and a service is for its owner to stop."""
        return self._is_ones_own and not self._records.in_gym

    async def on_serving(self, page: str) -> None:
        if not self._settings.starts_at_once:
            await asyncio.to_thread(self._note.publish, page)
        if self._settings.open:
            page += FIRST_RUN if await asyncio.to_thread(self._is_first_run) else ""
            threading.Thread(target=open_page, args=[page], name="browser", daemon=True).start()

    def state(self) -> DesktopState:
        if self._settings.starts_at_once:
            return DesktopState(launcher=None)
        launcher, rider = self._launcher, self._rider()
        shown = LauncherState(
            title=launcher.title, places=launcher.places, is_added=launcher.is_added, rider=rider
        )
        return DesktopState(launcher=shown)

    def add_launcher(self, choices: LauncherChoices) -> None:
        if self._settings.starts_at_once:
            raise UserError("A demo has no launcher. Start the trainer without --simulate or --duration.")
        chosen = choices.model_dump(mode="json") | {"rider": self._rider()}
        self._launcher.add(
            [*self._kept_options, *(f"--{key}={value}" for key, value in chosen.items() if value)]
        )

    def remove_launcher(self) -> None:
        self._launcher.remove()

    async def findings(self) -> list[Finding]:
        return await findings(self._settings, self._bike, is_under_way=self.is_under_way())

    def quit(self) -> None:
        self._note.withdraw()  # A launch from now on waits, and starts afresh.
        self._stop.has_come = True

    def _rider(self) -> str | None:
        """Whom a launcher would start as. One with a PIN must sign in."""
        if member := self._records.member:
            return None if member.locked else member.profile.name
        return self._settings.rider if self._records.own_member else None

    def _is_first_run(self) -> bool:
        settings = self._settings
        if settings.starts_at_once or not self.is_offered or name_key(settings.rider) != GUEST:
            return False
        try:
            riders = self._records.ask(requests.ListRiders(skip=0), requests.Riders).riders
            return not riders and pairing.load(settings.data_dir, settings.station).bike is None
        except UserError:  # Something is stored, and whatever needs it says what is wrong.
            return False
