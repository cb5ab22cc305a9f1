import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { SoundPlayer } from "../sound/player";
import { yourPlayer } from "../stadium/stadium";
import { type Station, useView } from "../station/station";

/** Plays the station's sounds at a volume, 0-1. False until a gesture has let the browser make sound. */
export function useSound(station: Station, volume: number): boolean {
  const [player, setPlayer] = useState<SoundPlayer>();
  const [isAllowed, setAllowed] = useState(false);
  const isOn = useView(station, "hasJoined") && volume > 0;

  useEffect(() => {
    if (!isOn) return;
    const audio = new AudioContext();
    const listening = new AbortController();
    const { signal } = listening;
    audio.addEventListener("statechange", () => setAllowed(audio.state === "running"), { signal });
    setAllowed(audio.state === "running");
    // Not only the first: a phone suspends sound again whenever its screen locks.
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => audio.resume(), { signal });
    setPlayer(new SoundPlayer(audio));
    return () => {
      listening.abort();
      audio.close();
    };
  }, [isOn]);

  // A plain effect waits for the next picture, and the mute must not.
  useLayoutEffect(() => {
    if (!player) return;
    player.volume = volume;
    if (!isOn) return;
    let before = station.view;
    return station.watch((view) => {
      const you = view.frame !== before.frame && view.frame && yourPlayer(view.frame);
      if (you) player.face(you.gaze_deg);
      if (view.sound !== before.sound) player.play(view.sound?.in_headset ? null : view.sound);
      before = view;
    });
  }, [station, player, volume, isOn]);
  return isAllowed;
}
