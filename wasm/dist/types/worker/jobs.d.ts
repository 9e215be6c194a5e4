export declare const jobs: {
    fit: import("../job.js").Job<import("../convex/result.js").ConvexResult, import("../convex/model.js").ConvexModel<object, number | Date>>;
    fitAdditive: import("../job.js").Job<import("../additive/result.js").AdditiveResult, import("../index.js").AdditiveModel<object, number | Date>>;
    crossValidate: import("../job.js").Job<import("../analysis/cross-validate.js").CrossValidationScore[], import("../analysis/cross-validate.js").CrossValidationScore[]>;
    confidenceBand: import("../job.js").Job<import("../analysis/bands.js").ConfidenceBand, import("../analysis/bands.js").ConfidenceBand>;
    predictionBand: import("../job.js").Job<import("../analysis/bands.js").PredictionBand, import("../analysis/bands.js").PredictionBand>;
    checkShape: import("../job.js").Job<import("../analysis/shape.js").ShapeCheck, import("../analysis/shape.js").ShapeCheck>;
};
export type JobName = keyof typeof jobs;
