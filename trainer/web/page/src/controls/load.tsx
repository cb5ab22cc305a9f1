import type { Next } from "../../messages.generated";
import { linkTo } from "../route";
import { type Station, useView } from "../station/station";

export const FTP_W = { min: 30, max: 700 };

/** How hard the next session may be, and why. A member's FTP is in their profile, and a guest gives one here. */
export function Load({ station, next }: { station: Station; next: Next }) {
  const isMember = !!useView(station, "seat")?.rider;
  if (useView(station, "status")?.devices.bike?.state === "off") return null;
  const { ftp, load_cap } = next.settings;

  const given = next.chosen.ftp;
  return (
    <div class="load" data-gentle={next.gentle}>
      {next.gentle ? (
        <p>
          <b>Gentle load: at most {Math.round(load_cap ?? 0)} W,</b> because no FTP has been given. FTP is the
          watts you can hold for an hour.
        </p>
      ) : (
        <p>
          The load is set for an FTP of {Math.round(ftp ?? 0)} W, with{" "}
          {load_cap ? `a cap of ${Math.round(load_cap)} W` : "no cap"}.
        </p>
      )}
      {isMember && next.gentle && (
        <a class="button" href={linkTo("profile")}>
          Give my FTP
        </a>
      )}
      {(given !== null || (next.gentle && !isMember)) && (
        <Ftp key={given} given={given} give={(ftp) => station.commands.choose({ ftp })} />
      )}
    </div>
  );
}

function Ftp({ given, give }: { given: number | null; give: (ftp: number | null) => void }) {
  return (
    <form onSubmit={(event) => event.preventDefault()}>
      <label>
        Your FTP (W)
        <input
          name="ftp"
          type="number"
          inputMode="numeric"
          step="any"
          {...FTP_W}
          defaultValue={String(given ?? "")}
          // Enter, Set and leaving the field all raise it.
          onChange={({ currentTarget: field }) =>
            field.reportValidity() && give(field.value ? field.valueAsNumber : null)
          }
        />
      </label>
      <button type="submit">Set</button>
    </form>
  );
}
