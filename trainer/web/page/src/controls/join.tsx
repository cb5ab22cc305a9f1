import type { Station } from "../station/station";

export function Join(_: { station: Station }) {
  return null;
}
