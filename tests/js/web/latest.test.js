import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { LatestOnly } from '../../../web/src/work/latest.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A queue whose task, after `loadMs`, takes as many milliseconds as its input says. */
function timedQueue(loadMs = 0) {
  const started = [];
  const outcomes = [];
  const run = (ms, { signal, onStart }) =>
    new Promise((resolve, reject) => {
      started.push(ms);
      signal.addEventListener('abort', reject);
      setTimeout(onStart, loadMs);
      setTimeout(() => resolve(-ms), loadMs + ms);
    });
  const queue = new LatestOnly(run, { onOutcome: (one) => outcomes.push(one), onProgress() {} });
  return { queue, started, outcomes };
}

test('requests during a run are coalesced into the last', async () => {
  const { queue, started, outcomes } = timedQueue();
  for (const ms of [10, 11, 12, 13]) queue.request(ms);
  await vi.runAllTimersAsync();
  expect(started).toEqual([10, 13]);
  expect(outcomes.map(({ output }) => output)).toEqual([-10, -13]);
});

test('a long run gives way to a newer request', async () => {
  const { queue, outcomes } = timedQueue();
  queue.request(60_000);
  queue.request(10);
  await vi.advanceTimersByTimeAsync(1000);
  expect(outcomes).toEqual([{ input: 10, output: -10 }]);
});

test('a worker that is still loading does not', async () => {
  const { queue, outcomes } = timedQueue(5000);
  queue.request(10);
  queue.request(11);
  await vi.runAllTimersAsync();
  expect(outcomes.map(({ input }) => input)).toEqual([10, 11]);
});

test('stopping drops what waits, and a later request runs', async () => {
  const { queue, outcomes } = timedQueue();
  queue.request(100);
  queue.request(101);
  queue.stop();
  queue.request(10);
  await vi.runAllTimersAsync();
  expect(outcomes).toEqual([
    { input: 101, stopped: true },
    { input: 10, output: -10 },
  ]);
});
