// What the page knows of its station, and what it can say to it.
import { useEffect, useState } from "preact/hooks";
import type {
  Command,
  Frame,
  Input,
  PairingCommand,
  Pairings,
  Ratings,
  Reply,
  Report,
  Seat,
  Session,
  Situation,
  Status,
  Telemetry,
} from "../../messages.generated";
import { type Admission, ON_OWN_SCREEN } from "./admission";
import { Link, type Received, type Sent } from "./link";
import { Playback } from "./playback";

const SILENT_AFTER_MS = 3000;
const REPLY_LIMIT_MS = 5000;
const SIGN_IN_LIMIT_MS = 15_000; // the kiosk is asked, perhaps more than once
const SAVE_LIMIT_MS = 60_000; // a whole match is packed first
const LAYOUT_KEY = "layout";

export type Contact = "connecting" | "live" | "silent" | "offline" | "lost" | Exclude<Admission, "admitted">;
export type Choices = Omit<
  Command,
  "id" | "action" | "v" | "pin" | "expires_at" | "name" | "situation" | "choice"
>;

export interface View {
  contact: Contact;
  /** The page is only a controller, beside a bigger screen, and draws no match. */
  padOnly: boolean;
  /** The gateway has let the page in, so it may fetch more than its own files. */
  hasJoined: boolean;
  status?: Status;
  session?: Session;
  telemetry?: Telemetry;
  frame?: Frame;
  ratings?: Ratings;
  report?: Report;
  situation?: Situation;
  seat?: Seat;
  pairing?: Pairings;
  refusal?: string;
  /** What the start form shows. */
  choices: Choices;
}

export class Station {
  view: View = { contact: "connecting", padOnly: startsAsPad(), hasJoined: ON_OWN_SCREEN, choices: {} };
  readonly playback = new Playback();
  private readonly watchers = new Set<(view: View) => void>();
  private readonly link = new Link<Received, Sent>(
    (message) => this.receive(message),
    (state) => this.linkChanged(state),
  );
  private readonly awaited = new Map<Reply["id"], (reply: Reply) => void>();
  /** What the station has already. A repeat would undo what the headset's menu has chosen since. */
  private told?: Choices = this.view.choices;
  private silenceTimer?: number;

  connect(): void {
    this.link.start();
  }

  watch(watcher: (view: View) => void): () => void {
    this.watchers.add(watcher);
    watcher(this.view);
    return () => this.watchers.delete(watcher);
  }

  input(controls: Input): void {
    this.link.send({ topic: "input", payload: controls });
  }

  /** With what the form shows, and any choices that it has no field for. */
  start(unseen: Choices = {}): void {
    this.told = this.view.choices;
    this.ask({ ...unseen, ...this.view.choices, action: "start" }, REPLY_LIMIT_MS);
  }

  command(action: "pause" | "resume" | "stop" | "replay" | "skip" | "sign_out"): void {
    this.ask({ action }, REPLY_LIMIT_MS);
  }

  /** Rejects with the reason. */
  async signIn(rider: string, pin?: string): Promise<void> {
    const refusal = await this.refusalOf({ action: "sign_in", rider, pin }, SIGN_IN_LIMIT_MS);
    if (refusal) throw new Error(refusal);
  }

  /** Gives the id under which the `pairing` topic will tell the outcome. */
  pair(action: PairingCommand["action"], address?: string): string {
    const id = newCommandId();
    this.link.send({ topic: "pairing/command", payload: { id, action, address } });
    return id;
  }

  /** The session then says where it was saved. */
  save(): Promise<void> {
    return this.ask({ action: "save" }, SAVE_LIMIT_MS);
  }

  /** The `situation` topic tells what came of it, so no reply is awaited. */
  answer(situation: number, choice: string): void {
    this.link.send({
      topic: "command",
      payload: { id: newCommandId(), action: "answer", situation, choice },
    });
  }

  choose(choices: Choices): void {
    this.update({ choices });
  }

  /** Says what the pedals will start, if that has changed. Nobody has pressed anything, so no reply is awaited. */
  tellChoices(): void {
    if (this.told === this.view.choices) return;
    this.told = this.view.choices;
    this.link.send({
      topic: "command",
      payload: { ...this.view.choices, id: newCommandId(), action: "choose" },
    });
  }

  showPadOnly(padOnly: boolean): void {
    this.update({ padOnly });
    sessionStorage.setItem(LAYOUT_KEY, padOnly ? "pad" : "match");
  }

  private linkChanged(state: Admission): void {
    clearTimeout(this.silenceTimer);
    if (state === "stale" || state === "unjoined") this.forgetTheRider();
    if (state !== "admitted") {
      this.update({ contact: state });
      return;
    }
    this.expectHeartbeat();
    this.update({ hasJoined: true, contact: this.view.contact === "silent" ? "silent" : "connecting" });
  }

  private receive({ topic, payload }: Received): void {
    switch (topic) {
      case "status":
        if (payload.state !== "online" && Object.keys(this.view.choices).length > 0) this.told = undefined;
        this.update({ status: payload, ...(payload.state !== "online" && { contact: payload.state }) });
        break;
      case "session":
        if (payload.id !== this.view.session?.id) {
          this.playback.clear();
          this.update({ frame: undefined, situation: undefined });
        }
        this.update({ session: payload });
        break;
      case "telemetry":
        // Never retained, so unlike `status` it proves that the station is there now.
        this.expectHeartbeat();
        this.update({
          telemetry: payload,
          ...(this.view.status?.state !== "offline" && { contact: "live" }),
        });
        break;
      case "frame":
        this.playback.add(payload, performance.now());
        this.update({ frame: payload });
        break;
      case "ratings":
        this.update({ ratings: payload });
        break;
      case "report":
        this.update({ report: payload });
        break;
      case "situation":
        this.update({ situation: payload });
        break;
      case "seat":
        if (this.view.seat && payload.turn !== this.view.seat.turn) this.clearChoices();
        this.update({ seat: payload });
        break;
      case "pairing":
        this.update({ pairing: payload });
        break;
      case "reply":
        this.awaited.get(payload.id)?.(payload);
        break;
    }
  }

  /** Sends a command, and shows a refusal or the lack of a reply. */
  private async ask(command: Omit<Command, "id">, limitMs: number): Promise<void> {
    this.update({ refusal: undefined });
    this.update({ refusal: await this.refusalOf(command, limitMs) });
  }

  private async refusalOf(command: Omit<Command, "id">, limitMs: number): Promise<string | undefined> {
    const id = newCommandId();
    const reply = await new Promise<Reply | undefined>((settle) => {
      this.awaited.set(id, settle);
      setTimeout(settle, limitMs);
      this.link.send({ topic: "command", payload: { ...command, id } });
    });
    this.awaited.delete(id);
    if (!reply) return `The station did not answer ${command.action.replace("_", " ")}. Try again.`;
    return reply.error ?? undefined;
  }

  private clearChoices(): void {
    this.told = {};
    this.update({ choices: this.told, refusal: undefined });
  }

  /** A phone that is shut out keeps nothing, and waits for no reply: its own sign-out gets none. */
  private forgetTheRider(): void {
    for (const [id, settle] of this.awaited) settle({ v: 1, id, ok: true, error: null, game: null });
    this.playback.clear();
    this.told = {};
    this.view = {
      contact: this.view.contact,
      padOnly: this.view.padOnly,
      hasJoined: false,
      choices: this.told,
    };
  }

  private expectHeartbeat(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => {
      if (["live", "connecting"].includes(this.view.contact)) this.update({ contact: "silent" });
    }, SILENT_AFTER_MS);
  }

  private update(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    for (const watcher of this.watchers) watcher(this.view);
  }
}

function newCommandId(): string {
  return `page-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
}

/** A phone that has just scanned the code is standing beside the screen that showed it. */
function startsAsPad(): boolean {
  if (ON_OWN_SCREEN) return false;
  const chosen = sessionStorage.getItem(LAYOUT_KEY);
  return chosen ? chosen === "pad" : matchMedia("(pointer: coarse)").matches;
}

/** One part of the view. The component is drawn again only when that part changes. */
export function useView<K extends keyof View>(station: Station, part: K): View[K] {
  const [value, setValue] = useState(station.view[part]);
  useEffect(() => station.watch((view) => setValue(view[part])), [station, part]);
  return value;
}
