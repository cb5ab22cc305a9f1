// A day has no zone, and is read as UTC's.
const written = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" });
  return (day: string) => format.format(new Date(day));
};

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
export const withWeekday = written({ weekday: "short", day: "numeric", month: "short" });
export const dayAndMonth = written({ day: "numeric", month: "short" });
export const weekdayLetter = written({ weekday: "narrow" });
/** From 0, on Monday. */
export const weekdayOf = (day: string) => (new Date(day).getUTCDay() + 6) % WEEKDAYS.length;
