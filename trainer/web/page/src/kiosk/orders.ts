// What staff have told the stations to do, and what came of it.
import type { WallOrder, WallReply } from "../../messages.generated";

const ANSWER_LIMIT_MS = 15_000;
const SHOWN_MS = { done: 5000, refused: 20_000 };
const DONE = { start: "Started.", pause: "Paused.", resume: "Resumed.", stop: "Stopped." };
const UNANSWERED = "No answer came. Look at the bike before you try again.";

interface Outcome {
  order: WallOrder;
  state: "waiting" | "done" | "refused";
  words: string;
  timer: number;
}

export class Orders {
  /** Of the last order to each station. */
  readonly outcomes = new Map<string, Outcome>();
  private nextId = 1;

  constructor(
    private readonly send: (order: WallOrder) => void,
    private readonly onChange: () => void,
  ) {}

  give(station: string, action: WallOrder["action"], choices?: WallOrder["choices"]): void {
    const order: WallOrder = { kind: "order", id: this.nextId++, station, action, choices };
    const giveUp = () => this.onReply({ id: order.id, station, ok: false, error: UNANSWERED });
    this.send(order);
    this.show({ order, state: "waiting", words: "Asking…", timer: setTimeout(giveUp, ANSWER_LIMIT_MS) });
  }

  onReply({ id, station, ok, error }: WallReply): void {
    const order = this.outcomes.get(station)?.order;
    if (order?.id !== id) return;
    const state = ok ? "done" : "refused";
    const timer = setTimeout(() => {
      this.outcomes.delete(station);
      this.onChange();
    }, SHOWN_MS[state]);
    this.show({ order, state, words: ok ? DONE[order.action] : (error ?? "Refused."), timer });
  }

  private show(outcome: Outcome): void {
    clearTimeout(this.outcomes.get(outcome.order.station)?.timer);
    this.outcomes.set(outcome.order.station, outcome);
    this.onChange();
  }
}
