// State that lives outside the components, and tells them when it changes.
import { useLayoutEffect, useState } from "preact/hooks";

export class Signal {
  private readonly listeners = new Set<() => void>();

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  changed(): void {
    for (const listener of this.listeners) listener();
  }
}

/** Renders again whenever `watched` gives something new. */
export function useSignal(signal: Signal, watched: () => unknown = () => ({})): void {
  const [, see] = useState<unknown>();
  useLayoutEffect(() => signal.listen(() => see(watched())), [signal]);
}
