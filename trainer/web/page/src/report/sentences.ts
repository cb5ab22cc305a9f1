// What happened at one reception, as it bears on one habit. The verdict is the coach's, from the marks.
import type { Mark, Reception } from "../../messages.generated";
import { counted, type HabitId } from "./habits";
import { bearingDeg, leftOfDeg, metresBetween } from "./upfield";

const SENTENCES: Record<HabitId, (reception: Reception, mark: Mark) => string> = {
  scan_rate: (_, { credit, out_of }) =>
    `You ${credit ? `made ${counted(credit, "scan")}` : "did not scan"} in the ${out_of.toFixed(1)} s before the ball came.`,
  scan_timing: (_, { credit, out_of }) =>
    credit === out_of
      ? `You made ${counted(out_of, "scan")} and missed no team-mate's touch.`
      : `You were looking away as a team-mate touched the ball, in ${out_of - credit} of ${counted(out_of, "scan")}.`,
  shoulder_check: ({ at, behind, behind_seen, torso_deg }, { good }) => {
    if (!behind) return "Nobody was behind you.";
    const side = leftOfDeg(torso_deg, bearingDeg(at, behind)) > 0 ? "left" : "right";
    const where = `An opponent was ${Math.round(metresBetween(at, behind))} m behind your ${side} shoulder`;
    if (behind_seen && !good) return `${where}. You had seen him, but not the ball for long enough.`;
    return `${where}, and you had ${good ? "seen" : "not seen"} him in the last 2 s.`;
  },
  body_shape: ({ at, passed_from, torso_deg, attack_deg }, mark) => {
    if (wasDone(mark)) return "Your body was open to both the passer and their goal.";
    const off = (angleDeg: number) => Math.round(Math.abs(leftOfDeg(torso_deg, angleDeg)));
    const [ballDeg, goalDeg] = [off(bearingDeg(at, passed_from)), off(attack_deg)];
    return goalDeg >= ballDeg
      ? `Your body was turned ${goalDeg}° away from the way you attack.`
      : `Your body was turned ${ballDeg}° away from the passer.`;
  },
  back_foot: ({ foot }, mark) =>
    wasDone(mark)
      ? `You let the ball run across you to your ${foot} foot.`
      : `You took it on your ${foot} foot without letting it run across you.`,
  first_touch: ({ at, ended_at }, mark) => {
    if (mark.done !== null)
      return mark.done ? "You took the ball forward." : "You did not take the ball forward.";
    return `You took the ball ${Math.round(metresBetween(at, ended_at))} m, ${mark.good ? "and gained ground" : "but gained no ground"}.`;
  },
  release: ({ held_s, allowed_s, ending, opponent_m }, { good }) => {
    const did = ending === "played" ? "played it after" : ending === "lost" ? "lost it after" : "held it for";
    const pressure = opponent_m === null ? "nobody near" : `an opponent ${opponent_m.toFixed(1)} m away`;
    if (ending === "played" && held_s <= allowed_s && !good)
      return `You ${did} ${held_s.toFixed(2)} s. With ${pressure}, that was rushed: you had time to look up.`;
    return `You ${did} ${held_s.toFixed(2)} s. With ${pressure}, the aim is to play it within ${allowed_s} s.`;
  },
};

export function sentence(habit: HabitId, reception: Reception): string {
  const mark = reception.marks[habit];
  if (!mark) return "";
  const happened = SENTENCES[habit](reception, mark);
  if (mark.done === null) return happened;
  const yet = mark.good ? "That was right:" : "But";
  const hadTime = mark.done === mark.good;
  return `${happened} ${yet} ${hadTime ? "the way forward was open" : "a man shut the way forward"}.`;
}

/** By the first formulas, which stored reports keep, doing it was always good. */
function wasDone({ done, good }: Mark): boolean {
  return done ?? good;
}
