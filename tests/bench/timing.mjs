const now = () => performance.now() / 1000;

/**
 * The seconds of a first call, and the median of the warm ones that fit in about a second. A call
 * of over ten seconds has long been warm, and is not repeated. native.cpp keeps the same rules.
 */
export async function timeCalls(call, batch = 1) {
  let start = now();
  const result = await call();
  const first = now() - start;
  if (first > 10) return { result, first, warm: first };
  const warm = [];
  const end = now() + 1;
  do {
    start = now();
    for (let i = 1; i < batch; i++) call();
    await call();
    warm.push((now() - start) / batch);
  } while (warm.length < 25 && now() < end);
  return { result, first, warm: warm.sort((a, b) => a - b)[warm.length >> 1] };
}
