// What a user does with both entries. Every host must give the same text, and so the same bits.
export async function use({ fit, fitAdditive, loadModel, ConvexRegressionError }, { fitAsync }) {
  // Engines differ in Math.sin and its kin, so the data is made by plain arithmetic.
  const scatter = (i, step) => ((i * step) % 101) / 25 - 2;
  const x = Array.from({ length: 60 }, (_, i) => [scatter(i, 37), scatter(i * i, 53)]);
  const y = x.map(([a, b], i) => a * a + Math.abs(b) + scatter(i * i * i, 71) / 4);
  const results = {};
  for (const method of ['auto', 'lse', 'plse', 'cap', 'amap', 'lspa', 'softmax', 'linear']) {
    const model = loadModel(JSON.stringify(fit(x, y, { method })));
    results[method] = [...model.predict(x), ...model.gradientAt([0.1, 0.2])];
  }
  results.additive = [...fitAdditive(x, y).predict(x)];

  let steps = 0;
  const model = await fitAsync(x, y, { method: 'cap', onProgress: () => steps++ });
  results.async = [steps, model.toMaxAffine({ planes: 2 }).at([0.1, 0.2])];

  const controller = new AbortController();
  const calls = [fitAsync(x, y, { signal: controller.signal }), fitAsync(x, [Number.NaN])];
  controller.abort();
  results.errors = (await Promise.allSettled(calls)).map(
    ({ reason }) => reason instanceof ConvexRegressionError && reason.code,
  );
  return JSON.stringify(results);
}
