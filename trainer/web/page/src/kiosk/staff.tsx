// Starting and stopping a station, for the holder of the staff's token.
import { useEffect, useRef } from "preact/hooks";
import type { AvailableChoices, WallStation } from "../../messages.generated";
import { labelled, NONE } from "../controls/fields";
import { filledIn, SetUpFields } from "../controls/set_up";
import type { Gym } from "./gym";
import { isInSession, isStoppable, isTaken, riderOf } from "./wording";

const UNCHOSEN = "As the station is set";

export interface Question {
  station: string;
  action: "start" | "stop";
}

interface ButtonsProps {
  gym: Gym;
  station: WallStation;
  ask: (question: Question) => void;
}

export function Buttons({ gym, station, ask }: ButtonsProps) {
  const { name, phase, presence, loading } = station;
  const isBusy = gym.orders.outcomes.get(name)?.state === "waiting";
  const isRidersOwn = isTaken(station) && !isStoppable(station);
  const isPaused = phase === "paused";
  return (
    <fieldset
      class="wall-buttons"
      disabled={!gym.isHeard || presence !== "live" || loading || isBusy || isRidersOwn}
    >
      {isInSession(station) && (
        <button type="button" onClick={() => gym.orders.give(name, isPaused ? "resume" : "pause")}>
          {isPaused ? "Resume" : "Pause"}
        </button>
      )}
      {isStoppable(station) ? (
        <button type="button" class="stop" onClick={() => ask({ station: name, action: "stop" })}>
          Stop
        </button>
      ) : (
        <button type="button" class="primary" onClick={() => ask({ station: name, action: "start" })}>
          Start
        </button>
      )}
    </fieldset>
  );
}

export function Confirmation({ gym, question, close }: { gym: Gym; question: Question; close: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const station = gym.stations.get(question.station);
  const isStop = question.action === "stop";
  // Left open, it could stop the next rider's session.
  const stands =
    gym.isHeard && station?.presence === "live" && (isStop ? isStoppable(station) : !isTaken(station));
  useEffect(() => (stands ? dialog.current?.showModal() : close()), [stands]);
  if (!stands) return null;
  const title = `${isStop ? "Stop" : "Start"} ${station.name}?`;

  function confirm(form: HTMLFormElement): void {
    const choices = filledIn(form);
    // A station's own setting may be a programme, which would take the mode's place.
    if (choices.mode && gym.offers.get(question.station)?.programmes.length) choices.programme = NONE;
    gym.orders.give(question.station, question.action, choices);
  }

  return (
    <dialog ref={dialog} class="card wall-dialog" aria-label={title} onClose={close}>
      <form method="dialog" onSubmit={(event) => confirm(event.currentTarget)}>
        <h2>{title}</h2>
        {isStop ? (
          <p>
            <strong>{riderOf(station)}</strong>: this ends the {station.in_break ? "programme" : "session"},
            and the pedals go light.
          </p>
        ) : (
          <Choices offer={gym.offers.get(station.name)} />
        )}
        <div class="wall-buttons">
          <button type="button" onClick={close}>
            {isStop ? "Keep riding" : "Cancel"}
          </button>
          <button type="submit" class={isStop ? "stop" : "primary"}>
            {isStop ? "Stop" : "Start"}
          </button>
        </div>
      </form>
    </dialog>
  );
}

function Choices({ offer }: { offer?: AvailableChoices }) {
  const select = (label: string, name: string, values?: string[]) => (
    <label>
      {label}
      <select name={name}>
        <option value="">{UNCHOSEN}</option>
        {labelled(values).map(([value, words]) => (
          <option key={words} value={`${value}`}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="wall-fields">
      {select("Mode", "mode", offer?.modes)}
      {select("Workout", "workout", [NONE, ...(offer?.workouts ?? [])])}
      <SetUpFields offer={offer} unchosen={UNCHOSEN} />
    </div>
  );
}

export function Replies({ gym }: { gym: Gym }) {
  return (
    <div class="wall-replies" role="status">
      {[...gym.orders.outcomes].map(([station, { state, words }]) => (
        <p key={station} class={state}>
          <strong>{station}:</strong> {words}
        </p>
      ))}
    </div>
  );
}
