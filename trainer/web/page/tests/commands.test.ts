import { beforeEach, expect, test, vi } from "vitest";
import type { Command, Reply } from "../messages.generated";
import { Commands } from "../src/station/commands";

beforeEach(() => void vi.useFakeTimers());

function page() {
  const [sent, refusals] = [[] as Command[], [] as string[]];
  const commands = new Commands({
    send: ({ payload }) => sent.push(payload as Command),
    chosen: () => ({ level: "pro" }),
    showChanges: () => {},
    showRefusal: (refusal) => refusal && refusals.push(refusal),
  });
  async function reply(error: string | null = null) {
    commands.onReply({ id: sent.at(-1)?.id, ok: !error, error } as Reply);
    await vi.advanceTimersByTimeAsync(300);
  }
  return { commands, sent, refusals, reply, actions: () => sent.map(({ action }) => action) };
}

test("a double click sends one command, and a later click another", async () => {
  const { commands, actions, reply } = page();
  commands.send("stop");
  commands.send("stop");
  await reply();
  commands.send("stop");
  expect(actions()).toEqual(["stop", "stop"]);
});

test("quick changes go one at a time, on top of what is chosen, and Start waits for the last", async () => {
  const { commands, sent, actions, reply } = page();
  commands.choose({ minutes: 5 });
  commands.choose({ minutes: 6 });
  commands.start({ ftp: 250 });
  expect(actions()).toEqual(["choose"]);
  await reply();
  expect(sent.at(-1)).toMatchObject({ action: "choose", level: "pro", minutes: 6, ftp: 250 });
  await reply();
  expect(sent.at(-1)).toEqual({ action: "start", id: expect.any(String) });
});

test("nothing starts after a refused change", async () => {
  const { commands, actions, refusals, reply } = page();
  commands.start({ ftp: 250 });
  await reply("No.");
  expect([actions(), refusals]).toEqual([["choose"], ["No."]]);
});

test("nothing starts once the station has passed to someone else", async () => {
  const { commands, actions, reply } = page();
  commands.start({ ftp: 250 });
  commands.dropChanges();
  await reply();
  expect(actions()).toEqual(["choose"]);
});

test("silence is a refusal, and another page's reply does not end it", async () => {
  const { commands, refusals } = page();
  const saved = commands.save();
  commands.onReply({ id: "another's", ok: true, error: null } as Reply);
  await vi.runAllTimersAsync();
  expect([await saved, refusals.length]).toEqual([false, 1]);
});
