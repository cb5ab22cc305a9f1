import { useState } from "preact/hooks";
import { FTP_W, Load } from "../controls/load";
import { Problem, useRequest } from "../games/use_request";
import { changeMe, getMe, type Me } from "../rider/api";
import { byLabel } from "../rider/fields";
import { useFetched } from "../rider/use_fetched";
import { useView } from "../station/station";
import type { StepProps } from "./setup";

// Low on purpose. No guess allows more than the station does for a rider with no FTP at all.
const GUESSES = {
  rarely: { label: "I don't know, and I rarely ride", ftp_w: 100, load_cap_w: 120 },
  often: { label: "I don't know, but I ride most weeks", ftp_w: 140, load_cap_w: 150 },
};
const FIRST_CAP = 1.1; // of a known FTP, until the bike has shown that it behaves

export function FtpStep({ station, next }: StepProps) {
  const { value: me, problem } = useFetched(station, getMe);
  const coming = useView(station, "next");
  if (me) return <Strength me={me} next={next} />;
  if (me === undefined) return <Problem text={problem} />;
  return (
    <>
      <div class="card choices">{coming && <Load station={station} next={coming} />}</div>
      <button type="button" class="primary" onClick={next}>
        Next
      </button>
    </>
  );
}

function Strength({ me, next }: { me: Me; next: () => void }) {
  const [guess, setGuess] = useState<keyof typeof GUESSES | null>(me.ftp_given ? null : "rarely");
  const [ftpW, setFtpW] = useState(me.ftp_given ? me.ftp_w : Number.NaN);
  const work = useRequest();
  // Setting up again must neither raise a rider's own cap, nor give one to a rider who has taken theirs off.
  // But the cap must come down with an FTP that was mistyped.
  const keepsTheirs = me.ftp_given && (ftpW >= me.ftp_w || !me.load_cap_w);
  const capOf = (offered: number) =>
    keepsTheirs ? me.load_cap_w : Math.min(offered, me.load_cap_w ?? offered);
  const ftp_w = guess ? GUESSES[guess].ftp_w : ftpW;
  const load_cap_w = guess
    ? Math.min(GUESSES[guess].load_cap_w, me.load_cap_w ?? Number.POSITIVE_INFINITY)
    : capOf(Math.round(FIRST_CAP * ftpW));
  const choice = (value: typeof guess, label: string) => (
    <label key={label} class="tick">
      <input type="radio" name="guess" checked={guess === value} onChange={() => setGuess(value)} /> {label}
    </label>
  );
  return (
    <form
      class="card"
      onSubmit={(event) => {
        event.preventDefault();
        work.run(() => changeMe({ ftp_w, load_cap_w }).then(next));
      }}
    >
      <p>
        Every effort in the game is a share of your <b>FTP</b>: the watts that you can hold for about an hour.
      </p>
      <div role="radiogroup" aria-label="Your FTP">
        {Object.entries(GUESSES).map(([value, { label }]) => choice(value as keyof typeof GUESSES, label))}
        {choice(null, "I know my FTP")}
      </div>
      {!guess && (
        <label>
          FTP (W)
          <input
            type="number"
            inputMode="numeric"
            step="any"
            required
            {...FTP_W}
            defaultValue={String(ftpW || "")}
            onInput={({ currentTarget }) => setFtpW(currentTarget.valueAsNumber)}
          />
        </label>
      )}
      {ftp_w >= FTP_W.min && ftp_w <= FTP_W.max && (
        <p role="status">
          With an FTP of {Math.round(ftp_w)} W,{" "}
          <b>
            {load_cap_w
              ? `the bike will ask for at most ${Math.round(load_cap_w)} W.`
              : "you have no load cap."}
          </b>{" "}
          <span class="faint">Change either later, under Profile.</span>
        </p>
      )}
      <Problem text={byLabel(work.problem)} />
      <button type="submit" class="primary" disabled={work.isBusy}>
        Next
      </button>
    </form>
  );
}
