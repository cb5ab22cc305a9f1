// The scrub bar and the buttons that move through the game.
import { useMemo } from "preact/hooks";
import { FRAME_TICKS } from "./film";
import { IconButton } from "./icon_button";
import { beside, clock } from "./moments";
import { SPEEDS } from "./projector";
import type { Viewing } from "./viewing";

export function Transport({ viewing }: { viewing: Viewing }) {
  const { projector, moments } = viewing;
  const { tick, playing } = projector;
  const jump = (among: { tick: number }[], way: 1 | -1) => ({
    disabled: !beside(among, tick, way),
    onClick: () => viewing.jump(among, way),
  });
  const reception = moments.receptions.findIndex((each) => each.tick === tick) + 1;
  return (
    <section class="review-transport" aria-label="Playback">
      <ScrubBar viewing={viewing} />
      <div class="review-buttons">
        <IconButton icon="previous" label="Previous event" shortcut="[" {...jump(moments.events, -1)} />
        <IconButton icon="back" label="Back a frame" shortcut="←" onClick={() => projector.step(-1)} />
        <IconButton
          primary
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          onClick={() => projector.playOrPause()}
        />
        <IconButton icon="on" label="On a frame" shortcut="→" onClick={() => projector.step(1)} />
        <IconButton icon="next" label="Next event" shortcut="]" {...jump(moments.events, 1)} />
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
      {viewing.game.about.cast.you !== null && (
        <div class="review-receptions">
          <IconButton
            icon="back"
            label="Your previous reception"
            shortcut="Shift R"
            {...jump(moments.receptions, -1)}
          />
          <span>
            Your receptions
            <small>
              {reception > 0 && `${reception} of `}
              {moments.receptions.length || "none"}
            </small>
          </span>
          <IconButton icon="on" label="Your next reception" shortcut="R" {...jump(moments.receptions, 1)} />
        </div>
      )}
    </section>
  );
}

function ScrubBar({ viewing: { projector, moments, notebook } }: { viewing: Viewing }) {
  const end = Math.max(1, Math.ceil(projector.lastTick / FRAME_TICKS)) * FRAME_TICKS;
  const ticks = useMemo(() => {
    const lines = (at: { tick: number }[], top: number, bottom: number) =>
      at.map(({ tick }) => `M${tick} ${top}V${bottom}`).join("");
    const goals = moments.events.filter(({ kind }) => kind === "goal");
    return (
      <svg viewBox={`0 0 ${end} 44`} preserveAspectRatio="none" aria-hidden="true">
        <path data-shows="events" d={lines(moments.events, 28, 33)} />
        <path data-shows="receptions" d={lines(moments.receptions, 28, 38)} />
        <path data-shows="goals" d={lines(goals, 8, 38)} />
        <path data-shows="notes" d={lines(notebook.notes, 6, 16)} />
      </svg>
    );
  }, [moments, notebook.notes, end]);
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
        onInput={({ currentTarget }) => projector.stopAt(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
