import type { Station } from "../station/station";

export function Report(_: { station: Station }) {
  return null;
}
