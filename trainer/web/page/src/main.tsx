import { render } from "preact";
import { App } from "./app";
import { Station } from "./station/station";

const station = new Station();
station.connect();
render(<App station={station} />, document.body);
