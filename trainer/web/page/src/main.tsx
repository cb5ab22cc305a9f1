import { render } from "preact";
import { App } from "./app";
import { noteConsent } from "./connections/consent";
import { UnsentNotes } from "./review/unsent_notes";
import { Station } from "./station/station";

noteConsent();
const station = new Station();
station.connect();
render(
  <>
    <App station={station} />
    <UnsentNotes station={station} />
  </>,
  document.body,
);
