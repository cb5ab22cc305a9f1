// What each habit is called, and how its figures are written.
import type { Habit } from "../../messages.generated";

export type HabitId = Habit["id"];

interface Wording {
  name: string;
  meaning: string;
  /** In a stored session that was rated by the first formula. */
  firstMeaning?: string;
  /** What the rider can do to have it measured. */
  needs: string;
}

const RECEIVE_BOTH_WAYS = "Receive more passes from behind or beside you, and press Turn when you have time.";

export const HABITS: Record<HabitId, Wording> = {
  scan_rate: {
    name: "Scan rate",
    meaning: "Looks away from the ball each second, before you receive",
    needs: "Get free for more passes.",
  },
  scan_timing: {
    name: "Scan timing",
    meaning: "Scans that miss no team-mate's touch",
    needs: "Look away from the ball before more of your passes arrive.",
  },
  shoulder_check: {
    name: "Shoulder check",
    meaning: "Receptions where you had seen the man behind you, and watched the ball too",
    firstMeaning: "Receptions where you had seen the man behind you",
    needs: "Receive more passes with an opponent behind you.",
  },
  body_shape: {
    name: "Body shape",
    meaning: "Side-on when the way forward is open, closed when a man shuts it",
    firstMeaning: "Receptions taken side-on, open to the ball and the goal",
    needs: RECEIVE_BOTH_WAYS,
  },
  back_foot: {
    name: "Back foot",
    meaning: "The far foot when the way forward is open, the near one when it is shut",
    firstMeaning: "Unpressed receptions taken on the far foot",
    needs: RECEIVE_BOTH_WAYS,
  },
  first_touch: {
    name: "First touch",
    meaning: "Forward when the way is open, and not into a man",
    firstMeaning: "Receptions carried up the pitch",
    needs: "Take your own first touch more often, both with time and with a man on.",
  },
  release: {
    name: "Release",
    meaning: "Played on in time when pressed, and not rushed when you have room",
    firstMeaning: "Receptions played on in time for the pressure",
    needs: "Pass or shoot yourself more often, both with time and with a man on.",
  },
};

// A target is our own choice, and must never read as what professionals do.
const BASES: Record<Habit["basis"], string> = {
  published: "pros, published",
  measured: "match data",
  target: "coaching target",
};

const DECISIONS: HabitId[] = ["body_shape", "back_foot", "first_touch", "release"];

/** Its value leaves out what the same acts would have got right by chance. */
export function isBeyondHabit({ id, formula }: Habit): boolean {
  return formula > 1 && DECISIONS.includes(id);
}

export function meaningOf({ id, formula }: Habit): string {
  return (formula === 1 && HABITS[id].firstMeaning) || HABITS[id].meaning;
}

export function amount(habit: Habit, value: number): string {
  return habit.unit === "share" ? `${Math.round(value * 100)}%` : `${value.toFixed(2)}/s`;
}

export function reference(habit: Habit): string {
  return `${BASES[habit.basis]} ${amount(habit, habit.reference)}`;
}

export function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}
