// Plays what the station says is heard, on a screen or in a headset:
//
//   const player = new SoundPlayer(new AudioContext()); // in a click, or call `audio.resume()` in one
//   player.play(sounds); // with each `sound` message, or each scene's `sounds`, null ones too
//   player.face(yawDeg); // with each picture: the way the nose points on the pitch, from +x and to the left
//
// Give it every message as it arrives. Repeats and gaps do no harm, and the crowd stops when they stop.
import type { Sound, Sounds } from "../../messages.generated";
import { heading } from "../stadium/space";
import { NewSounds } from "./new_sounds";

const EAR_PAN = { left: -0.9, right: 0.9 };
const HEADROOM = 0.75; // the browser's model of a head lifts the near ear's peaks by a third
const BACKGROUND_EASE_S = 0.25;
const BACKGROUND_LASTS_S = 1;

export class SoundPlayer {
  /** Until then it is silent. It never rejects: a sound that did not load is left out. */
  readonly loaded: Promise<void>;
  private readonly samples = new Map<string, AudioBuffer>();
  private readonly loops = new Map<string, GainNode>();
  private readonly news = new NewSounds();
  private readonly output: GainNode;
  /** The browser has its model of a head only while a panner lasts, and places nothing as it loads. */
  private readonly keptPanner: PannerNode;

  constructor(private readonly audio: BaseAudioContext) {
    this.output = new GainNode(audio, { gain: HEADROOM });
    this.keptPanner = new PannerNode(audio, { panningModel: "HRTF" });
    this.keptPanner.connect(this.output);
    this.output.connect(audio.destination);
    this.face(0);
    this.loaded = this.load().catch(() => {});
  }

  /** 0-1, evenly to the ear. */
  set volume(volume: number) {
    this.output.gain.value = HEADROOM * volume ** 2;
  }

  face(yawDeg: number): void {
    // Firefox has no other way to turn a listener.
    this.audio.listener.setOrientation(...towards(yawDeg), 0, 1, 0);
  }

  play(sounds: Sounds | null | undefined): void {
    const fresh = sounds ? this.news.take(sounds, performance.now() / 1000) : [];
    // A suspended context would keep them all, to play at once when it wakes.
    if (this.audio instanceof AudioContext && this.audio.state !== "running") return;
    for (const sound of fresh) this.start(sound);
    this.keepUp(sounds?.background);
  }

  private async load(): Promise<void> {
    const names: string[] = await (await fetch("/sounds/index.json")).json();
    for (const name of names) {
      const file = await (await fetch(`/sounds/${name}.wav`)).arrayBuffer();
      this.samples.set(name, await this.audio.decodeAudioData(file));
    }
  }

  private start(sound: Sound): void {
    const buffer = this.samples.get(sound.name);
    if (!buffer) return;
    const source = new AudioBufferSourceNode(this.audio, { buffer });
    const level = source.connect(new GainNode(this.audio, { gain: sound.gain }));
    const placing = this.placing(sound);
    (placing ? level.connect(placing) : level).connect(this.output);
    source.start();
  }

  private placing({ ear, from_deg }: Sound): AudioNode | undefined {
    if (ear) return new StereoPannerNode(this.audio, { pan: EAR_PAN[ear] });
    if (from_deg === null) return undefined;
    const [positionX, positionY, positionZ] = towards(from_deg);
    return new PannerNode(this.audio, { panningModel: "HRTF", positionX, positionY, positionZ });
  }

  private keepUp(background: Sound | null | undefined): void {
    const buffer = background && !this.loops.has(background.name) && this.samples.get(background.name);
    if (buffer) {
      const source = new AudioBufferSourceNode(this.audio, { buffer, loop: true });
      const level = new GainNode(this.audio, { gain: 0 });
      source.connect(level).connect(this.output);
      source.start();
      this.loops.set(background.name, level);
    }
    const nowS = this.audio.currentTime;
    for (const [name, { gain }] of this.loops) {
      gain.cancelScheduledValues(nowS);
      gain.setTargetAtTime(name === background?.name ? background.gain : 0, nowS, BACKGROUND_EASE_S);
      gain.setTargetAtTime(0, nowS + BACKGROUND_LASTS_S, BACKGROUND_EASE_S);
    }
  }
}

/** A metre away, in WebAudio's axes, which are three.js's. */
function towards(degrees: number): [x: number, y: number, z: number] {
  return heading(degrees).toArray();
}
