import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Entry, Unreadable } from "../../messages.generated";
import { DownloadLink } from "../download";
import { ON_OWN_SCREEN } from "../station/auth";
import { capitalised, minutesAndSeconds } from "../words";
import { deleteGame, fileUrl, renameGame } from "./api";
import { Problem, useRequest } from "./use_request";

const TICKS_PER_S = 60;
const MAX_NAME = 80;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

type OnChanged = () => Promise<void>;

export function GameRow({ entry, isNew, onChanged }: { entry: Entry; isNew: boolean; onChanged: OnChanged }) {
  const { id, about, notes, size, warning } = entry;
  const noteCount = `${notes} ${notes === 1 ? "note" : "notes"}`;
  const facts = [capitalised(about.origin), minutesAndSeconds(about.last_tick / TICKS_PER_S)];
  if (about.recipe) facts.push(`seed ${about.recipe.seed}`);
  if (entry.is_shared) facts.push("the station's");
  if (entry.is_copy) facts.push("your copy");
  return (
    <li class={isNew ? "card game just-added" : "card game"}>
      <a class="opens" href={`#/games/${id}`}>
        <strong>
          <bdi>{about.name}</bdi>
        </strong>
        <span class="result">
          {about.score.home}–{about.score.away}
        </span>
        <small>
          {facts.join(" · ")}
          {notes > 0 && <em> · {noteCount}</em>}
          <br />
          {WHEN.format(new Date(about.made_at))} · {bytes(size)}
        </small>
      </a>
      {warning && <small class="refusal">{warning}</small>}
      <Actions
        id={id}
        name={about.name}
        isKept={entry.is_shared && !ON_OWN_SCREEN}
        loses={notes ? ` and its ${noteCount}` : ""}
        onChanged={onChanged}
      />
    </li>
  );
}

export function UnreadableRow({ file, onChanged }: { file: Unreadable; onChanged: OnChanged }) {
  return (
    <li class="card game">
      <div class="opens">
        <strong>{file.file}</strong>
        <small class="refusal">{file.problem}</small>
      </div>
      <Actions id={file.id} loses="" onChanged={onChanged} />
    </li>
  );
}

/** A file with no name of its own cannot be renamed, and a phone cannot delete the station's. */
function Actions(props: {
  id: string;
  name?: string;
  isKept?: boolean;
  loses: string;
  onChanged: OnChanged;
}) {
  const { id, name, isKept, loses, onChanged } = props;
  const [asking, ask] = useState<"rename" | "delete">();
  const work = useRequest();
  const download = useRequest();
  function cancel() {
    ask(undefined);
    work.forget();
  }
  const question = (verb: string, act: (answers: FormData) => Promise<unknown>, asked: ComponentChildren) => (
    <form
      class="actions"
      onKeyDown={(event) => event.key === "Escape" && cancel()}
      onSubmit={(event) => {
        event.preventDefault();
        const answers = new FormData(event.currentTarget);
        work.run(() => act(answers).then(onChanged).then(cancel));
      }}
    >
      {asked}
      <button type="submit" class={asking === "delete" ? "grave" : "primary"} disabled={work.isBusy}>
        {verb}
      </button>
      <button type="button" onClick={cancel} ref={asking === "delete" ? takeFocus : null}>
        Cancel
      </button>
      <Problem text={work.problem} />
    </form>
  );
  if (asking === "delete")
    return question("Delete for good", () => deleteGame(id), <p>Delete this game{loses}?</p>);
  if (asking === "rename")
    return question(
      "Save name",
      (answers) => renameGame(id, String(answers.get("name"))),
      <input
        name="name"
        aria-label="Name"
        dir="auto"
        defaultValue={name}
        maxLength={MAX_NAME}
        required
        ref={takeFocus}
      />,
    );
  return (
    <div class="actions">
      <DownloadLink class="button" href={fileUrl(id)} work={download}>
        Download
      </DownloadLink>
      {name && (
        <button type="button" onClick={() => ask("rename")}>
          Rename
        </button>
      )}
      {!isKept && (
        <button type="button" onClick={() => ask("delete")}>
          Delete
        </button>
      )}
      <Problem text={download.problem} />
    </div>
  );
}

function takeFocus(element: HTMLElement | null): void {
  element?.focus();
  if (element instanceof HTMLInputElement) element.select();
}

function bytes(size: number): string {
  return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}
