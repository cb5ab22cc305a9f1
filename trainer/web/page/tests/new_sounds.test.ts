import { expect, test } from "vitest";
import { NewSounds } from "../src/sound/new_sounds";

/** The ids that start, of a message sent at one time of the station's and got at one of the page's. */
function taken(news: NewSounds, sentS: number, gotS: number, ...ids: number[]): number[] {
  const started = ids.map((id) => ({ id, name: "pass", gain: 1, from_deg: null, ear: null, time_s: sentS }));
  const sounds = { v: 1 as const, time_s: sentS, started, background: null, in_headset: false };
  return news.take(sounds, gotS).map(({ id }) => id);
}

test("each sound starts once, whichever message brings it", () => {
  const news = new NewSounds();
  expect(taken(news, 500, 1, 1)).toEqual([1]);
  expect(taken(news, 500.1, 1.1, 1, 2, 3)).toEqual([2, 3]);
  expect(taken(news, 500.2, 1.2, 3)).toEqual([]);
});

test("what a stall held up is dropped, and what follows is played", () => {
  const news = new NewSounds();
  taken(news, 500, 1);
  expect(taken(news, 500.2, 6, 1)).toEqual([]);
  expect(taken(news, 504.9, 6, 2)).toEqual([2]);
});

test("a station whose clock has started afresh is heard within seconds", () => {
  const news = new NewSounds();
  taken(news, 500, 1);
  for (let step = 0; step < 20; step++) taken(news, step / 5, 10 + step / 5);
  expect(taken(news, 4, 14, 1)).toEqual([1]);
});
