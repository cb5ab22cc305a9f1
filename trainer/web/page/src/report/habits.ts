// What each habit is called, and how its figures are written.
import type { Habit } from "../../messages.generated";

export type HabitId = Habit["id"];

interface Wording {
  name: string;
  meaning: string;
  /** What the rider can do to have it measured. */
  needs: string;
}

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
    meaning: "Receptions where you had seen the man behind you",
    needs: "Receive more passes with an opponent behind you.",
  },
  body_shape: {
    name: "Body shape",
    meaning: "Receptions taken side-on, open to the ball and the goal",
    needs: "Open your body yourself as more passes arrive.",
  },
  back_foot: {
    name: "Back foot",
    meaning: "Unpressed receptions taken on the far foot",
    needs: "Find 3 m of space, and open your body as the pass arrives.",
  },
  first_touch: {
    name: "First touch",
    meaning: "Receptions carried up the pitch",
    needs: "Carry the ball 2 m or more after you receive it.",
  },
  release: {
    name: "Release",
    meaning: "Receptions played on in time for the pressure",
    needs: "Pass or shoot yourself after you receive.",
  },
};

// A target is our own choice, and must never read as what professionals do.
const BASES: Record<Habit["basis"], string> = {
  published: "pros, published",
  measured: "match data",
  target: "coaching target",
};

export function amount(habit: Habit, value: number): string {
  return habit.unit === "share" ? `${Math.round(value * 100)}%` : `${value.toFixed(2)}/s`;
}

export function reference(habit: Habit): string {
  return `${BASES[habit.basis]} ${amount(habit, habit.reference)}`;
}

export function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}
