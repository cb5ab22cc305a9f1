// The gateway's routes for the signed-in rider's services and account. No answer holds a key.
import type { AccountState, ServiceState, Services } from "../../messages.generated";
import { json } from "../requests";

type Name = ServiceState["name"];
type Typed = Record<string, unknown>;

export const getServices = () => json<Services>("GET", "me/services");
export const connectIntervals = (typed: Typed) => json<Services>("PUT", "me/services/intervals", typed);
/** Gives the address at Strava where the rider consents. */
export const askStrava = (typed: Typed) => json<string>("PUT", "me/services/strava", typed);
export const connectStrava = (consent: Typed) => json<Services>("PUT", "me/services/strava/consent", consent);
export const tryAgain = (name: Name) => json<Services>("POST", `me/services/${name}`);
export const disconnect = (name: Name) => json<Services>("DELETE", `me/services/${name}`);

export const getAccount = () => json<AccountState>("GET", "me/account");
export const connectAccount = (typed: Typed) => json<AccountState>("PUT", "me/account", typed);
export const disconnectAccount = () => json<AccountState>("DELETE", "me/account");
