import { useState } from "preact/hooks";

/** A switch that this browser keeps. Where storage is forbidden, it lasts as long as the page. */
export function useStoredFlag(name: string): [on: boolean, toggle: () => void] {
  const [on, setOn] = useState(() => ifAllowed(() => localStorage.getItem(name)) === "true");
  const toggle = () =>
    setOn((was) => {
      ifAllowed(() => localStorage.setItem(name, String(!was)));
      return !was;
    });
  return [on, toggle];
}

export function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
