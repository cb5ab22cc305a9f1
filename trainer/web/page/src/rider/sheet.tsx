import type { ComponentChildren } from "preact";
import { STATION_LINK } from "../route";
import { AWAY } from "../station/out_of_contact";
import { type Station, useView } from "../station/station";

interface Props {
  station: Station;
  title: string;
  /** Null where there is nowhere to go back to. */
  back?: string | null;
  isWide?: boolean;
  children: ComponentChildren;
}

/** A page of one column, in the match's place. */
export function Sheet({ station, title, back = STATION_LINK, isWide, children }: Props) {
  const contact = useView(station, "contact");
  const away = AWAY[contact];
  return (
    <main class={isWide ? "sheet wide" : "sheet"} data-contact={contact}>
      <header>
        {back && (
          <a class="button" href={back}>
            <span aria-hidden="true">‹</span>Back
          </a>
        )}
        <h1>{title}</h1>
      </header>
      {away && (
        <p class="refusal" role="alert">
          {away}
        </p>
      )}
      {children}
    </main>
  );
}
