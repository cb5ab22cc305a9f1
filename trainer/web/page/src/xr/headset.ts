// The headset's end of the link: each frame's poses go up, and views and buzzes come down.
import type { WebGLRenderer } from "three";
import type { XrAwayReport } from "../../messages.generated";
import { SoundPlayer } from "../sound/player";
import { buzz } from "./haptics";
import { Link, type Message } from "./link";
import type { Picture } from "./picture";
import { Tracking } from "./tracking";

export type Standing = "ready" | "in_vr" | "unpaired" | "in_use";

const FRAME_RATE = 72; // the lowest that a Quest has, which leaves the most time for each frame
const FOVEATION = 0.3; // any more blurs the cues low in the view

export class Headset {
  readonly link: Link;
  private readonly tracking = new Tracking();
  private readonly audio = new AudioContext();
  private readonly sound = new SoundPlayer(this.audio);
  private refusal?: Standing;
  private hasPainted = false;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly picture: Picture,
    private readonly onStanding: (standing: Standing) => void,
  ) {
    this.link = new Link(`${location.origin.replace("http", "ws")}/socket`, (message) =>
      this.onMessage(message),
    );
    renderer.xr.enabled = true;
    renderer.xr.setReferenceSpaceType("local");
    renderer.xr.setFoveation(FOVEATION);
    renderer.xr.addEventListener("sessionend", () => this.onLeaving());
    renderer.xr.setAnimationLoop((timeMs, frame) => this.onFrame(timeMs, frame));
  }

  /** Only in a click. A session cannot change its mode, so with passthrough all of it is AR. */
  async enter(withPassthrough: boolean): Promise<void> {
    this.audio.resume();
    const session = await (navigator.xr as XRSystem).requestSession(
      withPassthrough ? "immersive-ar" : "immersive-vr",
    );
    // A hidden session is given no frames, so it cannot say so in one.
    session.addEventListener("visibilitychange", () => {
      if (session.visibilityState !== "visible") this.link.send({ kind: "unfocused" });
      else this.audio.resume(); // sleep may have suspended it
    });
    this.picture.hide();
    this.hasPainted = false;
    this.tracking.recentre();
    try {
      await this.renderer.xr.setSession(session);
    } catch (error) {
      await session.end();
      throw error;
    }
    this.renderer.xr.getReferenceSpace()?.addEventListener("reset", () => this.tracking.recentre());
    this.onStanding("in_vr");
    if (session.supportedFrameRates?.includes(FRAME_RATE))
      session.updateTargetFrameRate(FRAME_RATE).catch(() => {});
  }

  private onFrame(timeMs: number, frame: XRFrame): void {
    const { link, tracking } = this;
    const { session } = frame;
    const report = tracking.read(frame, this.renderer.xr.getReferenceSpace() as XRReferenceSpace, timeMs);
    const away = this.whyAway(session);
    link.send(away ?? report ?? { kind: "untracked" });
    if (!report) return;
    const hasPassthrough = session.environmentBlendMode !== "opaque";
    this.picture.draw({
      report,
      roomToCentred: tracking.roomToCentred,
      hasPassthrough,
      isInContact: link.isLive,
    });
    this.sound.face(this.picture.noseDeg);
    this.hasPainted = true;
  }

  /** Play must not go on for a rider who cannot see it, even if the station can still hear him. */
  private whyAway(session: XRSession): XrAwayReport | undefined {
    if (session.visibilityState !== "visible") return { kind: "unfocused" };
    if (!this.hasPainted) return { kind: "left" }; // the first picture is slow
    return this.link.isLive ? undefined : { kind: "out_of_contact" };
  }

  private onMessage(message: Message): void {
    const session = this.renderer.xr.getSession();
    switch (message.kind) {
      case "setup":
        this.refusal = undefined;
        this.picture.begin(message);
        if (!session) this.onStanding("ready");
        break;
      case "view":
        this.picture.load(message);
        this.sound.play(message.sounds);
        break;
      case "buzz":
        if (session) buzz(session, message);
        break;
      case "recentre":
        this.tracking.recentre();
        break;
      case "unpaired":
      case "in_use":
        this.refusal = message.kind;
        this.picture.hide();
        this.onStanding(message.kind);
        session?.end();
    }
  }

  private onLeaving(): void {
    this.link.send({ kind: "left" });
    this.onStanding(this.refusal ?? "ready");
  }
}
