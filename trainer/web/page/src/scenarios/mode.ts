export const SCENARIO = "scenario";
