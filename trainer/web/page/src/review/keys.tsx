// The keyboard: one table gives both what a key does and the help for it.
import { useEffect } from "preact/hooks";
import { FRAME_TICKS, TICKS_PER_S } from "./frame_cache";
import type { OpenGame } from "./open_game";
import { SPEEDS } from "./playhead";

const LEAP_FRAMES = (5 * TICKS_PER_S) / FRAME_TICKS;
const ZOOM_STEP = 1.25;
const NAMES: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", "=": "+" };

type Binding = [keys: string[], help: string, act: (which: number, shifted: boolean) => void];

function bindings(openGame: OpenGame): Binding[] {
  const { playhead, notes } = openGame;
  const way = (forwards: number | boolean) => (forwards ? 1 : -1);
  return [
    [["Space"], "Play or pause", () => playhead.playOrPause()],
    [["←", "→"], "A frame; with Shift, 5 s", (on, far) => playhead.step(way(on) * (far ? LEAP_FRAMES : 1))],
    [["[", "]"], "Previous or next event", (on) => openGame.jump(openGame.keyEvents, way(on))],
    [
      ["R"],
      "Your next reception; with Shift, back",
      (_, back) => openGame.jump(openGame.eventsOf("reception"), way(!back)),
    ],
    [
      ["P"],
      "A drill's next rep; with Shift, back",
      (_, back) => openGame.jump(openGame.eventsOf("rep"), way(!back)),
    ],
    [["N"], "Next note; with Shift, back", (_, back) => openGame.jump(notes, way(!back))],
    [["1", "2", "3", "4"], "Speed", (which) => playhead.setSpeed([...SPEEDS.keys()][which] ?? 1)],
    [
      ["-", "+"],
      "Zoom; Shift and a drag moves the view",
      (closer) => playhead.zoom(ZOOM_STEP ** way(closer)),
    ],
    [["V"], "The other view", () => playhead.switchView()],
    [["F"], "Follow the ball", () => playhead.switchFollowing()],
    [["Ctrl Z"], "Undo", () => openGame.undo()],
  ];
}

export function Keys({ openGame }: { openGame: OpenGame }) {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      const name = `${event.ctrlKey || event.metaKey ? "Ctrl " : ""}${NAMES[event.key] ?? event.key.toUpperCase()}`;
      const ownsKey = `input:not([type=range]), textarea, select${name === "Space" ? ", button, summary" : ""}`;
      const binding = bindings(openGame).find(([keys]) => keys.includes(name));
      if (!binding || event.altKey || (event.target as Element).matches(ownsKey)) return;
      event.preventDefault();
      binding[2](binding[0].indexOf(name), event.shiftKey);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [openGame]);
  return (
    <details class="card review-keys">
      <summary>Keys</summary>
      {bindings(openGame).map(([keys, help]) => (
        <p key={help}>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}{" "}
          <small>{help}</small>
        </p>
      ))}
    </details>
  );
}
