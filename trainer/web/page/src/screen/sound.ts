// CHECK! as two quick notes: low and in the left ear, or high and in the right.
// The pitch tells the side through a phone's one loudspeaker.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Station } from "../station/station";

const SIDES = { left: { hertz: 587, pan: -0.9 }, right: { hertz: 1175, pan: 0.9 } };
const NOTES_AT_S = [0, 0.11];
const NOTE_S = 0.1;
const LOUDNESS = 0.6;

/** Sounds each CHECK! unless muted. False until a first gesture has let the browser make sound. */
export function useCheckSound(station: Station, muted: boolean): boolean {
  const [audio, setAudio] = useState<AudioContext>();
  useEffect(() => {
    const listening = new AbortController();
    const wake = () => {
      // A phone suspends sound again whenever its screen locks.
      if (audio) audio.resume();
      else if (navigator.userActivation.hasBeenActive) setAudio((made) => made ?? new AudioContext());
    };
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { signal: listening.signal });
    return () => listening.abort();
  }, [audio]);

  // A plain effect waits for the next picture, and the mute must not.
  useLayoutEffect(() => {
    if (!audio || muted) return;
    let sounded = station.view.frame?.cues.check;
    return station.watch(({ frame }) => {
      const side = frame?.cues.check;
      if (side && side !== sounded && audio.state === "running") sound(audio, side, frame.cues.strength);
      sounded = side;
    });
  }, [station, audio, muted]);
  return audio !== undefined;
}

function sound(audio: AudioContext, side: keyof typeof SIDES, strength: number): void {
  const { hertz, pan } = SIDES[side];
  for (const afterS of NOTES_AT_S) {
    const startS = audio.currentTime + afterS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, startS)
      .linearRampToValueAtTime(LOUDNESS * strength, startS + 0.005)
      .linearRampToValueAtTime(0, startS + NOTE_S);
    tone.connect(volume).connect(new StereoPannerNode(audio, { pan })).connect(audio.destination);
    tone.start(startS);
    tone.stop(startS + NOTE_S);
  }
}
