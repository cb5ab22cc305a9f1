// Asking the gateway over HTTP. A failure is a RequestError, whose message is fit to show.
const NO_STATION = "The station does not answer. Check that it is running, and try again.";

export class RequestError extends Error {
  constructor(
    message: string,
    /** None if no answer came. */
    readonly status?: number,
  ) {
    super(message);
  }
}

export const hasStatus = (error: unknown, status: number) =>
  error instanceof RequestError && error.status === status;

/** A body that is not a file is sent as JSON. */
export async function request(method: string, url: string, body?: object): Promise<Response> {
  const sent =
    body instanceof Blob ? body : body && new Blob([JSON.stringify(body)], { type: "application/json" });
  const answer = await fetch(url, { method, body: sent ?? null }).catch(unanswered);
  if (answer.ok) return answer;
  const isJson = answer.headers.get("Content-Type")?.includes("json"); // the access guard answers in plain text
  throw new RequestError(isJson ? (await answer.json()).error : await answer.text(), answer.status);
}

export async function json<T>(method: string, url: string, body?: object): Promise<T> {
  return (await request(method, url, body)).json().catch(unanswered);
}

export function unanswered(): never {
  throw new RequestError(NO_STATION);
}
