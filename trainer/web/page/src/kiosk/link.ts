// The station's link, carrying the kiosk's messages, which have no topic.
import type { WallOrder, WallUpdate, WallWatch } from "../../messages.generated";
import { askToJoin, ON_OWN_SCREEN } from "../station/admission";
import { Link } from "../station/link";

export class KioskLink extends Link<WallUpdate, WallWatch | WallOrder> {
  override async start(): Promise<void> {
    // A socket keeps the role that it opened with.
    addEventListener("hashchange", () => location.reload());
    // Even on the kiosk's own computer, staff need their token.
    if (ON_OWN_SCREEN && location.hash) await askToJoin();
    super.start();
  }
}
