import { useEffect, useState } from "preact/hooks";
import { isShortcut, isTyping } from "../controls/keyboard";
import { type Station, useView } from "../station/station";
import type { CameraName } from "./camera";
import { useSound } from "./use_sound";
import { ifAllowed, useStoredFlag } from "./use_stored_flag";

const SPEAKER = "M4 9v6h4l5 4V5L8 9z";
const ICONS = {
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  sound: `${SPEAKER}M16 9q2 3 0 6M19 6q4 6 0 12`,
  silence: `${SPEAKER}M17 9l5 6M22 9l-5 6`,
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

interface Props {
  station: Station;
  camera: CameraName;
  switchCamera: () => void;
}

export function Tools({ station, camera, switchCamera }: Props) {
  const [isScreenMuted, toggleScreen] = useStoredFlag("muted");
  // A pad stands beside a screen, whose every sound it would double.
  const [isPadHeard, togglePad] = useStoredFlag("pad-sound");
  const padOnly = useView(station, "padOnly");
  const [muted, toggleMuted] = padOnly ? [!isPadHeard, togglePad] : [isScreenMuted, toggleScreen];
  const [volume, setVolume] = useState(() => Number(ifAllowed(() => localStorage.getItem("volume"))) || 1);
  const unlocked = useSound(station, muted ? 0 : volume);
  useKey("KeyC", switchCamera);
  useKey("KeyM", toggleMuted);
  const locked = !muted && !unlocked;
  return (
    <div class="tools">
      <Tool icon="camera" name={`Camera: ${camera} (C)`} onClick={switchCamera} />
      <div class="volume">
        <Tool
          icon={muted || locked ? "silence" : "sound"}
          name={locked ? "Sound: press any key or tap to allow it" : `Sound: ${muted ? "off" : "on"} (M)`}
          onClick={locked ? undefined : toggleMuted}
        />
        {!muted && (
          <input
            type="range"
            aria-label="Volume"
            min={0.1}
            max={1}
            step={0.05}
            value={volume}
            onInput={({ currentTarget }) => {
              setVolume(currentTarget.valueAsNumber);
              ifAllowed(() => localStorage.setItem("volume", currentTarget.value));
            }}
            onPointerUp={({ currentTarget }) => currentTarget.blur()} // or it would keep the arrow keys
          />
        )}
      </div>
      {document.fullscreenEnabled && <Tool icon="fullScreen" name="Full screen" onClick={toggleFullScreen} />}
    </div>
  );
}

function Tool({ icon, name, onClick }: { icon: keyof typeof ICONS; name: string; onClick?: () => void }) {
  return (
    <button type="button" title={name} aria-label={name} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function useKey(code: string, act: () => void): void {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (event.repeat || isTyping(event) || isShortcut(event)) return;
      if (event.code === code && !event.defaultPrevented) act();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [code, act]);
}
