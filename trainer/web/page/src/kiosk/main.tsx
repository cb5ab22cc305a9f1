import { render } from "preact";
import { Gym } from "./gym";
import { Wall } from "./wall";

const gym = new Gym();
gym.connect();
render(<Wall gym={gym} />, document.body);
