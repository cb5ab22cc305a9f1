// The scenario being edited. It outlasts a reload and a game, but not the rider's turn at the station.
import type { Scenario } from "../../messages.generated";
import { Signal } from "../review/signal";
import { SCENARIO_LINK } from "../route";
import type { Station } from "../station/station";

const KEY = "scenario";
const MOST_UNDONE = 100;

export class Draft extends Signal {
  scenario?: Scenario;
  private earlier: Scenario[] = [];
  private gesture?: unknown;

  constructor(readonly turn: string | undefined) {
    super();
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    if (kept && kept.turn === turn) this.scenario = kept.scenario;
    else if (turn) sessionStorage.removeItem(KEY);
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  /** Changes in a row with the same `gesture`, such as those of one drag, are undone together. */
  set(scenario: Scenario, gesture?: unknown): void {
    if (this.scenario && (gesture === undefined || gesture !== this.gesture))
      this.earlier = [...this.earlier, this.scenario].slice(-MOST_UNDONE);
    this.show(scenario, gesture);
  }

  undo(): void {
    const scenario = this.earlier.pop();
    if (scenario) this.show(scenario);
  }

  private show(scenario: Scenario, gesture?: unknown): void {
    [this.scenario, this.gesture] = [scenario, gesture];
    sessionStorage.setItem(KEY, JSON.stringify({ turn: this.turn, scenario }));
    this.changed();
  }
}

let draft: Draft | undefined;

/** Calling it also drops what the last rider left. */
export function draftAt(station: Station): Draft {
  const turn = station.view.seat?.turn;
  if (!draft || draft.turn !== turn) draft = new Draft(turn);
  return draft;
}

export function edit(station: Station, scenario: Scenario): void {
  draftAt(station).set(scenario);
  location.hash = SCENARIO_LINK;
}
