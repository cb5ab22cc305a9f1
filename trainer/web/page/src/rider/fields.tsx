// The fields that joining, signing in and the profile share. The station checks their values.
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { type Changes, type Me, PIN_PATTERN } from "./api";

const FIELD_NAMES: Record<string, string> = {
  name: "Name",
  ftp_w: "FTP",
  load_cap_w: "Load cap",
  pin: "PIN",
  current_pin: "Present PIN",
};

/** The station names a field as the command line does. */
export function byLabel(problem?: string): string | undefined {
  return problem?.replace(/^`(\w+)`/, (quoted, field) => FIELD_NAMES[field] ?? quoted);
}

export function RiderFields({ me, inGym }: { me?: Me; inGym: boolean }) {
  const needsPin = inGym && !me;
  return (
    <>
      <Watts name="ftp_w" label="FTP" value={givenFtp(me)} isRequired={!!me?.ftp_given}>
        The watts you can hold for an hour.{" "}
        {!me?.ftp_given && "Until you give it, the load is gentle. A low guess will do."}
      </Watts>
      <Watts name="load_cap_w" label="Load cap" value={me?.load_cap_w}>
        The most that the bike may ask of you. Empty leaves it to the station.
      </Watts>
      <Tick name="private" label="Keep me off the wall and the leaderboard" isOn={me?.private ?? false} />
      <PinField name="pin" label={me?.locked ? "New PIN" : "PIN"} isNew isRequired={needsPin}>
        4 to 12 digits.{" "}
        {me?.locked
          ? "Empty keeps the present one."
          : `${inGym ? "It" : "Optional: it"} locks your name and history.`}
      </PinField>
      <PinField
        name="pin_again"
        label={me?.locked ? "New PIN again" : "PIN again"}
        isNew
        isRequired={needsPin}
      />
      {me?.locked && !inGym && <Tick name="unlock" label="Remove my PIN" isOn={false} />}
      {me?.locked && (
        <PinField name="current_pin" label="Present PIN">
          Needed only to change {!inGym && "or remove"} your PIN.
        </PinField>
      )}
    </>
  );
}

const givenFtp = (me?: Me) => (me?.ftp_given ? me.ftp_w : null);

/** Only what differs from what the form was filled with, so that it undoes nothing changed elsewhere since. */
export function changesIn(form: FormData, shown?: Me): Changes {
  const watts = (name: string) => (form.get(name) ? Number(form.get(name)) : null);
  const [ftp, cap, isPrivate] = [watts("ftp_w"), watts("load_cap_w"), form.has("private")];
  return {
    ...(ftp !== null && ftp !== givenFtp(shown) && { ftp_w: ftp }),
    ...(cap !== (shown?.load_cap_w ?? null) && { load_cap_w: cap }),
    ...(isPrivate !== (shown?.private ?? false) && { private: isPrivate }),
    ...pinChange(form),
  };
}

/** Throws what is wrong with it. */
function pinChange(form: FormData): Changes {
  const typed = (name: string) => String(form.get(name) ?? "");
  const [pin, current_pin] = [typed("pin"), typed("current_pin")];
  if (pin !== typed("pin_again")) throw new Error("The two PINs differ. Type the same one in both fields.");
  if (pin && form.has("unlock")) throw new Error("Give a new PIN or remove your PIN, not both.");
  if (!pin && !form.has("unlock")) return {};
  if (form.has("current_pin") && !current_pin) throw new Error("Give your present PIN too.");
  return { pin: pin || null, ...(current_pin && { current_pin }) };
}

interface PinProps {
  name: string;
  label: string;
  isNew?: boolean;
  isRequired?: boolean;
  isFocused?: boolean;
  children?: ComponentChildren;
}

export function PinField({ name, label, isNew, isRequired, isFocused, children }: PinProps) {
  const hint = useId();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (isFocused) field.current?.focus();
  }, [isFocused]);
  return (
    <div>
      <label>
        {label}
        <input
          ref={field}
          name={name}
          type="password"
          inputMode="numeric"
          autocomplete={isNew ? "new-password" : "off"}
          pattern={PIN_PATTERN}
          title="4 to 12 digits"
          required={isRequired}
          aria-describedby={hint}
        />
      </label>
      <small id={hint}>{children}</small>
    </div>
  );
}

interface WattsProps {
  name: string;
  label: string;
  value?: number | null;
  isRequired?: boolean;
  children: ComponentChildren;
}

export function Watts({ name, label, value, isRequired = false, children }: WattsProps) {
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

export function Tick({ name, label, isOn }: { name: string; label: string; isOn: boolean }) {
  return (
    <label class="tick">
      <input type="checkbox" name={name} defaultChecked={isOn} /> {label}
    </label>
  );
}
