/**
 * The seconds of a first call, and the median of the warm ones that fit in about a second. A call
 * of over ten seconds has long been warm, and is not repeated. native.cpp keeps the same rules.
 */
export async function timeCalls(call, { batch = 1, now = () => performance.now() / 1000 } = {}) {
  let start = now();
  const result = await call();
  const first = now() - start;
  const warm = first > 10 ? [first] : [];
  for (
    const end = now() + 1;
    warm.length === 0 || (first <= 10 && warm.length < 25 && now() < end);
  ) {
    start = now();
    for (let i = 1; i < batch; i++) call();
    await call();
    warm.push((now() - start) / batch);
  }
  return { result, first, warm: warm.sort((a, b) => a - b)[warm.length >> 1] };
}
