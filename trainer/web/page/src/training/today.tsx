import { asProgramme, programmeOf } from "../controls/fields";
import { linkTo } from "../route";
import { type Station, useView } from "../station/station";
import { LEAGUE_MATCH, PLANNED_WORKOUT } from "./own";

/** After a league match, where the report would push it out of sight. */
export function LeagueNews({ station }: { station: Station }) {
  const fixture = useView(station, "next")?.today?.fixture;
  const wasALeagueMatch = !!useView(station, "hud")?.scoreboard?.away.short;
  const isSignedIn = !!useView(station, "seat")?.rider;
  if (!fixture || !wasALeagueMatch) return null;
  return (
    <section class="panel league-news" aria-label="League">
      <p>{fixture}</p>
      {isSignedIn && (
        <a class="button" href={linkTo("season")}>
          Table
        </a>
      )}
    </section>
  );
}

/** What the rider has to ride today, and why, above the start form. */
export function TodayCard({ station }: { station: Station }) {
  const next = useView(station, "next");
  const isSignedIn = !!useView(station, "seat")?.rider;
  if (!next?.today) return null;
  const { title, why, minutes, programme, fixture, workout } = next.today;
  const chosen = programmeOf(next.settings);
  const offer = (name: string, label: string) =>
    chosen !== name && (
      <button type="button" onClick={() => station.commands.choose(asProgramme(name))}>
        {label}
      </button>
    );
  return (
    <section class="today" aria-label="Today" data-chosen={!!programme && chosen === programme}>
      <div>
        <h2>
          {programme && "Today: "}
          <bdi>{title}</bdi> {minutes && <small>up to {minutes} min</small>}
        </h2>
        <p>{why}</p>
        {fixture && <p class="faint">{fixture}</p>}
      </div>
      <div class="today-links">
        {programme && offer(programme, "Ride this")}
        {fixture && !programme && offer(LEAGUE_MATCH, "Play the league match")}
        {workout && programme !== PLANNED_WORKOUT && offer(PLANNED_WORKOUT, "Ride my intervals.icu workout")}
        {fixture && isSignedIn && (
          <a class="button" href={linkTo("season")}>
            Table
          </a>
        )}
      </div>
    </section>
  );
}
