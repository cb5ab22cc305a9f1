// The WebSocket to the gateway, kept up for as long as the page is open.
import type { FromStation, ToStation } from "../../messages.generated";

export type Received = { [T in keyof FromStation]: { topic: T; payload: FromStation[T] } }[keyof FromStation];

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 3000;
const STABLE_MS = 10_000;

export class Link {
  private socket: WebSocket | null = null;
  private delayMs = FIRST_DELAY_MS;

  constructor(
    private readonly onMessage: (message: Received) => void,
    private readonly onChange: (open: boolean) => void,
  ) {}

  start(): void {
    this.open();
    // A hidden tab's timers are throttled to a minute.
    document.addEventListener("visibilitychange", () => this.open());
  }

  send<T extends keyof ToStation>(topic: T, payload: ToStation[T]): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify({ topic, payload }));
  }

  private open(): void {
    if (this.socket) return;
    const triedAtMs = performance.now();
    this.socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
    this.socket.onopen = () => this.onChange(true);
    this.socket.onmessage = ({ data }) => this.onMessage(JSON.parse(data));
    this.socket.onclose = () => {
      this.socket = null;
      this.onChange(false);
      if (performance.now() - triedAtMs > STABLE_MS) this.delayMs = FIRST_DELAY_MS;
      setTimeout(() => this.open(), this.delayMs * (0.5 + Math.random() / 2));
      this.delayMs = Math.min(this.delayMs * 2, MAX_DELAY_MS);
    };
  }
}
