/** How much to run. */
export interface Protocol {
  seed: number;
  repetitions: number;
  /** For figure 3. */
  loopRepetitions: number;
  testPoints: number;
  /** Sample sizes for figures 1 and 2. */
  sizes: number[];
  /** Sample sizes for the paper's loops, which are far slower than the default. */
  agcpSizes: number[];
  greedySizes: number[];
  additive: { sizes: number[]; inputs: number[]; testPoints: number };
}

const upTo = (most: number): number[] =>
  [64, 128, 256, 512, 1024, 1536, 2048].filter((size) => size <= most);

export const protocols = {
  quick: {
    seed: 1,
    repetitions: 5,
    loopRepetitions: 5,
    testPoints: 10_000,
    sizes: upTo(1536),
    agcpSizes: upTo(512),
    greedySizes: upTo(512),
    additive: { sizes: [100, 200, 400, 800], inputs: [16, 128, 1024], testPoints: 1000 },
  },
  /** The figures in the manual. */
  docs: {
    seed: 1,
    repetitions: 30,
    loopRepetitions: 30,
    testPoints: 20_000,
    sizes: upTo(2048),
    agcpSizes: upTo(1024),
    greedySizes: upTo(512),
    additive: { sizes: [100, 200, 400, 800, 1600], inputs: [16, 128, 1024], testPoints: 2000 },
  },
  /** The paper's protocol, carried on to 2048 rows. */
  full: {
    seed: 1,
    repetitions: 100,
    loopRepetitions: 50,
    testPoints: 1_000_000,
    sizes: upTo(2048),
    agcpSizes: upTo(2048),
    greedySizes: upTo(1024),
    additive: {
      sizes: [100, 200, 400, 800, 1600, 3200],
      inputs: [16, 128, 1024],
      testPoints: 20_000,
    },
  },
} satisfies Record<string, Protocol>;
