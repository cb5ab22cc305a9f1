/** The mode that only asks questions, at a set length, level and load. */
export const TEST = "test";
