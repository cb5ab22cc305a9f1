import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { ServiceState } from "../../messages.generated";
import { Problem, useRequest } from "../games/use_request";
import { counted } from "../report/habits";
import { useRefreshed } from "../rider/use_refreshed";
import type { Station } from "../station/station";
import { AskFirst } from "../training/ask_first";
import { TrainingSheet } from "../training/tabs";
import { Account } from "./account";
import { askStrava, connectIntervals, connectStrava, disconnect, getServices, tryAgain } from "./api";
import { takeConsent } from "./consent";
import { KeysForm } from "./keys_form";

const STATES = { off: "not connected", checking: "checking…", on: "connected", stopped: "needs you" };

type After = (work: Promise<unknown>) => Promise<unknown>;

export function ConnectionsPage({ station }: { station: Station }) {
  const { value, problem, after } = useRefreshed(station, getServices);
  const consenting = useRequest();
  useEffect(() => {
    const consent = takeConsent();
    if (consent) consenting.run(() => after(connectStrava(consent)));
  }, []);
  const [intervals, strava] = ["intervals", "strava"].map((name) =>
    value?.services.find((each) => each.name === name),
  );
  return (
    <TrainingSheet station={station} tab="connections" problem={problem ?? consenting.problem}>
      {intervals && (
        <Service title="intervals.icu" service={intervals} after={after}>
          <KeysForm
            fields={[{ name: "secret", label: "API key", isSecret: true }]}
            connect={(typed) => after(connectIntervals(typed))}
          >
            Each ride that you finish from now on is uploaded, and you can ride the day's planned workout
            inside a match. The key is in its Settings, under Developer Settings.
          </KeysForm>
        </Service>
      )}
      {strava && (
        <Service title="Strava" service={strava} after={after}>
          <KeysForm
            fields={[
              { name: "client_id", label: "Client ID" },
              { name: "secret", label: "Client secret", isSecret: true },
            ]}
            connect={async (typed) => location.assign(await askStrava(typed))}
          >
            Each ride that you finish from now on is uploaded. Register an app of your own at
            strava.com/settings/api, which needs a subscription, with the callback domain{" "}
            <b>{location.hostname}</b>. If intervals.icu already takes your rides from Strava, connect only
            one.
          </KeysForm>
        </Service>
      )}
      <Account station={station} />
    </TrainingSheet>
  );
}

interface ServiceProps {
  title: string;
  service: ServiceState;
  after: After;
  /** Its form. */
  children: ComponentChildren;
}

function Service({ title, service, after, children }: ServiceProps) {
  const { name, state, waiting, last_sent, problems } = service;
  const work = useRequest();
  return (
    <section class="card stack" aria-label={title}>
      <h2>
        {title} <small class={state === "on" ? "done" : undefined}>{STATES[state]}</small>
      </h2>
      {waiting > 0 && <p>{counted(waiting, "ride")} waiting to be sent.</p>}
      {last_sent && <p class="faint">Last sent: {last_sent}.</p>}
      {[...new Set(problems), work.problem].map((problem) => (
        <Problem key={problem} text={problem} />
      ))}
      {(state === "off" || state === "stopped") && children}
      {problems.length > 0 && (
        <button type="button" disabled={work.isBusy} onClick={() => work.run(() => after(tryAgain(name)))}>
          Try again now
        </button>
      )}
      {state !== "off" && (
        <AskFirst
          label="Disconnect"
          warning={`Your keys are forgotten${waiting ? ", and the waiting rides are not sent" : ""}.`}
          act={() => after(disconnect(name))}
        />
      )}
    </section>
  );
}
