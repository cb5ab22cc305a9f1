import SPEEDS from "./speeds.json";

export const SITUATIONS = "situations";
/** The time to answer in, from speed 1. */
export const SPEEDS_S: number[] = SPEEDS;
