import { beforeEach, expect, test, vi } from "vitest";
import { askToJoin } from "../src/station/auth";
import { Link } from "../src/station/link";
import type { overSocket } from "../src/station/transports";

type Handlers = Parameters<typeof overSocket>[0];
const opened = vi.hoisted(() => [] as ({ way: string } & Handlers)[]);

vi.mock("../src/station/auth", () => ({ ON_OWN_SCREEN: false, askToJoin: vi.fn() }));
vi.mock("../src/station/transports", () => {
  const by = (way: string) => (handlers: Handlers) => {
    opened.push({ way, ...handlers });
    return { send() {}, close() {} };
  };
  return { overSocket: by("socket"), overRequests: by("requests") };
});

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("addEventListener", () => {});
  vi.mocked(askToJoin).mockReset().mockResolvedValue("admitted");
  opened.length = 0;
  return () => vi.clearAllTimers();
});

async function started() {
  const [messages, states] = [[] as unknown[], [] as string[]];
  new Link(messages.push.bind(messages), states.push.bind(states)).start();
  await vi.advanceTimersByTimeAsync(0);
  return { messages, states };
}

const ways = () => opened.map(({ way }) => way);

test.for(["refused", "silent"])("a socket that is %s gives way to plain requests", async (how) => {
  const { messages } = await started();
  if (how === "refused") opened[0]?.onClose();
  else await vi.advanceTimersByTimeAsync(2000);
  opened[1]?.onText('{"topic": "frame"}');
  expect([ways(), messages]).toEqual([["socket", "requests"], [{ topic: "frame" }]]);
});

test("a socket that has worked is tried again when it drops", async () => {
  const { states } = await started();
  opened[0]?.onText('{"topic": "frame"}');
  opened[0]?.onClose();
  await vi.advanceTimersByTimeAsync(250);
  expect([ways(), states]).toEqual([["socket", "socket"], ["no-gateway"]]);
});

test("a broker that is away is told apart from a gateway that is", async () => {
  const { messages, states } = await started();
  for (const topic of ["broker", "status"]) opened[0]?.onText(JSON.stringify({ topic }));
  expect([states, messages]).toEqual([["no-broker", "admitted"], [{ topic: "status" }]]);
});

test("a stale code is offered once, since each try counts as a guess", async () => {
  vi.mocked(askToJoin).mockResolvedValue("stale");
  await started();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(askToJoin).toHaveBeenCalledOnce();
});

test("a gateway that is away is asked at least every 3 s, and not much more", async () => {
  vi.mocked(askToJoin).mockResolvedValue("no-gateway");
  await started();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(vi.mocked(askToJoin).mock.calls.length).toSatisfy((tries: number) => tries >= 20 && tries <= 45);
});
