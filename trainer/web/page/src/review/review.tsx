// Game review: watch a saved game, and draw and write on it.
import { useEffect, useState } from "preact/hooks";
import { fileUrl, getGame } from "../games/api";
import { RealPlay } from "../real/real_play";
import { GAMES_LINK } from "../route";
import { FRAME_TICKS } from "./film";
import { Habits } from "./habits";
import { Keys } from "./keys";
import { clock } from "./moments";
import { NoteLine, NoteList } from "./notes";
import { useSignal } from "./signal";
import { Stage } from "./stage";
import { Transport } from "./transport";
import { Viewing } from "./viewing";

export function Review({ id }: { id: string }) {
  const [opened, setOpened] = useState<Viewing | Error>();
  useEffect(() => {
    let isWanted = true;
    setOpened(undefined);
    getGame(id)
      .then((game) => new Viewing(id, game))
      .catch((error: Error) => error)
      .then((outcome) => isWanted && setOpened(outcome));
    return () => {
      isWanted = false;
    };
  }, [id]);
  if (opened instanceof Viewing) return <OpenGame key={opened.id} viewing={opened} />;
  return (
    <main class="review review-closed">
      {opened ? <p role="alert">{opened.message}</p> : <p role="status">Opening the game…</p>}
      <a href={GAMES_LINK}>‹ Games</a>
    </main>
  );
}

function OpenGame({ viewing }: { viewing: Viewing }) {
  const { id, game, projector, notebook } = viewing;
  const [selected, select] = useState<number | null>(null);
  useSignal(notebook);
  // Only the stage needs every picture; while playing, the rest keeps up a frame at a time.
  useSignal(projector, () => {
    const { playing, tick, speed, waiting, playingTo } = projector;
    return [playing, playingTo, speed, waiting, playing ? Math.floor(tick / FRAME_TICKS) : tick].join();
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
        <RealPlay
          id={id}
          about={game.about}
          notes={notebook.notes}
          tick={Math.round(projector.tick)}
          playTo={projector.playTo}
          playingTo={projector.playingTo}
          setNotes={notebook.setStored}
          showStaged={projector.showStaged}
          selected={selected}
        />
        <Habits story={game.story} />
        <Keys viewing={viewing} />
      </div>
    </main>
  );
}

function Heading({ viewing: { id, game, projector, notebook } }: { viewing: Viewing }) {
  const score = projector.frame?.score ?? { home: 0, away: 0 };

  /** The file must hold the last thing typed. */
  async function saveFirst(event: MouseEvent): Promise<void> {
    if (notebook.isSaved) return;
    const link = event.currentTarget as HTMLAnchorElement;
    event.preventDefault();
    await notebook.save();
    if (notebook.isSaved) link.click();
  }

  return (
    <header class="review-heading">
      <a href={GAMES_LINK}>‹ Games</a>
      <div>
        <h1>{game.about.name}</h1>
        <p>
          <strong title="Home, then away">
            {score.home} – {score.away}
          </strong>
          <span role="timer">{clock(projector.tick)}</span>
        </p>
      </div>
      <a href={fileUrl(id)} download onClick={saveFirst}>
        Export
      </a>
    </header>
  );
}
