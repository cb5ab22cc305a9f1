import { useState } from "preact/hooks";
import { request } from "../requests";

const DIGITS = 6;

/** It sends the code as soon as it is whole, since each key is slow to press in a headset. */
export function CodeForm({ onPaired }: { onPaired: () => void }) {
  const [code, setCode] = useState("");
  const [refusal, setRefusal] = useState<string>();
  const [isAsking, setAsking] = useState(false);
  async function pair(typed: string): Promise<void> {
    if (isAsking) return;
    setAsking(true);
    try {
      await request("POST", "pairing", { code: typed });
      onPaired();
    } catch (error) {
      setRefusal((error as Error).message);
      setCode("");
    }
    setAsking(false);
  }
  function onInput(input: HTMLInputElement): void {
    input.value = input.value.replaceAll(/\D/g, "").slice(0, DIGITS);
    setCode(input.value);
    if (input.value.length === DIGITS) pair(input.value);
  }
  return (
    <>
      <label>
        Type the code from the station's screen
        <input
          inputMode="numeric"
          autocomplete="off"
          readOnly={isAsking}
          value={code}
          onInput={({ currentTarget }) => onInput(currentTarget)}
        />
      </label>
      {refusal && <p role="alert">{refusal}</p>}
      <small>To get one, press Connect a headset on the station's own page.</small>
    </>
  );
}
