import { beforeEach, expect, test, vi } from "vitest";
import type { Note } from "../messages.generated";
import type { Author } from "../src/review/api";
import { blank } from "../src/review/versions";

vi.mock("../src/station/auth", () => ({ ON_OWN_SCREEN: false })); // it needs a browser

const ANA = { author: "ana", is_rider: true };
const BEN = { author: "ben", is_rider: true };
const GUEST = { author: "guest", is_rider: false };
const NOTE = { ...blank(12), text: "Turn" };

let present: Author;
/** The statuses of the next writes, with 0 for no answer. After them, writes are stored. */
let failures: number[];
let stored: { author: string | null; now: Note }[];

beforeEach(() => {
  vi.resetModules();
  [failures, stored] = [[], []];
  vi.stubGlobal("fetch", async (url: string, { body }: { body: Blob }) => {
    if (url === "game-author") return Response.json(present);
    const status = failures.shift();
    if (status === 0) throw new TypeError();
    if (status) return Response.json({ error: "No." }, { status });
    const author = new URLSearchParams(url.split("?")[1]).get("author");
    stored.push({ author, now: JSON.parse(await body.text()).now });
    return new Response(null, { status: 204 });
  });
});

async function writtenBy(author: Author, status: number) {
  const { outbox } = await import("../src/review/outbox");
  present = author;
  failures.push(status);
  await outbox.identify();
  outbox.put({ ...author, game: "g", gameName: "Final", id: NOTE.id, was: null, now: NOTE });
  await outbox.send();
  return outbox;
}

test("a note written offline is sent when the station answers again", async () => {
  const outbox = await writtenBy(ANA, 0);
  expect([outbox.unsent.length, !!outbox.problem, stored]).toEqual([1, true, []]);
  await outbox.send();
  expect([outbox.unsent, outbox.problem, stored]).toEqual([[], undefined, [{ author: "ana", now: NOTE }]]);
});

test.for([
  { writer: ANA, sentOnReturn: 1 },
  { writer: GUEST, sentOnReturn: 0 },
])("$writer.author's note is told of, and never sent as Ben's", async ({ writer, sentOnReturn }) => {
  const outbox = await writtenBy(writer, 0);
  present = BEN;
  await outbox.send();
  expect([outbox.unsent, outbox.leftBehind, stored]).toEqual([[], [writer], []]);
  present = writer;
  await outbox.identify();
  await outbox.send();
  expect(stored).toHaveLength(sentOnReturn);
});

test("a refused note is kept, and sent again only when asked", async () => {
  const outbox = await writtenBy(ANA, 400);
  await outbox.send();
  expect([outbox.unsent[0]?.refusal, stored]).toEqual(["No.", []]);
  outbox.retry(outbox.unsent);
  await outbox.send();
  expect(stored).toHaveLength(1);
});

test("after a clash, what was written goes in a new note", async () => {
  await writtenBy(ANA, 412);
  expect(stored.map(({ now }) => [now.text, now.id === NOTE.id])).toEqual([["Turn", false]]);
});
