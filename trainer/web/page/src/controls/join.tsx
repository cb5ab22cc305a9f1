// The QR code that lets a phone in. Only the station's own screen is given it, and only under `--lan`.
import { useEffect, useState } from "preact/hooks";
import { isFree } from "../rider/signed_in";
import { ON_OWN_SCREEN } from "../station/auth";
import { type Station, useView } from "../station/station";

const REFRESH_MS = 5000; // networks come and go

interface Invitation {
  network: string;
  address: string;
  link: string;
  code: string[];
}
interface Joining {
  invitations: Invitation[];
  advice: string | null;
  warning: string | null;
}

export function Join({ station }: { station: Station }) {
  const seat = useView(station, "seat");
  const isLive = useView(station, "contact") === "live";
  const isPaused = useView(station, "session")?.phase === "paused";
  return <ThisTurn key={seat?.turn} isLive={isLive} isOnShow={isFree(seat) && !isPaused} />;
}

/** Once someone has signed in, the code opens their records, so it shows only when asked for. A pause has no room for it. */
function ThisTurn({ isLive, isOnShow }: { isLive: boolean; isOnShow: boolean }) {
  const joining = useJoining(isLive);
  const [address, setAddress] = useState<string>();
  if (!joining) return null;
  const { invitations, advice, warning } = joining;
  const shown = invitations.find((each) => each.address === address) ?? invitations[0];
  return (
    <div class="join">
      {isOnShow && shown && (
        <div class="card">
          <Code rows={shown.code} label="Scan to ride" />
          <strong aria-hidden="true">Scan to ride</strong>
          {warning && <small>If the phone warns, go on to the page</small>}
        </div>
      )}
      <button type="button" popovertarget="join-code">
        Join with a phone
      </button>
      <section id="join-code" class="card" popover="auto" aria-label="Join with a phone">
        {shown && (
          <>
            <h2>Scan this with a phone on the same Wi-Fi</h2>
            <Code rows={shown.code} label="QR code" />
            <code>{shown.link}</code>
            <small>Whoever scans it can control this station until the next rider.</small>
            {warning && <small>{warning}</small>}
          </>
        )}
        {advice && <p class="note">{advice}</p>}
        {invitations.length > 1 && (
          <select
            aria-label="Network"
            value={shown?.address}
            onChange={(event) => setAddress(event.currentTarget.value)}
          >
            {invitations.map((each) => (
              <option key={each.address} value={each.address}>
                {each.network}: {each.address}
              </option>
            ))}
          </select>
        )}
      </section>
    </div>
  );
}

function Code({ rows, label }: { rows: string[]; label: string }) {
  const darkRuns = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return (
    <svg viewBox={`0 0 ${rows.length} ${rows.length}`} role="img" aria-label={label}>
      <path d={darkRuns.join("")} />
    </svg>
  );
}

function useJoining(isLive: boolean): Joining | null {
  const [joining, setJoining] = useState<Joining | null>(null);
  useEffect(() => {
    if (!(ON_OWN_SCREEN && isLive)) return;
    async function ask(): Promise<void> {
      const answer: Joining | null | undefined = await fetch("invitations")
        .then((response) => response.json())
        .catch(() => undefined);
      if (answer === null) clearInterval(timer); // the station is not open to phones
      setJoining(answer ?? null);
    }
    const timer = setInterval(ask, REFRESH_MS);
    ask();
    return () => clearInterval(timer);
  }, [isLive]);
  return isLive ? joining : null;
}
