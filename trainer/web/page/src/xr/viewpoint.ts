// Where on the pitch the rider's saddle stands. It depends on the head and on the frame being drawn,
// both of which are newer here than at the station.
import { MathUtils, type Matrix4 } from "three";
import type { Frame, XrPose, XrView } from "../../messages.generated";
import { yourPlayer } from "../stadium/stadium";
import { headingRad, upright } from "./axes";

type Settings = Pick<XrView, "standpoint" | "eye_height_m" | "yaw_gain">;

/** Always level. Yaw gain turns it about the head, so that it never swings the rider sideways. */
export function riderToPitch(view: Settings, frame: Frame | undefined, head: XrPose): Matrix4 {
  const you = frame && yourPlayer(frame);
  const [x, y, viewDeg] = you ? [you.x_m, you.y_m, frame.view_deg] : view.standpoint;
  const [right, , back] = head.position;
  return upright(x, y, view.eye_height_m, MathUtils.degToRad(viewDeg))
    .multiply(upright(-back, -right, 0, (view.yaw_gain - 1) * headingRad(head)))
    .multiply(upright(back, right, 0, 0));
}
