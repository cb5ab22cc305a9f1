import type { DesktopState, LauncherState } from "../../messages.generated";
import { OUTRIDER } from "../controls/fields";
import { Problem, useRequest } from "../games/use_request";
import { type Station, useView } from "../station/station";
import { addLauncher, removeLauncher } from "./api";

interface Props {
  station: Station;
  launcher: LauncherState;
  onChange: (desktop: DesktopState) => void;
}

/** It keeps the rider, the level and Outrider, so that tomorrow's ride needs only the pedals. */
export function LauncherOffer({ station, launcher, onChange }: Props) {
  const { title, places, is_added, rider } = launcher;
  const next = useView(station, "next");
  const work = useRequest();
  const mode = next?.settings.mode === OUTRIDER && !next.problem ? OUTRIDER : null;
  const change = () => (is_added ? removeLauncher() : addLauncher({ mode, level: next?.chosen.level }));
  return (
    <>
      {is_added ? (
        <p role="status">
          <b class="done">Added.</b> Next time, open <b>{title}</b> {places}.
        </p>
      ) : (
        <p>
          A launcher {places} opens the trainer with no terminal
          {rider && (
            <>
              , set for <bdi>{rider}</bdi>
            </>
          )}
          .{mode && " Pedalling will then start a ride."}
        </p>
      )}
      <Problem text={work.problem} />
      <button type="button" disabled={work.isBusy} onClick={() => work.run(() => change().then(onChange))}>
        {is_added ? "Remove the launcher" : "Add a launcher"}
      </button>
    </>
  );
}
