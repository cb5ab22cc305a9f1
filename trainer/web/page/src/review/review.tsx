// Game review: watch a saved game, and draw and write on it.
import { useEffect, useState } from "preact/hooks";
import { DownloadLink } from "../download";
import { fileUrl, getGame } from "../games/api";
import { useWork } from "../games/work";
import { RealPlay } from "../real/real_play";
import { GAMES_LINK } from "../route";
import { FRAME_TICKS } from "./film";
import { Habits } from "./habits";
import { Keys } from "./keys";
import { clock } from "./moments";
import { NoteLine, NoteList } from "./notes";
import { outbox } from "./outbox";
import { useSignal } from "./signal";
import { Stage } from "./stage";
import { Transport } from "./transport";
import { Viewing } from "./viewing";

/** When the station passes on, the game is closed, and opened afresh if the next person may see it. */
export function Review({ id }: { id: string }) {
  useSignal(outbox, () => outbox.handovers);
  return <Opening key={`${id} ${outbox.handovers}`} id={id} />;
}

async function open(id: string): Promise<Viewing> {
  const [author, game] = await Promise.all([outbox.identify(), getGame(id)]);
  return author.author === game.author ? new Viewing(id, game, author) : open(id);
}

function Opening({ id }: { id: string }) {
  const [opened, setOpened] = useState<Viewing | Error>();
  useEffect(() => void open(id).then(setOpened, setOpened), [id]);
  if (opened instanceof Viewing) return <OpenGame viewing={opened} />;
  return (
    <main class="review review-closed">
      {opened ? <p role="alert">{opened.message}</p> : <p role="status">Opening the game…</p>}
      <a href={GAMES_LINK}>‹ Games</a>
    </main>
  );
}

function OpenGame({ viewing }: { viewing: Viewing }) {
  const { game, projector, notebook, tours } = viewing;
  const [selected, select] = useState<number | null>(null);
  useSignal(notebook);
  useSignal(tours);
  // Only the stage needs every picture; while playing, the rest keeps up a frame at a time.
  useSignal(projector, () => {
    const { playing, tick, speed, waiting, playingTo, sim } = projector;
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
  useEffect(() => notebook.run(), [notebook]);
  useEffect(() => projector.run(), [projector]);
  return (
    <main class="review" data-playing={projector.playing}>
      <Heading viewing={viewing} />
      <Stage viewing={viewing} selected={selected} select={select} />
      <Transport viewing={viewing} />
      <NoteLine viewing={viewing} />
      <div class="review-side">
        <NoteList viewing={viewing} />
        <RealPlay viewing={viewing} />
        <Habits story={game.story} />
        <Keys viewing={viewing} />
      </div>
    </main>
  );
}

function Heading({ viewing: { id, game, projector, notebook } }: { viewing: Viewing }) {
  const score = projector.frame?.score ?? { home: 0, away: 0 };
  const work = useWork();

  /** The file must hold the last thing typed. */
  async function saveFirst(): Promise<void> {
    if (!notebook.isSaved) await outbox.send();
    if (!notebook.isSaved) throw new Error("Not exported: your latest notes have not reached the station.");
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
          <span role="timer">{clock(projector.tick)}</span>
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
