import type { ComponentChildren } from "preact";
import { Problem } from "../games/use_request";
import { Sheet } from "../rider/sheet";
import { linkTo } from "../route";
import type { Station } from "../station/station";

const TABS = { plan: "Plan", season: "Season", progress: "Progress", connections: "Connect" };
type Tab = keyof typeof TABS;

interface Props {
  station: Station;
  tab: Tab;
  problem?: string;
  children: ComponentChildren;
}

export function TrainingSheet({ station, tab, problem, children }: Props) {
  return (
    <Sheet station={station} title="Training" isWide={tab === "progress"}>
      <nav class="tabs" aria-label="Training">
        {Object.entries(TABS).map(([name, label]) => (
          <a key={name} class="button" href={linkTo(name as Tab)} aria-current={name === tab && "page"}>
            {label}
          </a>
        ))}
      </nav>
      <Problem text={problem} />
      {children}
    </Sheet>
  );
}
