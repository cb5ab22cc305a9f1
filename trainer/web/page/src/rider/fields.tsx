// The fields that joining, signing in and the profile share. The station checks their values.
import { useEffect, useId, useRef } from "preact/hooks";
import { type Changes, type Me, PIN_PATTERN } from "./api";

const FIELD_NAMES: Record<string, string> = {
  name: "Name",
  ftp_w: "FTP",
  load_cap_w: "Load cap",
  pin: "PIN",
};

/** The station names a field as the command line does. */
export function byLabel(problem?: string): string | undefined {
  return problem?.replace(/^`(\w+)`/, (quoted, field) => FIELD_NAMES[field] ?? quoted);
}

export function RiderFields({ me }: { me?: Me }) {
  return (
    <>
      <Watts name="ftp_w" label="FTP" value={me?.ftp_w} isRequired={!!me}>
        The watts you can hold for an hour. {!me && "Leave it empty if you do not know."}
      </Watts>
      <Watts name="load_cap_w" label="Load cap" value={me?.load_cap_w}>
        The most that the bike may ask of you. Empty leaves it to the station.
      </Watts>
      <PinField label={me?.locked ? "New PIN" : "PIN"} />
      {me?.locked && <Tick name="unlock" label="Remove my PIN" isOn={false} />}
      <Tick name="private" label="Keep me off the wall and the leaderboard" isOn={me?.private ?? false} />
    </>
  );
}

export function changesIn(form: FormData): Changes {
  const [ftp, cap, pin] = ["ftp_w", "load_cap_w", "pin"].map((name) => String(form.get(name)));
  return {
    ...(ftp && { ftp_w: Number(ftp) }),
    ...(form.has("unlock") && { pin: null }),
    ...(pin && { pin }),
    load_cap_w: cap ? Number(cap) : null,
    private: form.has("private"),
  };
}

/** `isAsked`: it is the rider's present PIN, and not a new one. */
export function PinField({ label, isAsked = false }: { label: string; isAsked?: boolean }) {
  const hint = useId();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (isAsked) field.current?.focus();
  }, [isAsked]);
  return (
    <div>
      <label>
        {label}
        <input
          ref={field}
          name="pin"
          type="password"
          inputMode="numeric"
          autocomplete={isAsked ? "off" : "new-password"}
          pattern={PIN_PATTERN}
          title="4 to 12 digits"
          required={isAsked}
          aria-describedby={hint}
        />
      </label>
      <small id={hint}>4 to 12 digits. {!isAsked && "Optional: it locks your name and history."}</small>
    </div>
  );
}

interface WattsProps {
  name: string;
  label: string;
  value?: number | null;
  isRequired?: boolean;
  children: (string | false)[] | string;
}

function Watts({ name, label, value, isRequired = false, children }: WattsProps) {
  const hint = useId();
  return (
    <div>
      <label>
        {label} (W)
        <input
          name={name}
          type="number"
          inputMode="numeric"
          step="any"
          required={isRequired}
          defaultValue={String(value ?? "")}
          aria-describedby={hint}
        />
      </label>
      <small id={hint}>{children}</small>
    </div>
  );
}

function Tick({ name, label, isOn }: { name: string; label: string; isOn: boolean }) {
  return (
    <label class="tick">
      <input type="checkbox" name={name} defaultChecked={isOn} /> {label}
    </label>
  );
}
