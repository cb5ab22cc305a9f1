// What a game can be played with, and what each is called.
import type {
  CueName,
  FormatName,
  IntensityName,
  LegsName,
  LevelName,
  PositionName,
  StyleName,
} from "../messages.generated";

export const OPTIONS: {
  format: Record<FormatName, string>;
  level: Record<LevelName, string>;
  opponent: Record<StyleName, string>;
  position: Record<PositionName, string>;
  cues: Record<CueName, string>;
  legs: Record<LegsName, string>;
  intensity: Record<IntensityName, string>;
} = {
  format: { "7v7": "7v7", "8v8": "8v8", "9v9": "9v9", "11v11": "11v11" },
  level: { recreational: "Recreational", amateur: "Amateur", "semi-pro": "Semi-pro", pro: "Pro" },
  opponent: { balanced: "Balanced", possession: "Possession", direct: "Direct", press: "Press" },
  position: {
    "left-back": "Left back",
    "centre-back": "Centre back",
    "right-back": "Right back",
    "holding-mid": "Holding midfield",
    "centre-mid": "Centre midfield",
    "left-wing": "Left wing",
    striker: "Striker",
    "right-wing": "Right wing",
  },
  cues: { fading: "Fade as I improve", always: "Always", off: "Off" },
  legs: { stick: "Stick and sprint tank", pedals: "Pedals, as Outrider" },
  intensity: { recovery: "Recovery", endurance: "Endurance", tempo: "Tempo", intervals: "Intervals" },
};
