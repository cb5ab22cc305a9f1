// The station's link, carrying the kiosk's messages, which have no topic.
import type { WallOrder, WallUpdate, WallWatch } from "../../messages.generated";
import { type Admission, askToJoin, ON_OWN_SCREEN, scannedToken } from "../station/auth";
import { Link } from "../station/link";

const WALL_TOKEN = "wall-token";
const REJOIN_EVERY_MS = 3600_000; // which renews the cookie of a page that is never reloaded

export class KioskLink extends Link<WallUpdate, WallWatch | WallOrder> {
  private opened = scannedToken();

  override start(): void {
    // A link keeps the role that it opened with.
    addEventListener("hashchange", () => location.reload());
    setInterval(askToJoin, REJOIN_EVERY_MS);
    super.start();
  }

  /** Nobody is at a wall to open its link again when the cookie has gone. The staff's token is never kept. */
  rememberAs(role: WallUpdate["role"]): void {
    if (this.opened && role === "wall") localStorage.setItem(WALL_TOKEN, this.opened);
    this.opened = undefined;
  }

  protected override async admission(): Promise<Admission> {
    if (ON_OWN_SCREEN) {
      // Even on the kiosk's own computer, staff need their token.
      if (this.opened) await askToJoin();
      this.opened = undefined;
      return "admitted";
    }
    const admission = await askToJoin();
    const kept = localStorage.getItem(WALL_TOKEN);
    if (!kept || this.opened || admission === "admitted" || admission === "no-gateway") return admission;
    const again = await askToJoin(kept);
    if (again === "stale") localStorage.removeItem(WALL_TOKEN);
    return again;
  }
}
