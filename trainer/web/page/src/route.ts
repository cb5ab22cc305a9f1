import { useLayoutEffect, useState } from "preact/hooks";

export const PERSONAL_PAGES = ["profile", "history", "plan", "season", "progress", "connections"] as const;
const RIDER_PAGES = ["riders", "new-rider", "bike", "buttons", ...PERSONAL_PAGES] as const;
export const SETUP_STEPS = ["bike", "rider", "ftp", "headset", "ride"] as const;

export type RiderPageName = (typeof RIDER_PAGES)[number];
export type SetupStep = (typeof SETUP_STEPS)[number];
export type Route =
  | { page: "station" }
  | { page: "games" }
  | { page: "scenario" }
  | { page: "studies"; id?: string; example: number }
  | { page: "setup"; step: SetupStep }
  | { page: "review"; id: string }
  | { page: "rider"; name: RiderPageName; report?: string };

export const STATION_LINK = "#/";
export const linkTo = (name: RiderPageName) => `#/${name}`;
export const GAMES_LINK = "#/games";
export const SCENARIO_LINK = "#/scenario";
export const STUDIES_LINK = "#/studies";
export const studyLink = (id: string, example: number) => `${STUDIES_LINK}/${id}/${example}`;
export const setupLink = (step: SetupStep) => `#/setup/${step}`;
export const reviewLink = (id: string) => `${GAMES_LINK}/${id}`;
export const reportLink = (session: string) => `${linkTo("history")}/${session}`;

/** The page that the address's fragment names. */
export function useRoute(): Route {
  const [fragment, setFragment] = useState(location.hash);
  useLayoutEffect(() => {
    // From the event, so that one which is left again at once still closes the page before it.
    const follow = ({ newURL }: HashChangeEvent) => setFragment(new URL(newURL).hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  if (fragment === SCENARIO_LINK) return { page: "scenario" };
  const [isStudies, study, example] = /^#\/studies(?:\/([\w-]+)(?:\/(\d+))?)?/.exec(fragment) ?? [];
  if (isStudies) return { page: "studies", id: study, example: Number(example ?? 1) };
  const step = SETUP_STEPS.find((each) => setupLink(each) === fragment);
  if (step) return { page: "setup", step };
  const name = RIDER_PAGES.find((each) => linkTo(each) === fragment);
  if (name) return { page: "rider", name };
  const report = /^#\/history\/([\w-]+)$/.exec(fragment)?.[1];
  if (report) return { page: "rider", name: "history", report };
  const [isGames, id] = /^#\/games(?:\/([^/?]+))?/.exec(fragment) ?? [];
  if (id) return { page: "review", id };
  return { page: isGames ? "games" : "station" };
}
