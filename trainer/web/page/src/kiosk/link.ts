// The station's link, carrying the kiosk's messages, which have no topic.
import type { WallOrder, WallUpdate, WallWatch } from "../../messages.generated";
import { type Admission, askToJoin, ON_OWN_SCREEN } from "../station/admission";
import { Link } from "../station/link";

export class KioskLink extends Link {
  constructor(onUpdate: (update: WallUpdate) => void, onChange: (state: Admission) => void) {
    super((message) => onUpdate(message as unknown as WallUpdate), onChange);
  }

  override async start(): Promise<void> {
    // A socket keeps the role that it opened with.
    addEventListener("hashchange", () => location.reload());
    // Even on the kiosk's own computer, staff need their token.
    if (ON_OWN_SCREEN && location.hash) await askToJoin();
    super.start();
  }

  tell(message: WallWatch | WallOrder): void {
    // biome-ignore lint/complexity/useLiteralKeys: `send` would wrap it in a topic
    const socket = this["socket"];
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }
}
