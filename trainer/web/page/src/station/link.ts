// The link to the gateway, kept up for as long as the page is open.
import type { FromStation, ToStation } from "../../messages.generated";
import { type Admission, askToJoin, ON_OWN_SCREEN } from "./auth";
import { overRequests, overSocket, type Transport } from "./transports";

export type Received = { [T in keyof FromStation]: { topic: T; payload: FromStation[T] } }[keyof FromStation];
export type Sent = { [T in keyof ToStation]: { topic: T; payload: ToStation[T] } }[keyof ToStation];

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 3000;
const STABLE_MS = 10_000;
// After sleep or lost Wi-Fi a socket can look open for minutes, and carry nothing.
const DEAD_AFTER_MS = 4000;
const SOCKET_OPENS_WITHIN_MS = 2000;

export class Link<In, Out> {
  private transport: Transport | null = null;
  private isAsking = false;
  private delayMs = FIRST_DELAY_MS;
  private retryTimer?: number;
  private deadTimer?: number;

  constructor(
    private readonly onMessage: (message: In) => void,
    private readonly onChange: (state: Admission) => void,
  ) {}

  start(): void {
    this.open();
    // A hidden tab's timers are throttled to a minute.
    document.addEventListener("visibilitychange", () => this.open());
    addEventListener("online", () => this.open());
    addEventListener("hashchange", () => this.open()); // a new code, scanned into this tab
  }

  send(message: Out): void {
    this.transport?.send(JSON.stringify(message));
  }

  protected admission(): Admission | Promise<Admission> {
    return ON_OWN_SCREEN ? "admitted" : askToJoin();
  }

  private async open(): Promise<void> {
    if (this.transport || this.isAsking) return;
    clearTimeout(this.retryTimer);
    this.isAsking = true;
    const admission = await this.admission();
    this.isAsking = false;
    if (admission === "admitted") this.connect(overSocket);
    else this.onChange(admission);
    // A refusal is not retried: each try would count as a guess.
    if (admission === "no-gateway") this.retry();
  }

  /** An iPhone may load a page whose certificate it was told to accept, and still refuse its socket. */
  private connect(way: typeof overSocket): void {
    const triedAtMs = performance.now();
    let lastHeard: "message" | "no-broker" | undefined;
    const end = (otherwise: () => void) => {
      clearTimeout(this.deadTimer);
      this.transport?.close();
      this.transport = null;
      if (way === overSocket && !lastHeard) this.connect(overRequests);
      else otherwise();
    };
    const expectTraffic = (withinMs = DEAD_AFTER_MS) => {
      clearTimeout(this.deadTimer);
      if (!ON_OWN_SCREEN) this.deadTimer = setTimeout(() => end(() => this.open()), withinMs);
    };
    const onOpen = () => {
      expectTraffic();
      this.onChange("admitted");
    };
    const onText = (text: string) => {
      expectTraffic();
      const message = JSON.parse(text);
      const before = lastHeard;
      lastHeard = message.topic === "broker" ? "no-broker" : "message";
      if (lastHeard === "no-broker") return this.onChange("no-broker");
      if (before === "no-broker") this.onChange("admitted");
      this.onMessage(message);
    };
    const onClose = () =>
      end(() => {
        this.onChange("no-gateway");
        if (performance.now() - triedAtMs > STABLE_MS) this.delayMs = FIRST_DELAY_MS;
        this.retry();
      });
    expectTraffic(way === overSocket ? SOCKET_OPENS_WITHIN_MS : DEAD_AFTER_MS);
    try {
      this.transport = way({ onOpen, onText, onClose });
    } catch {
      onClose(); // a browser may refuse even to try
    }
  }

  private retry(): void {
    this.retryTimer = setTimeout(() => this.open(), this.delayMs * (0.5 + Math.random() / 2));
    this.delayMs = Math.min(this.delayMs * 2, MAX_DELAY_MS);
  }
}
