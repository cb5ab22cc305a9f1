// The WebSocket to the gateway, kept up for as long as the page is open.
import type { FromStation, ToStation } from "../../messages.generated";
import { type Admission, askToJoin, ON_OWN_SCREEN } from "./admission";

export type Received = { [T in keyof FromStation]: { topic: T; payload: FromStation[T] } }[keyof FromStation];
export type Sent = { [T in keyof ToStation]: { topic: T; payload: ToStation[T] } }[keyof ToStation];

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 3000;
const STABLE_MS = 10_000;
// After sleep or lost Wi-Fi a socket can look open for minutes, and carry nothing.
const DEAD_AFTER_MS = 4000;

export class Link<In, Out> {
  private socket: WebSocket | null = null;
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
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  private async open(): Promise<void> {
    if (this.socket || this.isAsking) return;
    clearTimeout(this.retryTimer);
    this.isAsking = true;
    const admission = ON_OWN_SCREEN ? "admitted" : await askToJoin();
    this.isAsking = false;
    if (admission === "admitted") this.connect();
    else this.onChange(admission);
    // A refusal is not retried: each try would count as a guess.
    if (admission === "no-gateway") this.retry();
  }

  private connect(): void {
    const triedAtMs = performance.now();
    const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.expectTraffic(socket);
    socket.onopen = () => this.onChange("admitted");
    socket.onmessage = ({ data }) => {
      this.expectTraffic(socket);
      this.onMessage(JSON.parse(data));
    };
    socket.onclose = () => {
      clearTimeout(this.deadTimer);
      this.socket = null;
      this.onChange("no-gateway");
      if (performance.now() - triedAtMs > STABLE_MS) this.delayMs = FIRST_DELAY_MS;
      this.retry();
    };
  }

  private expectTraffic(socket: WebSocket): void {
    if (ON_OWN_SCREEN) return;
    clearTimeout(this.deadTimer);
    this.deadTimer = setTimeout(() => {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      this.socket = null;
      this.open();
    }, DEAD_AFTER_MS);
  }

  private retry(): void {
    this.retryTimer = setTimeout(() => this.open(), this.delayMs * (0.5 + Math.random() / 2));
    this.delayMs = Math.min(this.delayMs * 2, MAX_DELAY_MS);
  }
}
