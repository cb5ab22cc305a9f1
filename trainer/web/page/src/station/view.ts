// What a page knows of its station.
import type {
  Frame,
  Hud,
  Next,
  Pairings,
  Ratings,
  Report,
  SessionChoices,
  SessionMessage,
  SignedIn,
  Situation,
  Sounds,
  Status,
  Telemetry,
} from "../../messages.generated";
import type { Admission } from "./auth";

export type Contact = "connecting" | "live" | "silent" | "offline" | "lost" | Exclude<Admission, "admitted">;
export type Choices = Partial<SessionChoices>;

export interface View {
  contact: Contact;
  /** The first heartbeat is awaited, and what the page shows is still changing. */
  isOpening: boolean;
  /** The page is only a controller, beside a bigger screen, and draws no match. */
  padOnly: boolean;
  /** The gateway has let the page in, so it may fetch more than its own files. */
  hasJoined: boolean;
  hasGamepad?: boolean;
  status?: Status;
  session?: SessionMessage;
  telemetry?: Telemetry;
  frame?: Frame;
  hud?: Hud;
  sound?: Sounds;
  ratings?: Ratings;
  report?: Report;
  situation?: Situation;
  seat?: SignedIn;
  pairing?: Pairings;
  next?: Next;
  /** A private rider's, which `telemetry` leaves out. */
  heartRateBpm?: number | null;
  refusal?: string;
  /** Each stays closed until its device has worked again. */
  closedWarnings?: { role: string; problem: string }[];
  /** To the start form, until `next` has them. */
  changesOnTheirWay?: Choices;
  /** A session has just finished, and the hands that played it have not yet come to rest. */
  isJustFinished?: boolean;
  /** A start that would discard an unsaved game, with what it would change in the form. */
  unconfirmedStart?: Choices;
  /** The station has been unheard for so long that it may have passed to someone else. */
  isRiderInDoubt?: boolean;
}
