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
  body_shape: ({ at, passed_from, torso_deg, attack_deg }, { good }) => {
    if (good) return "Your body was open to both the passer and their goal.";
    const off = (angleDeg: number) => Math.round(Math.abs(leftOfDeg(torso_deg, angleDeg)));
    const [ballDeg, goalDeg] = [off(bearingDeg(at, passed_from)), off(attack_deg)];
    return goalDeg >= ballDeg
      ? `Your body was turned ${goalDeg}° away from the way you attack.`
      : `Your body was turned ${ballDeg}° away from the passer.`;
  },
  back_foot: ({ foot }, { good }) =>
    good
      ? `You let the ball run across you to your ${foot} foot.`
      : `You had space, but took it on your ${foot} foot without letting it run across you.`,
  first_touch: ({ at, ended_at }, { good }) =>
    `You took the ball ${Math.round(metresBetween(at, ended_at))} m, ${good ? "and gained ground" : "but gained no ground"}.`,
  release: ({ held_s, allowed_s, ending, opponent_m }) => {
    const did = ending === "played" ? "played it after" : ending === "lost" ? "lost it after" : "held it for";
    const pressure = opponent_m === null ? "nobody near" : `an opponent ${opponent_m.toFixed(1)} m away`;
    return `You ${did} ${held_s.toFixed(2)} s. With ${pressure}, the aim is to play it within ${allowed_s} s.`;
  },
};

export function sentence(habit: HabitId, reception: Reception): string {
  const mark = reception.marks[habit];
  return mark ? SENTENCES[habit](reception, mark) : "";
}
