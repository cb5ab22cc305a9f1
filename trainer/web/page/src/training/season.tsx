import type { LeagueGame, LeagueView, SeasonView, TableRow } from "../../messages.generated";
import { asProgramme } from "../controls/fields";
import { Problem, useRequest } from "../games/use_request";
import { OPTIONS } from "../options";
import { useRefreshed } from "../rider/use_refreshed";
import { STATION_LINK } from "../route";
import type { Station } from "../station/station";
import { getTraining, joinLeague, leaveLeague } from "./api";
import { AskFirst } from "./ask_first";
import { DivisionFields, divisionIn } from "./division";
import { LEAGUE_MATCH } from "./own";
import { TrainingSheet } from "./tabs";

const GOES = { up: "▲", down: "▼" };

export function SeasonPage({ station }: { station: Station }) {
  const { value: training, problem, after } = useRefreshed(station, getTraining);
  const work = useRequest();
  return (
    <TrainingSheet station={station} tab="season" problem={problem}>
      {training && !training.league && (
        <form
          class="card"
          onSubmit={(event) => {
            event.preventDefault();
            const division = divisionIn(new FormData(event.currentTarget));
            work.run(() => after(joinLeague(division)));
          }}
        >
          <h2>Start a season</h2>
          <p class="faint">Meet five clubs twice each. The top two go up a level, and the last goes down.</p>
          <DivisionFields station={station} />
          <Problem text={work.problem} />
          <button type="submit" class="primary" disabled={work.isBusy}>
            Start the season
          </button>
        </form>
      )}
      {training?.league && (
        <>
          <League station={station} league={training.league} hasRideToday={!!training.today?.ride} />
          <AskFirst
            label="Leave the league"
            warning="Its tables and results go for good. Your rides stay."
            act={() => after(leaveLeague())}
          />
        </>
      )}
    </TrainingSheet>
  );
}

function League({
  station,
  league,
  hasRideToday,
}: {
  station: Station;
  league: LeagueView;
  hasRideToday: boolean;
}) {
  const { season, last, news, finishes } = league;
  const latest = season.rounds[season.played - 1];
  return (
    <>
      {news && last && (
        <section class="card stack" aria-label="Last season">
          <h2 class="done">{news}</h2>
          <Table season={last} />
        </section>
      )}
      <section class="card stack" aria-label="This season">
        <h2>
          Season {season.number} <small>{`${OPTIONS.level[season.level]}, ${league.format}`}</small>
        </h2>
        <Table season={season} />
        {season.awaits_others && <small role="status">The other games are being played.</small>}
        {!hasRideToday && season.played < season.rounds.length && (
          <a
            class="button"
            href={STATION_LINK}
            onClick={() => station.commands.choose(asProgramme(LEAGUE_MATCH))}
          >
            Play the next match
          </a>
        )}
      </section>
      {latest && <Games title={`Round ${season.played}`} games={latest} />}
      <Games title="Your matches" games={season.rounds.flatMap((games) => games.slice(0, 1))} />
      {finishes.length > 0 && (
        <section class="card stack" aria-label="Past seasons">
          <h2>Past seasons</h2>
          {finishes.map(({ season, level, place }) => (
            <p key={season}>{`Season ${season}: place ${place}, ${OPTIONS.level[level]}`}</p>
          ))}
        </section>
      )}
    </>
  );
}

function Table({ season }: { season: SeasonView }) {
  const heads = { P: "Played", W: "Won", D: "Drawn", L: "Lost", GD: "Goal difference", Pts: "Points" };
  return (
    <table class="league">
      <thead>
        <tr>
          <th colSpan={2} aria-label="Club" />
          {Object.entries(heads).map(([short, whole]) => (
            <th key={short} scope="col">
              <abbr title={whole}>{short}</abbr>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {season.table.map((row, index) => (
          <Row key={row.club} row={row} place={index + 1} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ row, place }: { row: TableRow; place: number }) {
  const { club, kit, style, won, drawn, lost, scored, conceded, points, goes } = row;
  const shirt = kit ? { background: `#${kit.shirt}`, borderColor: `#${kit.trim}` } : {};
  return (
    <tr data-yours={!kit}>
      <td class="place">
        {place}
        <span data-goes={goes} title={goes ? `This place goes ${goes}` : undefined}>
          {goes && GOES[goes]}
        </span>
      </td>
      <th scope="row" class="club">
        <i class="shirt" style={shirt} />
        {club}
        <small class="club-style">{style ?? "you"}</small>
      </th>
      <td>{won + drawn + lost}</td>
      <td>{won}</td>
      <td>{drawn}</td>
      <td>{lost}</td>
      <td>{scored > conceded ? `+${scored - conceded}` : scored - conceded}</td>
      <td>
        <b>{points}</b>
      </td>
    </tr>
  );
}

function Games({ title, games }: { title: string; games: LeagueGame[] }) {
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      <ul class="league-games">
        {games.map(({ clubs, goals }, index) => (
          <li key={`${index} ${clubs}`}>
            <span>{clubs[0]}</span>
            <b>{goals ? goals.join(" – ") : "v"}</b>
            <span>{clubs[1]}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
