// CHECK! as two quick notes: low and in the left ear, or high and in the right.
// The pitch tells the side through a phone's one loudspeaker.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { drillTune, type Tune } from "../drills/sounds";
import type { Station } from "../station/station";

const SIDES = { left: { hertz: 587, pan: -0.9 }, right: { hertz: 1175, pan: 0.9 } };
const CHECK_NOTE_S = 0.1;
const BETWEEN_NOTES_S = 0.01;
const LOUDNESS = 0.6;

/** Sounds each CHECK!, and a drill, unless muted. False until a first gesture has let the browser make sound. */
export function useSound(station: Station, muted: boolean): boolean {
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
    let before = station.view;
    return station.watch((view) => {
      const cues = view.frame?.cues;
      if (cues?.check && cues.check !== before.frame?.cues.check) {
        const { hertz, pan } = SIDES[cues.check];
        play(
          audio,
          { hertz: [hertz, hertz], noteS: CHECK_NOTE_S, wave: "triangle", strength: cues.strength },
          pan,
        );
      }
      const tune = drillTune(before.session?.drill, view.session?.drill);
      if (tune) play(audio, tune, 0);
      before = view;
    });
  }, [station, audio, muted]);
  return audio !== undefined;
}

function play(audio: AudioContext, { hertz, noteS, wave, strength }: Tune, pan: number): void {
  if (audio.state !== "running") return;
  for (const [index, frequency] of hertz.entries()) {
    const startS = audio.currentTime + index * (noteS + BETWEEN_NOTES_S);
    const tone = new OscillatorNode(audio, { type: wave, frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, startS)
      .linearRampToValueAtTime(LOUDNESS * strength, startS + 0.005)
      .linearRampToValueAtTime(0, startS + noteS);
    tone.connect(volume).connect(new StereoPannerNode(audio, { pan })).connect(audio.destination);
    tone.start(startS);
    tone.stop(startS + noteS);
  }
}
