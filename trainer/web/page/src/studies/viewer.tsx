// One study, looping: look round it, step through it, and draw and write on a frame.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Frame, Study, StudyCamera, StudyClip, StudyNote } from "../../messages.generated";
import { IconButton } from "../review/icon_button";
import { useSignal } from "../review/signal";
import { studyLink } from "../route";
import { LEVELS } from "./api";
import { Clock } from "./clock";
import { Guess, type Side } from "./guess";
import { inWords, NoteList } from "./note_list";
import { isAt, MOST_LETTERS, type Notebook } from "./notebook";
import { playerOf } from "./picture";
import { Stage } from "./stage";
import { Transport } from "./transport";

const FROM_THE_SIDE = { round_deg: -60, up_deg: 8, away_m: 3.8 };
const FROM_THE_GOAL = { round_deg: 0, up_deg: 8, away_m: 5.4 };
const ASKS_FRAMES_BEFORE = 4;
const MOST_EXAMPLES = 1000;

interface Props {
  study: Study;
  notebook: Notebook;
  /** The note to show. */
  opened?: StudyNote;
  open(note: StudyNote): void;
  asks: boolean;
  switchAsking(): void;
}

export function Viewer({
  study: { entry, example, clips },
  notebook,
  opened,
  open,
  asks,
  switchAsking,
}: Props) {
  const first = clips[0] as StudyClip;
  const clock = useMemo(() => new Clock(first.frames.length - 1), []);
  const [camera, setCamera] = useState<StudyCamera>(first.goes ? FROM_THE_GOAL : FROM_THE_SIDE);
  const [wantsPen, setWantsPen] = useState(false);
  const [chosen, choose] = useState(first);
  const [guesses, setGuesses] = useState<Record<string, Side>>({});
  useSignal(clock);
  useSignal(notebook);
  useEffect(() => clock.run(), []);

  const isAsking = asks && !!first.goes;
  const isOpen = isAsking && clips.some(({ level }) => !guesses[level]);
  useEffect(() => {
    clock.holdAt(isOpen ? first.key_frame - ASKS_FRAMES_BEFORE : undefined);
    if (isOpen) setCamera(FROM_THE_GOAL);
  }, [isOpen]);
  useEffect(() => {
    if (opened?.study !== entry.id || opened.example !== example) return;
    clock.pauseAt(opened.frame);
    setCamera(opened.camera);
    choose(clips.find(({ level }) => level === opened.level) ?? first);
  }, [opened]);

  const moment = { study: entry.id, example, frame: Math.round(clock.frame) };
  const shown = (clip: StudyClip) => playerOf(clip, clip.frames[moment.frame] as Frame);
  function noteOn(clip: StudyClip): StudyNote {
    const { move, move_phase: phase } = shown(clip);
    const blank = { title: entry.title, level: clip.level, move, phase, joint: null, text: "", strokes: [] };
    return (
      notebook.notes.find((note) => isAt(note, moment) && note.level === clip.level) ?? {
        ...moment,
        ...blank,
        camera,
      }
    );
  }
  // A drawing fits only the view that it was made in.
  const fits = (note: StudyNote) => !clock.playing && JSON.stringify(note.camera) === JSON.stringify(camera);
  const hasPen = wantsPen && !clock.playing;
  function switchPen(): void {
    clock.pauseAt();
    if (!hasPen) setCamera(noteOn(chosen).strokes.length ? noteOn(chosen).camera : camera);
    setWantsPen(!hasPen);
  }
  const note = noteOn(chosen);

  return (
    <>
      <section class="study-clips" aria-label="The study">
        {clips.map((clip) => (
          <figure
            key={clip.level}
            aria-current={clips.length > 1 && clip === chosen}
            onPointerDown={() => choose(clip)}
          >
            <Stage
              clip={clip}
              frame={clock.frame}
              camera={camera}
              moveCamera={setCamera}
              hasPen={hasPen}
              strokes={fits(noteOn(clip)) ? noteOn(clip).strokes : []}
              onTap={() => clock.pauseAt()}
              onStroke={(stroke, joint) => {
                const was = noteOn(clip);
                if (was.strokes.length && !fits(was)) return setCamera(was.camera);
                notebook.put({
                  ...was,
                  camera,
                  joint: was.joint ?? joint,
                  strokes: [...was.strokes, stroke],
                });
              }}
            />
            <figcaption>
              {clips.length > 1 && <strong>{LEVELS[clip.level]}</strong>}
              {inWords(shown(clip).move)} · {shown(clip).move_phase.toFixed(2)}
            </figcaption>
            {isAsking && clip.goes && (clock.isHeld || !isOpen) && (
              <Guess
                goes={clip.goes}
                guess={guesses[clip.level]}
                isOpen={isOpen}
                onGuess={(side) => setGuesses({ ...guesses, [clip.level]: side })}
              />
            )}
          </figure>
        ))}
      </section>
      <div class="study-side">
        <Transport clock={clock} hasPen={hasPen} switchPen={switchPen} />
        <div class="study-line">
          <input
            aria-label="Note"
            placeholder="What is wrong in this frame?"
            maxLength={MOST_LETTERS}
            value={clock.playing ? "" : note.text}
            onFocus={() => clock.pauseAt()}
            onInput={({ currentTarget }) =>
              clock.playing ? clock.pauseAt() : notebook.put({ ...note, text: currentTarget.value })
            }
          />
          <IconButton
            icon="undo"
            label="Take back the last stroke"
            disabled={!fits(note) || !note.strokes.length}
            onClick={() =>
              notebook.put({
                ...note,
                strokes: note.strokes.slice(0, -1),
                joint: note.strokes[1] ? note.joint : null,
              })
            }
          />
        </div>
        <p>{isOpen ? "You are in goal. Which way will each shot go?" : entry.watch}</p>
        <div class="study-line">
          {first.goes && (
            <button type="button" aria-pressed={asks} onClick={switchAsking}>
              Stop and ask
            </button>
          )}
          <a class="button" href={studyLink(entry.id, (example % MOST_EXAMPLES) + 1)}>
            Another example
          </a>
        </div>
        <small>Drag to circle him. Pinch or scroll to zoom.</small>
        <NoteList notebook={notebook} study={entry.id} open={open} />
      </div>
    </>
  );
}
