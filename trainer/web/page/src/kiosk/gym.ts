// What the kiosk has told this page.
import type {
  AvailableChoices,
  WallGym,
  WallMeters,
  WallPitch,
  WallStation,
  WallUpdate,
} from "../../messages.generated";
import type { Admission } from "../station/auth";
import { KioskLink } from "./link";
import { Orders } from "./orders";

const SILENT_AFTER_MS = 4000;
const WATCH_EVERY_MS = 200; // well under the kiosk's limit, however fast the pages are turned

export class Gym {
  contact: Admission | "connecting" = "connecting";
  isStaff = false;
  readonly meters = new Map<string, WallMeters>();
  readonly pitches = new Map<string, WallPitch>();
  readonly offers = new Map<string, AvailableChoices>();
  readonly orders = new Orders(
    (order) => this.link.send(order),
    () => this.onChange(),
  );
  onChange = () => {};

  private readonly link = new KioskLink(
    (update) => this.onUpdate(update),
    (admission) => this.onAdmission(admission),
  );
  private toldOverview: WallGym | null = null;
  private readonly toldStations = new Map<string, WallStation>();
  private isNewLink = true;
  private watched: string[] = [];
  private silenceTimer?: number;
  private watchTimer?: number;

  /** Unless it is, all that is known of the stations is old. */
  get isHeard(): boolean {
    return this.contact === "admitted" && this.overview?.broker.state === "connected";
  }

  /** Out of contact it names nobody, since any of them may have left or gone private. */
  get overview(): WallGym | null {
    if (this.contact === "admitted" || !this.toldOverview) return this.toldOverview;
    return { ...this.toldOverview, featured: null, last_ratings: [], leaderboard: [] };
  }

  get stations(): ReadonlyMap<string, WallStation> {
    if (this.contact === "admitted") return this.toldStations;
    const kept = this.contact === "no-gateway" ? [...this.toldStations] : [];
    return new Map(kept.map(([name, station]) => [name, { ...station, rider: null, phase: "idle" }]));
  }

  connect(): void {
    this.link.start();
    this.expectTraffic();
  }

  watch(stations: string[]): void {
    this.watched = stations;
    this.watchTimer ??= setTimeout(() => {
      this.watchTimer = undefined;
      this.link.send({ kind: "watch", stations: this.watched });
    }, WATCH_EVERY_MS);
  }

  private onAdmission(admission: Admission): void {
    if (admission === "admitted") {
      this.isNewLink = true;
      this.watch(this.watched);
      return;
    }
    clearTimeout(this.silenceTimer);
    this.contact = admission;
    this.onChange();
  }

  private onUpdate(update: WallUpdate): void {
    if (this.isNewLink)
      for (const known of [this.toldStations, this.meters, this.pitches, this.offers]) known.clear();
    this.isNewLink = false;
    this.contact = "admitted";
    this.link.rememberAs(update.role);
    this.isStaff = update.role === "staff";
    this.toldOverview = update.gym ?? this.toldOverview;
    merge(this.toldStations, update.stations);
    merge(this.meters, update.meters);
    merge(this.pitches, update.pitches);
    merge(this.offers, update.offers);
    for (const reply of update.replies) this.orders.onReply(reply);
    this.expectTraffic();
    this.onChange();
  }

  private expectTraffic(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = setTimeout(() => this.onAdmission("no-gateway"), SILENT_AFTER_MS);
  }
}

function merge<T>(known: Map<string, T>, changes: Record<string, T | null>): void {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) known.delete(name);
    else known.set(name, value);
  }
}
