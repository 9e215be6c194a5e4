/** How much to run. */
export interface Protocol {
  seed: number;
  repetitions: number;
  /** For figure 3. */
  loopRepetitions: number;
  testPoints: number;
  /** Sample sizes for the paper's figures. */
  sizes: number[];
  additive: { sizes: number[]; inputs: number[]; testPoints: number };
}

const upTo = (most: number): number[] =>
  [64, 128, 256, 512, 1024, 1536, 2048].filter((size) => size <= most);

export const protocols = {
  quick: {
    seed: 1,
    repetitions: 10,
    loopRepetitions: 10,
    testPoints: 10_000,
    sizes: upTo(1536),
    additive: { sizes: [100, 200, 400, 800], inputs: [16, 128, 1024], testPoints: 1000 },
  },
  /** The figures in the manual, over the paper's range of sizes. */
  docs: {
    seed: 1,
    repetitions: 30,
    loopRepetitions: 30,
    testPoints: 20_000,
    sizes: upTo(1536),
    additive: { sizes: [100, 200, 400, 800, 1600], inputs: [16, 128, 1024], testPoints: 2000 },
  },
  /** The paper's protocol, carried on to 2048 rows. */
  full: {
    seed: 1,
    repetitions: 100,
    loopRepetitions: 50,
    testPoints: 1_000_000,
    sizes: upTo(2048),
    additive: {
      sizes: [100, 200, 400, 800, 1600, 3200],
      inputs: [16, 128, 1024],
      testPoints: 20_000,
    },
  },
} satisfies Record<string, Protocol>;
