// Game review: watch a saved game, and draw and write on it.
import { useEffect, useState } from "preact/hooks";
import { DownloadLink } from "../download";
import { fileUrl, getGame } from "../games/api";
import { useRequest } from "../games/use_request";
import { GAMES_LINK } from "../route";
import { PlayFromHere } from "../scenarios/from_review";
import type { Station } from "../station/station";
import { RealPlay } from "../tours/real_play";
import { Canvas } from "./canvas";
import { FRAME_TICKS } from "./frame_cache";
import { Habits } from "./habits";
import { Keys } from "./keys";
import { clock } from "./moments";
import { NoteLine, NoteList } from "./notes";
import { OpenGame } from "./open_game";
import { outbox, RETRY_MS } from "./outbox";
import { useSignal } from "./signal";
import { Transport } from "./transport";

type Props = { station: Station; id: string };

/** When the station passes on, the game is closed, and opened afresh if the next person may see it. */
export function Review({ station, id }: Props) {
  useSignal(outbox, () => outbox.handovers);
  return <Opening key={`${id} ${outbox.handovers}`} station={station} id={id} />;
}

async function open(id: string): Promise<OpenGame> {
  const [author, game] = await Promise.all([outbox.identify(), getGame(id)]);
  return author.author === game.author ? new OpenGame(id, game, author) : open(id);
}

function Opening({ station, id }: Props) {
  const [opened, setOpened] = useState<OpenGame | Error>();
  useEffect(() => void open(id).then(setOpened, setOpened), [id]);
  if (opened instanceof OpenGame) return <GameReview station={station} openGame={opened} />;
  return (
    <main class="review review-closed">
      {opened ? <p role="alert">{opened.message}</p> : <p role="status">Opening the game…</p>}
      <a href={GAMES_LINK}>‹ Games</a>
    </main>
  );
}

function GameReview({ station, openGame }: { station: Station; openGame: OpenGame }) {
  const { game, playhead, noteEditor, tours } = openGame;
  const [selected, select] = useState<number | null>(null);
  useSignal(noteEditor);
  useSignal(tours);
  // Only the canvas needs every picture; while playing, the rest keeps up a frame at a time.
  useSignal(playhead, () => {
    const { playing, tick, speed, waiting, playingTo, sim } = playhead;
    return [
      playing,
      playingTo,
      speed,
      waiting,
      sim?.from,
      sim?.seed,
      playing ? Math.floor(tick / FRAME_TICKS) : tick,
    ].join();
  });
  useEffect(() => noteEditor.run(), [noteEditor]);
  useEffect(() => playhead.run(), [playhead]);
  useEffect(() => {
    const load = () => openGame.loadKeyEvents().catch(() => {}); // the timer tries again
    const timer = setInterval(load, RETRY_MS);
    load();
    return () => clearInterval(timer);
  }, [openGame, openGame.cast]);
  return (
    <main class="review" data-playing={playhead.playing}>
      <Heading openGame={openGame} />
      <Canvas openGame={openGame} selected={selected} select={select} />
      <Transport openGame={openGame} />
      <NoteLine openGame={openGame} />
      <div class="review-side">
        <NoteList openGame={openGame} />
        <RealPlay openGame={openGame} />
        <PlayFromHere station={station} openGame={openGame} selected={selected} select={select} />
        <Habits story={game.story} />
        <Keys openGame={openGame} />
      </div>
    </main>
  );
}

function Heading({ openGame: { id, game, playhead, noteEditor } }: { openGame: OpenGame }) {
  const score = playhead.frame?.score ?? { home: 0, away: 0 };
  const work = useRequest();

  /** The file must hold the last thing typed. */
  async function saveFirst(): Promise<void> {
    if (!noteEditor.isSaved) await outbox.send();
    if (!noteEditor.isSaved) throw new Error("Not exported: your latest notes have not reached the station.");
  }

  return (
    <header class="review-heading">
      <a href={GAMES_LINK}>‹ Games</a>
      <div>
        <h1>
          <bdi>{game.about.name}</bdi>
        </h1>
        <p>
          <strong title="Home, then away">
            {score.home} – {score.away}
          </strong>
          <span role="timer">{clock(playhead.tick)}</span>
        </p>
      </div>
      <DownloadLink href={fileUrl(id)} work={work} first={saveFirst}>
        Export
      </DownloadLink>
      {work.problem && (
        <button type="button" class="refusal" onClick={work.forget}>
          <span role="alert">{work.problem}</span> <span aria-hidden="true">×</span>
        </button>
      )}
    </header>
  );
}
