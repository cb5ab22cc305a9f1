// Motion studies: the list of them, and the one that is open.
import { useEffect, useState } from "preact/hooks";
import type { Study, StudyEntry, StudyNote } from "../../messages.generated";
import { GAMES_LINK, STUDIES_LINK, studyLink } from "../route";
import { type Station, useView } from "../station/station";
import { getStudy, listStudies } from "./api";
import { NoteList } from "./note_list";
import { notebookOf } from "./notebook";
import { Viewer } from "./viewer";

type Props = { station: Station; id?: string; example: number };

export function Studies({ station, id, example }: Props) {
  const rider = useView(station, "seat")?.rider;
  const notebook = notebookOf(rider);
  useEffect(() => notebook.follow(), [notebook]);
  const [opened, setOpened] = useState<StudyNote>();
  const [asks, setAsks] = useState(false);
  const [entries, setEntries] = useState<StudyEntry[] | Error>();
  const [study, setStudy] = useState<Study | Error>();
  useEffect(() => void listStudies().then(setEntries, setEntries), []);
  useEffect(() => {
    let isWanted = true;
    const take = (answer: Study | Error) => isWanted && setStudy(answer);
    setStudy(undefined);
    if (id) getStudy(id, example).then(take, take);
    else setOpened(undefined);
    return () => {
      isWanted = false;
    };
  }, [id, example]);

  function open(note: StudyNote): void {
    setAsks(false);
    setOpened({ ...note });
    location.hash = studyLink(note.study, note.example);
  }

  const problem = [id ? study : entries].find((each) => each instanceof Error);
  const listed = Array.isArray(entries) ? entries : [];
  return (
    <main class={id ? "study" : "games"}>
      <header>
        <a class="button" href={id ? STUDIES_LINK : GAMES_LINK}>
          ‹ {id ? "Studies" : "Games"}
        </a>
        <h1>{listed.find((each) => each.id === id)?.title ?? "Motion studies"}</h1>
      </header>
      {problem && <p role="alert">{problem.message}</p>}
      {id && !study && <p role="status">Looking for it in a match…</p>}
      {id && study && !(study instanceof Error) && (
        <Viewer {...{ study, notebook, opened, open, asks }} switchAsking={() => setAsks(!asks)} />
      )}
      {!id && (
        <div class="study-groups">
          {[...new Set(listed.map(({ group }) => group))].map((group) => (
            <section key={group} class="card" aria-label={group}>
              <h2>{group}</h2>
              {listed
                .filter((each) => each.group === group)
                .map((each) => (
                  <a key={each.id} class="button" href={studyLink(each.id, 1)}>
                    {each.title}
                  </a>
                ))}
            </section>
          ))}
          <NoteList notebook={notebook} open={open} />
        </div>
      )}
    </main>
  );
}
