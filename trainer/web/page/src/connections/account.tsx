import type { AccountState } from "../../messages.generated";
import { Problem } from "../games/use_request";
import { useRefreshed } from "../rider/use_refreshed";
import { linkTo } from "../route";
import { type Station, useView } from "../station/station";
import { AskFirst } from "../training/ask_first";
import { sentence } from "../words";
import { connectAccount, disconnectAccount, getAccount } from "./api";
import { KeysForm } from "./keys_form";

const STATES = { off: "not connected", syncing: "syncing", in_step: "up to date", behind: "behind" };
const FIELDS = [
  { name: "endpoint", label: "Address" },
  { name: "bucket", label: "Bucket", isOptional: true },
  { name: "key_id", label: "Access key ID" },
  { name: "secret", label: "Secret access key", isSecret: true },
  { name: "region", label: "Region, if it has one", isOptional: true },
];

export function Account({ station }: { station: Station }) {
  const { value: account, problem, after } = useRefreshed(station, getAccount);
  const inGym = useView(station, "next")?.in_gym;
  if (!account) return <Problem text={problem} />;
  return (
    <section class="card stack" aria-label="Account">
      <h2>
        Account{" "}
        <small class={account.state === "in_step" ? "done" : undefined}>{STATES[account.state]}</small>
      </h2>
      {account.bucket && <p class="faint">{`${account.endpoint}/${account.bucket}`}</p>}
      <Problems account={account} />
      {(account.state === "off" || account.state === "behind") && (
        <KeysForm fields={FIELDS} connect={(typed) => after(connectAccount(typed))}>
          Your saved games and their notes also go to a bucket of your own, at Cloudflare R2 or any S3
          service, and open on each station that you connect to it. Make keys for that bucket alone.
          {inGym && " They stay on this bike until you disconnect."}
        </KeysForm>
      )}
      {account.state !== "off" && (
        <AskFirst
          label="Disconnect"
          warning="This station forgets your keys. Your games stay, here and in the bucket."
          act={() => after(disconnectAccount())}
        />
      )}
    </section>
  );
}

/** Among the saved games. Asking is also what keeps them fresh. */
export function AccountLine({ station }: { station: Station }) {
  const account = useRefreshed(station, getAccount).value;
  if (!account) return null;
  return (
    <div class="card account-line" role="status">
      <a class="button" href={linkTo("connections")}>
        Account
      </a>
      <div>
        {account.state === "off"
          ? "Connect one to have your games on every station."
          : `${sentence(STATES[account.state])}. A game that you delete goes from every station.`}
        <Problems account={account} />
      </div>
    </div>
  );
}

function Problems({ account }: { account: AccountState }) {
  return account.problems.map((problem) => <Problem key={problem} text={problem} />);
}
