import { useEffect } from "preact/hooks";
import type { Seat } from "../../messages.generated";
import { type RiderPageName, STATION_LINK } from "../route";
import type { Station } from "../station/station";
import { History } from "./history";
import { NewRider } from "./new_rider";
import { Pairing } from "./pairing";
import { Profile } from "./profile";
import { SignIn } from "./sign_in";

const PAGES = { riders: SignIn, "new-rider": NewRider, profile: Profile, history: History, bike: Pairing };
const PERSONAL: RiderPageName[] = ["profile", "history"];

export function RiderPage({ station, name, seat }: { station: Station; name: RiderPageName; seat: Seat }) {
  const isOver = PERSONAL.includes(name) && !seat.rider;
  useEffect(() => {
    if (isOver) location.replace(STATION_LINK);
  }, [isOver]);
  const Page = PAGES[name];
  return isOver ? null : <Page station={station} />;
}
