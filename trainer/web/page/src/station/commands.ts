// What a page can say to its station, and the wait for each reply.
import type { Command, ControlsMessage, PairingCommand, Reply } from "../../messages.generated";
import { Choosing } from "./choosing";
import type { Sent } from "./link";
import type { Choices } from "./view";

const REPLY_LIMIT_MS = 5000;
const SIGN_IN_LIMIT_MS = 15_000; // the kiosk is asked, perhaps more than once
const SAVE_LIMIT_MS = 60_000; // a whole match is packed first

interface Page {
  send: (message: Sent) => void;
  /** What the station has as chosen. */
  chosen: () => Choices | undefined;
  showChanges: (onTheirWay: Choices | undefined) => void;
  showRefusal: (refusal: string | undefined) => void;
}

export type PairingDetails = Omit<PairingCommand, "id" | "action">;
type Action = "start" | "pause" | "resume" | "stop" | "replay" | "skip" | "sign_out";

export class Commands {
  private readonly awaited = new Map<Reply["id"], (refusal?: string) => void>();
  private readonly unanswered = new Set<Action>();
  private readonly choosing = new Choosing({
    send: (changes) => this.ask({ ...this.page.chosen(), ...changes, action: "choose" }, REPLY_LIMIT_MS),
    show: (changes) => this.page.showChanges(changes),
  });

  constructor(private readonly page: Page) {}

  input(controls: ControlsMessage): void {
    this.page.send({ topic: "input", payload: controls });
  }

  /** Only for a person's own press: after a finish it lets the pedals start a session again. */
  choose(change: Choices): void {
    this.choosing.add(change);
  }

  dropChanges(): void {
    this.choosing.drop();
  }

  /** What the form shows, with this change. */
  async start(change: Choices): Promise<void> {
    if (Object.keys(change).length > 0) this.choose(change);
    if (await this.choosing.wereTaken()) await this.send("start");
  }

  /** A double click sends it once. */
  async send(action: Action): Promise<void> {
    if (this.unanswered.has(action)) return;
    this.unanswered.add(action);
    await this.ask({ action }, REPLY_LIMIT_MS);
    this.unanswered.delete(action);
  }

  /** Rejects with the reason. */
  async signIn(rider: string, pin?: string): Promise<void> {
    const refusal = await this.refusalOf({ action: "sign_in", rider, pin }, SIGN_IN_LIMIT_MS);
    if (refusal) throw new Error(refusal);
  }

  /** Gives the id under which the `pairing` topic will tell the outcome. */
  pair(action: PairingCommand["action"], about: PairingDetails = {}): string {
    const id = newId();
    this.page.send({ topic: "pairing/command", payload: { ...about, id, action } });
    return id;
  }

  /** Whether it was saved. The session then says where. */
  save(): Promise<boolean> {
    return this.ask({ action: "save" }, SAVE_LIMIT_MS);
  }

  /** The station shows what came of it, so no reply is awaited. */
  answer(to: { situation: number } | { question: number }, choice: string): void {
    this.post({ action: "answer", ...to, choice });
  }

  onReply(reply: Reply): void {
    this.awaited.get(reply.id)?.(reply.error ?? undefined);
  }

  stopWaiting(): void {
    for (const settle of this.awaited.values()) settle();
  }

  /** Whether it was obeyed. A refusal, or the lack of a reply, is shown. */
  private async ask(command: Omit<Command, "id">, limitMs: number): Promise<boolean> {
    this.page.showRefusal(undefined);
    const refusal = await this.refusalOf(command, limitMs);
    if (refusal) this.page.showRefusal(refusal);
    return !refusal;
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
