import { useEffect } from "preact/hooks";
import { IconButton } from "../review/icon_button";
import { type Clock, SPEEDS } from "./clock";

type Props = { clock: Clock; hasPen: boolean; switchPen(): void };

export function Transport({ clock, hasPen, switchPen }: Props) {
  const isPlaying = () => clock.playing && !clock.isHeld;
  const toggle = () => (isPlaying() ? clock.pauseAt() : clock.play());
  const step = (frames: number) => clock.pauseAt(clock.frame + frames);
  useEffect(() => {
    const keys: Record<string, () => void> = {
      " ": toggle,
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
    };
    function press(event: KeyboardEvent): void {
      const isTaken = (event.target as Element).closest(
        event.key === " " ? "input, select, button" : "input, select",
      );
      if (isTaken || event.altKey || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key]?.();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [clock]);
  return (
    <div class="study-transport">
      <input
        type="range"
        aria-label="Frame"
        max={clock.last}
        value={Math.round(clock.frame)}
        onInput={({ currentTarget }) => clock.pauseAt(currentTarget.valueAsNumber)}
      />
      <IconButton icon="back" label="A frame back" shortcut="←" onClick={() => step(-1)} />
      <IconButton
        icon={isPlaying() ? "pause" : "play"}
        label={isPlaying() ? "Pause" : "Play"}
        shortcut="Space"
        primary
        onClick={toggle}
      />
      <IconButton icon="on" label="A frame on" shortcut="→" onClick={() => step(1)} />
      <select
        aria-label="Speed"
        value={clock.speed}
        onChange={({ currentTarget }) => clock.setSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed < 1 ? `1/${1 / speed} speed` : "Full speed"}
          </option>
        ))}
      </select>
      <IconButton icon="pen" label="Draw" pressed={hasPen} onClick={switchPen} />
    </div>
  );
}
