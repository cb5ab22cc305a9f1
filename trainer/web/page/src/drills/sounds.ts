// A drill by ear: pips to the whistle, a rising chime for a win, and a low falling buzz for a loss.
import type { DrillProgress } from "../../messages.generated";
import { GET_SET_S } from "./call";

export interface Tune {
  hertz: number[];
  noteS: number;
  wave: OscillatorType;
  strength: number;
}

const PIP: Tune = { hertz: [440], noteS: 0.08, wave: "sine", strength: 0.6 };
const WHISTLE: Tune = { hertz: [2350], noteS: 0.35, wave: "sine", strength: 0.4 };
const WON: Tune = { hertz: [523, 659, 784], noteS: 0.14, wave: "triangle", strength: 0.8 };
const LOST: Tune = { hertz: [220, 165], noteS: 0.25, wave: "sawtooth", strength: 0.4 };

/** For what has just changed. What stood when the page opened is not news. */
export function drillTune(before?: DrillProgress | null, now?: DrillProgress | null): Tune | undefined {
  if (!before || !now) return undefined;
  if (now.results.length > before.results.length) return now.results.at(-1) ? WON : LOST;
  if (now.stage === "live" && before.stage !== "live") return WHISTLE;
  const leftS = now.stage === "waiting" ? now.starts_in_s : null;
  return leftS && leftS <= GET_SET_S && leftS !== before.starts_in_s ? PIP : undefined;
}
