import { useState } from "preact/hooks";
import { Problem, useRequest } from "../games/use_request";

interface Props {
  label: string;
  /** What is lost. */
  warning: string;
  act: () => Promise<unknown>;
}

/** A button for what cannot be undone. */
export function AskFirst({ label, warning, act }: Props) {
  const [isAsking, setAsking] = useState(false);
  const work = useRequest();
  if (!isAsking)
    return (
      <button type="button" onClick={() => setAsking(true)}>
        {label}
      </button>
    );
  return (
    <fieldset class="ask-first">
      <p>{warning}</p>
      <button type="button" onClick={() => setAsking(false)}>
        Cancel
      </button>
      <button type="button" disabled={work.isBusy} onClick={() => work.run(act).then(() => setAsking(false))}>
        Yes, {label.toLowerCase()}
      </button>
      <Problem text={work.problem} />
    </fieldset>
  );
}
