// Keeps the page's view of its station up to date.
import { useLayoutEffect, useState } from "preact/hooks";
import type { SessionMessage, SignedIn } from "../../messages.generated";
import { type Admission, ON_OWN_SCREEN } from "./auth";
import { Commands } from "./commands";
import { LastHeard, SILENT_AFTER_MS } from "./last_heard";
import { Link, type Received, type Sent } from "./link";
import { isShutOut } from "./out_of_contact";
import { NO_CUES, Playback } from "./playback";
import { whenStill } from "./stillness";
import type { Choices, View } from "./view";

const REFUSAL_SHOWN_MS = 8000;
const STILL_AFTER_FINISH_MS = 1500;
const LAYOUT_KEY = "layout";

export class Station {
  view: View = { contact: "connecting", isOpening: true, padOnly: startsAsPad(), hasJoined: ON_OWN_SCREEN };
  readonly playback = new Playback();
  private readonly watchers = new Set<(view: View) => void>();
  private readonly link = new Link<Received, Sent>(
    (message) => this.receive(message),
    (state) => this.linkChanged(state),
  );
  readonly commands = new Commands({
    send: (message) => this.link.send(message),
    chosen: () => this.view.next?.chosen,
    showChanges: (changesOnTheirWay) => this.update({ changesOnTheirWay }),
    showRefusal: (refusal) => this.showRefusal(refusal),
  });
  private readonly lastHeard = new LastHeard(() => this.update({ isRiderInDoubt: true }));
  /** The session at the last heartbeat. After a reconnection a newer one may come ahead of its seat. */
  private heartbeatSession?: string | null;
  private refusalTimer?: number;
  private heartRateTimer?: number;
  private silenceTimer?: number;

  connect(): void {
    this.link.start();
  }

  watch(watcher: (view: View) => void): () => void {
    this.watchers.add(watcher);
    watcher(this.view);
    return () => this.watchers.delete(watcher);
  }

  /** Over a game that has not been saved, it asks first. */
  start(change: Choices = {}): void {
    const { session } = this.view;
    if (session?.phase === "finished" && !session.saved_as) this.update({ unconfirmedStart: change });
    else this.commands.start(change);
  }

  cancelStart(): void {
    this.update({ unconfirmedStart: undefined });
  }

  /** Over a running match it goes by itself. Otherwise it stays until it is closed or outdated. */
  showRefusal(refusal: string | undefined): void {
    clearTimeout(this.refusalTimer);
    if (refusal && this.view.session?.phase === "playing")
      this.refusalTimer = setTimeout(() => this.showRefusal(undefined), REFUSAL_SHOWN_MS);
    this.update({ refusal });
  }

  closeWarning(role: string, problem: string): void {
    this.update({ closedWarnings: [...(this.view.closedWarnings ?? []), { role, problem }] });
  }

  showPadOnly(padOnly: boolean): void {
    this.update({ padOnly });
    sessionStorage.setItem(LAYOUT_KEY, padOnly ? "pad" : "match");
  }

  noteGamepad(hasGamepad: boolean): void {
    if (hasGamepad !== this.view.hasGamepad) this.update({ hasGamepad });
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
        this.update({
          closedWarnings: this.view.closedWarnings?.filter(
            ({ role }) => payload.devices[role]?.state !== "connected" || payload.devices[role].problem,
          ),
        });
        this.update({ status: payload, ...(payload.state !== "online" && { contact: payload.state }) });
        break;
      case "session":
        this.onSession(payload);
        break;
      case "telemetry":
        // Never retained, so unlike `status` it proves that the station is there now.
        this.expectHeartbeat();
        this.lastHeard.now();
        this.heartbeatSession = this.view.session?.id;
        this.update({
          telemetry: payload,
          isRiderInDoubt: false,
          ...(this.view.status?.state !== "offline" && { contact: "live" }),
        });
        break;
      case "frame":
        this.playback.add(payload, performance.now());
        // The arrow and the buzz both come from here, and either would give the answer away.
        this.update({ frame: payload.others_hidden ? { ...payload, cues: NO_CUES } : payload });
        break;
      case "hud":
      case "sound":
      case "ratings":
      case "report":
      case "situation":
      case "next":
      case "pairing":
        this.update({ [topic]: payload });
        break;
      case "seat":
        this.onSeat(payload);
        break;
      case "heart_rate":
        clearTimeout(this.heartRateTimer);
        this.heartRateTimer = setTimeout(() => this.update({ heartRateBpm: undefined }), SILENT_AFTER_MS);
        this.update({ heartRateBpm: payload.bpm });
        break;
      case "reply":
        this.commands.onReply(payload);
        break;
    }
  }

  private onSession(session: SessionMessage): void {
    const before = this.view.session;
    if (session.id !== before?.id) {
      this.playback.clear();
      this.update({ frame: undefined, situation: undefined });
    }
    if (session.id !== before?.id || session.phase !== before.phase)
      this.update({ refusal: undefined, unconfirmedStart: undefined });
    if (session.phase === "finished" && isUnderWay(before) && !this.view.isJustFinished) {
      this.update({ isJustFinished: true });
      whenStill(STILL_AFTER_FINISH_MS, () => this.update({ isJustFinished: false }));
    }
    this.update({ session });
  }

  private onSeat(seat: SignedIn): void {
    const { seat: before, report, ratings, session } = this.view;
    if (before && seat.turn !== before.turn) {
      this.commands.dropChanges();
      this.update({
        refusal: undefined,
        unconfirmedStart: undefined,
        heartRateBpm: undefined,
        hud: undefined,
        closedWarnings: undefined,
      });
      // One who signs in after riding under their name keeps that ride's report.
      const isTheirs = !before.rider && !!seat.rider && seat.rider === session?.settings?.rider;
      if (!isTheirs && !isUnderWay(session)) {
        if (report?.session === this.heartbeatSession) this.update({ report: undefined });
        if (ratings?.session === this.heartbeatSession) this.update({ ratings: undefined });
      }
    }
    this.update({ seat });
  }

  /** A phone that is shut out keeps nothing, and waits for no reply: its own sign-out gets none. */
  private forgetTheRider(): void {
    this.commands.dropChanges();
    this.commands.stopWaiting();
    this.playback.clear();
    this.view = { contact: this.view.contact, isOpening: true, padOnly: this.view.padOnly, hasJoined: false };
  }

  private expectHeartbeat(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => {
      if (["live", "connecting"].includes(this.view.contact)) this.update({ contact: "silent" });
    }, SILENT_AFTER_MS);
  }

  private update(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    if (this.view.contact !== "connecting" && !isShutOut(this.view.contact)) this.view.isOpening = false;
    for (const watcher of this.watchers) watcher(this.view);
  }
}

export function isUnderWay(session?: SessionMessage): boolean {
  return session?.phase === "playing" || session?.phase === "paused";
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
  useLayoutEffect(() => station.watch((view) => setValue(view[part])), [station, part]);
  return value;
}
