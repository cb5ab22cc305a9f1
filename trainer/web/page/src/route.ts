import { useEffect, useState } from "preact/hooks";

export type Route = { page: "station" } | { page: "games" } | { page: "review"; id: string };

export const GAMES_LINK = "#/games";
export const reviewLink = (id: string) => `${GAMES_LINK}/${id}`;

/** The page that the address's fragment names. */
export function useRoute(): Route {
  const [fragment, setFragment] = useState(location.hash);
  useEffect(() => {
    const follow = () => setFragment(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [isGames, id] = /^#\/games(?:\/([^/?]+))?/.exec(fragment) ?? [];
  if (id) return { page: "review", id };
  return { page: isGames ? "games" : "station" };
}
