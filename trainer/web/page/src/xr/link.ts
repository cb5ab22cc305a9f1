// The socket to the station. It opens another whenever this one drops or goes quiet, so VR need never end.
import type {
  XrAwayReport,
  XrBuzz,
  XrFrameReport,
  XrSetup,
  XrSignal,
  XrView,
} from "../../messages.generated";

export type Message = XrSetup | XrView | XrBuzz | XrSignal;

const QUIET_MS = 500; // the station says something four times in that long
const DEAD_MS = 5000;
const CHECK_EVERY_MS = 250;
const MAX_UNSENT_BYTES = 32768; // about half a second of frames, after which they are too old to use

export class Link {
  private socket?: WebSocket;
  private timer?: number;
  private openedAtMs = 0;
  private heardAtMs = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly url: string,
    private readonly onMessage: (message: Message) => void,
  ) {}

  get isLive(): boolean {
    return this.socket?.readyState === WebSocket.OPEN && performance.now() - this.heardAtMs < QUIET_MS;
  }

  /** Until `close`, or until the station refuses this headset. */
  open(): void {
    this.close();
    this.connect();
    this.timer = setInterval(() => this.check(), CHECK_EVERY_MS);
  }

  close(): void {
    clearInterval(this.timer);
    this.hangUp();
  }

  send(report: XrFrameReport | XrAwayReport): void {
    const { socket } = this;
    if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_UNSENT_BYTES)
      socket.send(JSON.stringify(report));
  }

  private connect(): void {
    this.hangUp();
    this.openedAtMs = performance.now();
    this.socket = new WebSocket(this.url);
    this.socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      this.heardAtMs = performance.now();
      if (message.kind === "unpaired" || message.kind === "in_use") this.close();
      this.onMessage(message);
    };
  }

  private check(): void {
    const quietMs = performance.now() - Math.max(this.heardAtMs, this.openedAtMs);
    if (quietMs > (this.socket?.readyState === WebSocket.CLOSED ? QUIET_MS : DEAD_MS)) this.connect();
  }

  private hangUp(): void {
    if (this.socket) this.socket.onmessage = null; // its views build on a state that the next one resets
    this.socket?.close();
    this.socket = undefined;
    this.heardAtMs = Number.NEGATIVE_INFINITY;
  }
}
