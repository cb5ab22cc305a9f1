// What a page can say to its station, and the wait for each reply.
import type { Command, Input, PairingCommand, Reply } from "../../messages.generated";
import type { Sent } from "./link";
import type { Choices } from "./view";

const REPLY_LIMIT_MS = 5000;
const SIGN_IN_LIMIT_MS = 15_000; // the kiosk is asked, perhaps more than once
const SAVE_LIMIT_MS = 60_000; // a whole match is packed first

interface Page {
  send: (message: Sent) => void;
  /** What the start form shows. */
  choices: () => Choices;
  showRefusal: (refusal: string | undefined) => void;
}

export class Commands {
  private readonly awaited = new Map<Reply["id"], (refusal?: string) => void>();
  /** What the station has already. A repeat would undo what the headset's menu has chosen since. */
  private told?: Choices;

  constructor(private readonly page: Page) {
    this.takeChoicesAsTold();
  }

  input(controls: Input): void {
    this.page.send({ topic: "input", payload: controls });
  }

  /** With what the form shows, and any choices that it has no field for. */
  start(unseen: Choices = {}): void {
    this.takeChoicesAsTold();
    this.ask({ ...unseen, ...this.page.choices(), action: "start" }, REPLY_LIMIT_MS);
  }

  send(action: "pause" | "resume" | "stop" | "replay" | "skip" | "sign_out"): void {
    this.ask({ action }, REPLY_LIMIT_MS);
  }

  /** Rejects with the reason. */
  async signIn(rider: string, pin?: string): Promise<void> {
    const refusal = await this.refusalOf({ action: "sign_in", rider, pin }, SIGN_IN_LIMIT_MS);
    if (refusal) throw new Error(refusal);
  }

  /** Gives the id under which the `pairing` topic will tell the outcome. */
  pair(action: PairingCommand["action"], address?: string): string {
    const id = newId();
    this.page.send({ topic: "pairing/command", payload: { id, action, address } });
    return id;
  }

  /** The session then says where it was saved. */
  save(): Promise<void> {
    return this.ask({ action: "save" }, SAVE_LIMIT_MS);
  }

  /** The `situation` topic tells what came of it, so no reply is awaited. */
  answer(situation: number, choice: string): void {
    this.post({ action: "answer", situation, choice });
  }

  /** Says what the pedals will start, if that has changed. Nobody has pressed anything, so no reply is awaited. */
  tellChoices(): void {
    if (this.told === this.page.choices()) return;
    this.takeChoicesAsTold();
    this.post({ ...this.page.choices(), action: "choose" });
  }

  takeChoicesAsTold(): void {
    this.told = this.page.choices();
  }

  /** For a station that has gone away, and so forgotten them. */
  tellChoicesAgain(): void {
    if (Object.keys(this.page.choices()).length > 0) this.told = undefined;
  }

  hear(reply: Reply): void {
    this.awaited.get(reply.id)?.(reply.error ?? undefined);
  }

  stopWaiting(): void {
    for (const settle of this.awaited.values()) settle();
  }

  /** Sends a command, and shows a refusal or the lack of a reply. */
  private async ask(command: Omit<Command, "id">, limitMs: number): Promise<void> {
    this.page.showRefusal(undefined);
    this.page.showRefusal(await this.refusalOf(command, limitMs));
  }

  private refusalOf(command: Omit<Command, "id">, limitMs: number): Promise<string | undefined> {
    const id = this.post(command);
    const unanswered = `The station did not answer ${command.action.replace("_", " ")}. Try again.`;
    return new Promise<string | undefined>((settle) => {
      this.awaited.set(id, settle);
      setTimeout(settle, limitMs, unanswered);
    }).finally(() => this.awaited.delete(id));
  }

  private post(command: Omit<Command, "id">): string {
    const id = newId();
    this.page.send({ topic: "command", payload: { ...command, id } });
    return id;
  }
}

function newId(): string {
  return `page-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
}
