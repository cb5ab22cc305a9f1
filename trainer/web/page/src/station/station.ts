// Keeps the page's view of its station up to date.
import { useEffect, useState } from "preact/hooks";
import { type Admission, ON_OWN_SCREEN } from "./admission";
import { Commands } from "./commands";
import { Link, type Received, type Sent } from "./link";
import { Playback } from "./playback";
import type { Choices, View } from "./view";

const SILENT_AFTER_MS = 3000;
const LAYOUT_KEY = "layout";

export class Station {
  view: View = { contact: "connecting", padOnly: startsAsPad(), hasJoined: ON_OWN_SCREEN, choices: {} };
  readonly playback = new Playback();
  private readonly watchers = new Set<(view: View) => void>();
  private readonly link = new Link<Received, Sent>(
    (message) => this.receive(message),
    (state) => this.linkChanged(state),
  );
  readonly commands = new Commands({
    send: (message) => this.link.send(message),
    choices: () => this.view.choices,
    showRefusal: (refusal) => this.update({ refusal }),
  });
  private silenceTimer?: number;

  connect(): void {
    this.link.start();
  }

  watch(watcher: (view: View) => void): () => void {
    this.watchers.add(watcher);
    watcher(this.view);
    return () => this.watchers.delete(watcher);
  }

  choose(choices: Choices): void {
    this.update({ choices });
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
        if (payload.state !== "online") this.commands.tellChoicesAgain();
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
        this.commands.hear(payload);
        break;
    }
  }

  private clearChoices(): void {
    this.update({ choices: {}, refusal: undefined });
    this.commands.takeChoicesAsTold();
  }

  /** A phone that is shut out keeps nothing, and waits for no reply: its own sign-out gets none. */
  private forgetTheRider(): void {
    this.commands.stopWaiting();
    this.playback.clear();
    this.view = {
      contact: this.view.contact,
      padOnly: this.view.padOnly,
      hasJoined: false,
      choices: {},
    };
    this.commands.takeChoicesAsTold();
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
