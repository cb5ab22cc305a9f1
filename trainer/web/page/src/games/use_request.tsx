import { useState } from "preact/hooks";

/** One request to the station: whether it is under way, and why the last one failed. */
export function useRequest() {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  async function run(work: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    try {
      await work();
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    } finally {
      setBusy(false);
    }
  }
  return { isBusy, problem, run, forget: () => setProblem(undefined) };
}

export function Problem({ text }: { text: string | undefined }) {
  return text ? (
    <p class="refusal" role="alert">
      {text}
    </p>
  ) : null;
}
