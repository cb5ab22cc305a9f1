// What a page knows of its station.
import type {
  Command,
  Frame,
  Pairings,
  Ratings,
  Report,
  Seat,
  Session,
  Situation,
  Status,
  Telemetry,
} from "../../messages.generated";
import type { Admission } from "./admission";

export type Contact = "connecting" | "live" | "silent" | "offline" | "lost" | Exclude<Admission, "admitted">;
export type Choices = Omit<
  Command,
  "id" | "action" | "v" | "pin" | "expires_at" | "name" | "situation" | "choice"
>;

export interface View {
  contact: Contact;
  /** The page is only a controller, beside a bigger screen, and draws no match. */
  padOnly: boolean;
  /** The gateway has let the page in, so it may fetch more than its own files. */
  hasJoined: boolean;
  status?: Status;
  session?: Session;
  telemetry?: Telemetry;
  frame?: Frame;
  ratings?: Ratings;
  report?: Report;
  situation?: Situation;
  seat?: Seat;
  pairing?: Pairings;
  refusal?: string;
  /** What the start form shows. */
  choices: Choices;
}
