// Sends the start form's changes to the station, one at a time, so that a quick second cannot undo the first.
import type { Choices } from "./view";

const BETWEEN_MS = 250; // arrowing through a list is faster than the gateway takes commands

interface Page {
  /** Adds them to what the station has as chosen. False if it refused. */
  send: (changes: Choices) => Promise<boolean>;
  show: (onTheirWay: Choices | undefined) => void;
}

export class Choosing {
  private changes?: Choices;
  private sending?: Promise<boolean>;

  constructor(private readonly page: Page) {}

  add(change: Choices): void {
    this.hold({ ...this.changes, ...change });
    this.sending ??= this.sendAll();
  }

  /** Once nothing is on its way: whether the station took it all. */
  async wereTaken(): Promise<boolean> {
    return this.sending ?? true;
  }

  drop(): void {
    this.hold(undefined);
  }

  private async sendAll(): Promise<boolean> {
    let sent: Choices | undefined;
    let wasTaken = false;
    while (this.changes && this.changes !== sent) {
      sent = this.changes;
      wasTaken = await this.page.send(sent);
      await new Promise((go) => setTimeout(go, BETWEEN_MS));
    }
    const wasDropped = !this.changes;
    this.sending = undefined;
    this.drop();
    return wasTaken && !wasDropped;
  }

  private hold(changes: Choices | undefined): void {
    this.changes = changes;
    this.page.show(changes);
  }
}
