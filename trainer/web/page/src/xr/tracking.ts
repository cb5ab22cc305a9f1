// Reads the head and the controllers, as measured from where the head was when it was recentred.
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { XrController, XrFrameReport, XrPose } from "../../messages.generated";
import { headingRad } from "./axes";

// WebXR's standard layout.
const BUTTON = { trigger: 0, squeeze: 1, stick: 3, primary: 4, secondary: 5 };
const STICK_AXES = [2, 3] as const;

export class Tracking {
  /** In WebXR's axes. */
  readonly roomToCentred = new Matrix4();
  private wantsRecentring = true;

  /** Takes forward from the next frame that the rider is looking at. */
  recentre(): void {
    this.wantsRecentring = true;
  }

  /** Nothing while the head is not tracked. */
  read(frame: XRFrame, room: XRReferenceSpace, timeMs: number): XrFrameReport | undefined {
    const viewer = frame.getViewerPose(room);
    if (!viewer?.transform.matrix.every(Number.isFinite)) return undefined;
    if (this.wantsRecentring && frame.session.visibilityState === "visible") {
      const inRoom = poseOf(new Matrix4().fromArray(viewer.transform.matrix));
      this.roomToCentred
        .makeRotationY(headingRad(inRoom))
        .setPosition(...inRoom.position)
        .invert();
      this.wantsRecentring = false;
    }
    const report: XrFrameReport = { kind: "frame", time_ms: timeMs, head: this.centred(viewer) };
    for (const source of frame.session.inputSources)
      if (source.handedness !== "none" && isController(source))
        report[source.handedness] = {
          ...controls(source.gamepad),
          aim: this.locate(frame, source.targetRaySpace, room),
          grip: this.locate(frame, source.gripSpace, room),
        };
    return report;
  }

  private locate(frame: XRFrame, space: XRSpace | undefined, room: XRReferenceSpace): XrPose | null {
    const pose = space && frame.getPose(space, room);
    return pose?.transform.matrix.every(Number.isFinite) ? this.centred(pose) : null;
  }

  private centred({ transform }: XRPose): XrPose {
    return poseOf(new Matrix4().fromArray(transform.matrix).premultiply(this.roomToCentred));
  }
}

/** A bare hand has a gamepad too, but no stick. Gripping the bars would pull its trigger. */
export function isController(source: XRInputSource): source is XRInputSource & { gamepad: Gamepad } {
  return (source.gamepad?.axes.length ?? 0) > STICK_AXES[1];
}

function controls({ axes, buttons }: Gamepad): XrController {
  const within = (value: number | undefined, least: number) => rounded(MathUtils.clamp(value || 0, least, 1));
  return {
    stick: [within(axes[STICK_AXES[0]], -1), within(axes[STICK_AXES[1]], -1)],
    trigger: within(buttons[BUTTON.trigger]?.value, 0),
    squeeze: within(buttons[BUTTON.squeeze]?.value, 0),
    primary: buttons[BUTTON.primary]?.pressed,
    secondary: buttons[BUTTON.secondary]?.pressed,
    stick_click: buttons[BUTTON.stick]?.pressed,
  };
}

function poseOf(matrix: Matrix4): XrPose {
  const [at, turn] = [
    new Vector3().setFromMatrixPosition(matrix),
    new Quaternion().setFromRotationMatrix(matrix),
  ];
  return {
    position: [rounded(at.x), rounded(at.y), rounded(at.z)],
    orientation: [rounded(turn.x), rounded(turn.y), rounded(turn.z), rounded(turn.w)],
  };
}

/** It halves a report's length. */
const rounded = (value: number) => Math.round(value * 1e5) / 1e5;
