// The scrub bar and the buttons that move through the game.
import { useMemo } from "preact/hooks";
import type { KeyEvent } from "../../messages.generated";
import { FRAME_TICKS } from "./frame_cache";
import { IconButton } from "./icon_button";
import { beside, clock } from "./moments";
import type { OpenGame } from "./open_game";
import { SPEEDS } from "./playhead";

export function Transport({ openGame }: { openGame: OpenGame }) {
  const { playhead, keyEvents } = openGame;
  const reps = openGame.eventsOf("rep");
  const { playing } = playhead;
  return (
    <section class="review-transport" aria-label="Playback">
      <ScrubBar openGame={openGame} />
      <div class="review-buttons">
        <IconButton icon="previous" label="Previous event" shortcut="[" {...jump(openGame, keyEvents, -1)} />
        <IconButton icon="back" label="Back a frame" shortcut="←" onClick={() => playhead.step(-1)} />
        <IconButton
          primary
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          onClick={() => playhead.playOrPause()}
        />
        <IconButton icon="on" label="On a frame" shortcut="→" onClick={() => playhead.step(1)} />
        <IconButton icon="next" label="Next event" shortcut="]" {...jump(openGame, keyEvents, 1)} />
        <select
          aria-label="Speed"
          value={playhead.speed}
          onChange={({ currentTarget }) => playhead.setSpeed(Number(currentTarget.value))}
        >
          {[...SPEEDS].map(([speed, name]) => (
            <option key={speed} value={speed}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {reps.length > 0 ? (
        <Stepper openGame={openGame} among={reps} name="rep" shortcut="P" />
      ) : (
        openGame.cast.you !== null && (
          <Stepper openGame={openGame} among={openGame.eventsOf("reception")} name="reception" shortcut="R" />
        )
      )}
    </section>
  );
}

function jump(openGame: OpenGame, among: KeyEvent[], way: 1 | -1) {
  return { disabled: !beside(among, openGame.playhead.tick, way), onClick: () => openGame.jump(among, way) };
}

type StepperProps = { openGame: OpenGame; among: KeyEvent[]; name: string; shortcut: string };

function Stepper({ openGame, among, name, shortcut }: StepperProps) {
  const place = among.findIndex(({ tick }) => tick === openGame.playhead.tick) + 1;
  return (
    <div class="review-receptions">
      <IconButton
        icon="back"
        label={`Your previous ${name}`}
        shortcut={`Shift ${shortcut}`}
        {...jump(openGame, among, -1)}
      />
      <span>
        Your {name}s
        <small>
          {place > 0 && `${place} of `}
          {among.length || "none"}
        </small>
      </span>
      <IconButton icon="on" label={`Your next ${name}`} shortcut={shortcut} {...jump(openGame, among, 1)} />
    </div>
  );
}

function ScrubBar({ openGame }: { openGame: OpenGame }) {
  const { playhead, keyEvents, notes } = openGame;
  const end = Math.max(1, Math.ceil(playhead.lastTick / FRAME_TICKS)) * FRAME_TICKS;
  const ticks = useMemo(() => {
    const lines = (at: { tick: number }[], top: number, bottom: number) =>
      at.map(({ tick }) => `M${tick} ${top}V${bottom}`).join("");
    const outcomes = openGame.eventsOf("goal", "rep");
    return (
      <svg viewBox={`0 0 ${end} 44`} preserveAspectRatio="none" aria-hidden="true">
        <path data-shows="events" d={lines(keyEvents, 28, 33)} />
        <path data-shows="receptions" d={lines(openGame.eventsOf("reception"), 28, 38)} />
        <path data-shows="outcomes" d={lines(outcomes, 8, 38)} />
        <path data-shows="notes" d={lines(notes, 6, 16)} />
      </svg>
    );
  }, [keyEvents, notes, end]);
  return (
    <div class="review-scrub" style={{ "--played": `${(100 * playhead.tick) / end}%` }}>
      {ticks}
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={clock(playhead.tick)}
        max={end}
        step={FRAME_TICKS}
        value={playhead.tick}
        onInput={({ currentTarget }) => playhead.stopNear(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
