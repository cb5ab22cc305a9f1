import type { ComponentChildren } from "preact";
import { Problem, useRequest } from "../games/use_request";

export interface Field {
  name: string;
  label: string;
  isSecret?: boolean;
  isOptional?: boolean;
}

interface Props {
  fields: Field[];
  connect: (typed: Record<string, unknown>) => Promise<unknown>;
  /** Where to find the keys. */
  children: ComponentChildren;
}

/** The browser must not remember them: the next rider may use it. */
export function KeysForm({ fields, connect, children }: Props) {
  const work = useRequest();
  return (
    <form
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        work.run(() => connect(Object.fromEntries(new FormData(form))).then(() => form.reset()));
      }}
    >
      <small>{children}</small>
      {fields.map(({ name, label, isSecret, isOptional }) => (
        <label key={name}>
          {label}
          <input
            name={name}
            {...(isSecret ? { type: "password", autocomplete: "one-time-code" } : { type: "text" })}
            autocapitalize="off"
            spellcheck={false}
            required={!isOptional}
          />
        </label>
      ))}
      <Problem text={work.problem} />
      <button type="submit" class="primary" disabled={work.isBusy}>
        {work.isBusy ? "Checking…" : "Connect"}
      </button>
    </form>
  );
}
