// A page that has not heard its station for a while cannot know who has it now.
import { ON_OWN_SCREEN } from "./auth";

export const SILENT_AFTER_MS = 3000;
// A phone is in its owner's hand and drops off the Wi-Fi, while the bike's screen faces whoever comes next.
const IN_DOUBT_AFTER_MS = ON_OWN_SCREEN ? SILENT_AFTER_MS : 60_000;

export class LastHeard {
  private atMs = Date.now(); // unlike a timer, this clock runs while the device sleeps
  private timer?: number;

  constructor(private readonly onDoubt: () => void) {
    document.addEventListener("visibilitychange", () => {
      if (Date.now() - this.atMs > SILENT_AFTER_MS) onDoubt();
    });
  }

  now(): void {
    this.atMs = Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(this.onDoubt, IN_DOUBT_AFTER_MS);
  }
}
