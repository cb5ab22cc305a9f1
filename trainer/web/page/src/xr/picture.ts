// All that the headset shows. The station decides it, and this places it round the newest head.
import { Color, Group, MathUtils, type Matrix4, PerspectiveCamera, Scene, type WebGLRenderer } from "three";
import type { Frame, XrFrameReport, XrPose, XrSetup, XrView } from "../../messages.generated";
import { FARTHEST_M } from "../stadium/space";
import { type Stadium, yourPlayer } from "../stadium/stadium";
import { headingRad, PITCH_TO_STADIUM, place, space, upright, WEBXR_TO_RIDER } from "./axes";
import { Chevron } from "./chevron";
import { Frames } from "./frames";
import { Hands } from "./hands";
import { highlights } from "./highlights";
import { ModelPitch } from "./model_pitch";
import { outOfContactNotice } from "./notice";
import { PassthroughWindow } from "./passthrough";
import { Sheets } from "./sheets";
import { riderToPitch } from "./viewpoint";

/** An eye's picture is far wider than a screen's, and a ball that grew as much would seem near. */
export const SIGN_SIZE = 0.45;
const NEAREST_M = 0.1;

export interface Moment {
  report: XrFrameReport;
  roomToCentred: Matrix4;
  hasPassthrough: boolean;
  isInContact: boolean;
}

export class Picture {
  /** The way that the nose points on the pitch, from +x and to the left, as last drawn. */
  noseDeg = 0;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(90, 1, NEAREST_M, FARTHEST_M);
  private readonly rider = new Group();
  private readonly room = new Group().add(this.camera);
  private readonly hands = new Hands();
  private readonly window = new PassthroughWindow();
  private readonly notice = outOfContactNotice();
  private readonly chevron = new Chevron();
  private readonly wall = new Color();
  private readonly model: ModelPitch;
  private readonly frames = new Frames();
  private sheets?: Sheets;
  private view?: XrView;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly stadium: Stadium,
  ) {
    renderer.localClippingEnabled = true;
    this.model = new ModelPitch(stadium.rig);
    this.rider.add(space(WEBXR_TO_RIDER).add(this.room), this.hands, this.window, this.notice, this.model);
    this.scene.add(stadium.scene.add(this.chevron), this.rider);
    renderer.compile(this.scene, this.camera); // or the first frames would be late enough to pause the game
  }

  /** For each connection. What the last one showed stays until this one has sent something. */
  begin(setup: XrSetup): void {
    this.sheets?.release();
    this.sheets = new Sheets(setup);
    this.rider.add(this.sheets);
    this.wall.setRGB(...setup.wall);
    this.stadium.pointer.material.color.setRGB(...setup.mark);
    this.hands.beamColour = new Color(...setup.beam);
  }

  load(view: XrView): void {
    this.view = view;
    this.frames.load(view, performance.now());
    this.sheets?.load(view);
    if (view.table) this.model.load(view.table);
  }

  /** Whoever puts the headset on next may be someone else. */
  hide(): void {
    this.view = undefined;
  }

  draw({ report, roomToCentred, hasPassthrough, isInContact }: Moment): void {
    const { view, sheets } = this;
    const frame = view && this.frames.at(performance.now());
    const table = view?.table;
    if (view) this.stand(riderToPitch(view, frame, report.head), report.head);
    place(this.room, roomToCentred);
    this.scene.background = hasPassthrough ? null : this.wall;
    this.stadium.scene.visible = !!view && !table;
    this.window.visible = this.stadium.scene.visible && hasPassthrough;
    this.model.visible = !!(table && frame);
    this.model.hasFloor = !hasPassthrough;
    if (table && frame) this.model.show(frame, view, table, this.stadium.pointer.material.color);
    else if (view) this.showStadium(frame, view, hasPassthrough);
    this.hands.show(report, table?.beam);
    if (sheets) sheets.visible = !!view && isInContact;
    sheets?.follow(report.head);
    this.notice.visible = !isInContact;
    const [right, up, back] = report.head.position;
    place(this.notice, upright(-back, -right, up, headingRad(report.head)));
    this.renderer.render(this.scene, this.camera);
  }

  private stand(saddle: Matrix4, head: XrPose): void {
    const [cos = 1, sin = 0] = saddle.elements;
    this.noseDeg = MathUtils.radToDeg(Math.atan2(sin, cos) + headingRad(head));
    place(this.rider, saddle.premultiply(PITCH_TO_STADIUM));
  }

  private showStadium(frame: Frame | undefined, view: XrView, hasPassthrough: boolean): void {
    const { stadium } = this;
    const you = frame && yourPlayer(frame);
    stadium.show(frame, view.marked);
    stadium.ground?.turf.highlight(highlights(frame, view, stadium.pointer.material.color));
    if (you) stadium.conceal(you.id, hasPassthrough ? undefined : view.eye_height_m); // his legs would hide the bike
    this.chevron.show(you);
    this.window.eyeHeightM = view.eye_height_m;
  }
}
