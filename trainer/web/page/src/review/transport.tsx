// The scrub bar and the buttons that move through the game.
import { useMemo } from "preact/hooks";
import type { Event } from "../../messages.generated";
import { FRAME_TICKS } from "./film";
import { IconButton } from "./icon_button";
import { beside, clock } from "./moments";
import { SPEEDS } from "./projector";
import type { Viewing } from "./viewing";

export function Transport({ viewing }: { viewing: Viewing }) {
  const { projector, moments } = viewing;
  const { playing } = projector;
  return (
    <section class="review-transport" aria-label="Playback">
      <ScrubBar viewing={viewing} />
      <div class="review-buttons">
        <IconButton
          icon="previous"
          label="Previous event"
          shortcut="["
          {...jump(viewing, moments.events, -1)}
        />
        <IconButton icon="back" label="Back a frame" shortcut="←" onClick={() => projector.step(-1)} />
        <IconButton
          primary
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          onClick={() => projector.playOrPause()}
        />
        <IconButton icon="on" label="On a frame" shortcut="→" onClick={() => projector.step(1)} />
        <IconButton icon="next" label="Next event" shortcut="]" {...jump(viewing, moments.events, 1)} />
        <select
          aria-label="Speed"
          value={projector.speed}
          onChange={({ currentTarget }) => projector.setSpeed(Number(currentTarget.value))}
        >
          {[...SPEEDS].map(([speed, name]) => (
            <option key={speed} value={speed}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {moments.reps.length > 0 ? (
        <Stepper viewing={viewing} among={moments.reps} name="rep" shortcut="P" />
      ) : (
        viewing.cast.you !== null && (
          <Stepper viewing={viewing} among={moments.receptions} name="reception" shortcut="R" />
        )
      )}
    </section>
  );
}

function jump(viewing: Viewing, among: Event[], way: 1 | -1) {
  return { disabled: !beside(among, viewing.projector.tick, way), onClick: () => viewing.jump(among, way) };
}

type StepperProps = { viewing: Viewing; among: Event[]; name: string; shortcut: string };

function Stepper({ viewing, among, name, shortcut }: StepperProps) {
  const place = among.findIndex(({ tick }) => tick === viewing.projector.tick) + 1;
  return (
    <div class="review-receptions">
      <IconButton
        icon="back"
        label={`Your previous ${name}`}
        shortcut={`Shift ${shortcut}`}
        {...jump(viewing, among, -1)}
      />
      <span>
        Your {name}s
        <small>
          {place > 0 && `${place} of `}
          {among.length || "none"}
        </small>
      </span>
      <IconButton icon="on" label={`Your next ${name}`} shortcut={shortcut} {...jump(viewing, among, 1)} />
    </div>
  );
}

function ScrubBar({ viewing: { projector, moments, notes } }: { viewing: Viewing }) {
  const end = Math.max(1, Math.ceil(projector.lastTick / FRAME_TICKS)) * FRAME_TICKS;
  const ticks = useMemo(() => {
    const lines = (at: { tick: number }[], top: number, bottom: number) =>
      at.map(({ tick }) => `M${tick} ${top}V${bottom}`).join("");
    const outcomes = moments.events.filter(({ kind }) => kind === "goal" || kind === "rep");
    return (
      <svg viewBox={`0 0 ${end} 44`} preserveAspectRatio="none" aria-hidden="true">
        <path data-shows="events" d={lines(moments.events, 28, 33)} />
        <path data-shows="receptions" d={lines(moments.receptions, 28, 38)} />
        <path data-shows="outcomes" d={lines(outcomes, 8, 38)} />
        <path data-shows="notes" d={lines(notes, 6, 16)} />
      </svg>
    );
  }, [moments, notes, end]);
  return (
    <div class="review-scrub" style={{ "--played": `${(100 * projector.tick) / end}%` }}>
      {ticks}
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={clock(projector.tick)}
        max={end}
        step={FRAME_TICKS}
        value={projector.tick}
        onInput={({ currentTarget }) => projector.stopNear(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
