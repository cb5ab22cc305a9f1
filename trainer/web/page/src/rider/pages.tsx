import { useEffect } from "preact/hooks";
import type { SignedIn } from "../../messages.generated";
import { ConnectionsPage } from "../connections/connections";
import { Remap } from "../controls/remap";
import { PERSONAL_PAGES, type RiderPageName, STATION_LINK } from "../route";
import type { Station } from "../station/station";
import { PlanPage } from "../training/plan";
import { ProgressPage } from "../training/progress";
import { SeasonPage } from "../training/season";
import { History } from "./history";
import { NewRider } from "./new_rider";
import { Pairing } from "./pairing";
import { PastReport } from "./past_report";
import { Profile } from "./profile";
import { SignIn } from "./sign_in";

const PAGES = {
  riders: SignIn,
  "new-rider": NewRider,
  profile: Profile,
  history: History,
  plan: PlanPage,
  season: SeasonPage,
  progress: ProgressPage,
  connections: ConnectionsPage,
  bike: Pairing,
  buttons: Remap,
};

type Props = { station: Station; name: RiderPageName; report?: string; seat: SignedIn };

export function RiderPage({ station, name, report, seat }: Props) {
  const isOver = PERSONAL_PAGES.some((each) => each === name) && !seat.rider;
  useEffect(() => {
    if (isOver) location.replace(STATION_LINK);
  }, [isOver]);
  const Page = PAGES[name];
  if (isOver) return null;
  return report ? <PastReport station={station} id={report} /> : <Page station={station} />;
}
