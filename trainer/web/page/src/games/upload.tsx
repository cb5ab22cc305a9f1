import type { Entry } from "../../messages.generated";
import { uploadGame } from "./api";
import { Problem, useRequest } from "./use_request";

export function Upload({ onUploaded }: { onUploaded: (entry: Entry) => Promise<void> }) {
  const work = useRequest();
  async function upload(files: File[]) {
    const problems: string[] = [];
    for (const file of files)
      await uploadGame(file).then(onUploaded, (error) => problems.push(`${file.name}: ${error.message}`));
    if (problems.length) throw new Error(problems.join("\n"));
  }
  return (
    <div class="card upload">
      <small>A game file (.ftgame), or tracked play as a clip CSV</small>
      <label class="button">
        {work.isBusy ? "Uploading…" : "Upload"}
        {/* With `accept`, a phone greys out the files whose ending it does not know. */}
        <input
          type="file"
          multiple
          disabled={work.isBusy}
          onChange={({ currentTarget: input }) => {
            const files = [...(input.files ?? [])];
            input.value = ""; // so that the same file can be chosen again
            work.run(() => upload(files));
          }}
        />
      </label>
      <Problem text={work.problem} />
    </div>
  );
}
