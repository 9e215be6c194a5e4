import { type Fitter } from './worker/fitter.js';
import { type Spawn } from './worker/hosts.js';
export { ConvexRegressionError } from './error.js';
export declare const createFitter: (spawn?: Spawn) => Fitter;
export declare const fitAsync: {
    <M extends import("./methods.js").Method = "auto">(x: import("./arrays.js").Points, y: import("./arrays.js").Numbers, options?: import("./table/types.js").Named<import("./options.js").FitOptions> & import("./worker/fitter.js").Abortable & {
        method?: M;
    }): Promise<import("./convex/model.js").ModelBy<M, object, number>>;
    <Row, const X extends import("./table/types.js").Selectors<Row>, M extends import("./methods.js").Method = "auto">(table: Iterable<Row>, options: import("./index.js").TableOptions<Row, import("./options.js").FitOptions, X> & import("./worker/fitter.js").Abortable & {
        method?: M;
    }): Promise<import("./convex/model.js").ModelBy<M, import("./table/types.js").RowOf<Row, X>, import("./table/types.js").AxisOf<Row, X>>>;
}, fitAdditiveAsync: {
    (x: import("./arrays.js").Points, y: import("./arrays.js").Numbers, options?: import("./table/types.js").Named<import("./index.js").AdditiveOptions> & import("./worker/fitter.js").Abortable): Promise<import("./index.js").AdditiveModel<object, number>>;
    <Row, const X extends import("./table/types.js").Selectors<Row>>(table: Iterable<Row>, options: import("./index.js").TableOptions<Row, import("./index.js").AdditiveOptions, X> & import("./worker/fitter.js").Abortable): Promise<import("./index.js").AdditiveModel<import("./table/types.js").RowOf<Row, X>, import("./table/types.js").AxisOf<Row, X>>>;
}, crossValidateAsync: {
    (x: import("./arrays.js").Points, y: import("./arrays.js").Numbers, candidates: readonly import("./table/types.js").Named<import("./index.js").Candidate>[], options?: import("./index.js").CrossValidateOptions & import("./worker/fitter.js").Abortable): Promise<import("./index.js").CrossValidationScore[]>;
    <Row>(table: Iterable<Row>, candidates: readonly import("./table/types.js").ForTable<Row, import("./index.js").Candidate>[], options: import("./index.js").TableOptions<Row, import("./index.js").CrossValidateOptions> & {
        weights?: import("./index.js").Selector<Row> | import("./arrays.js").Numbers;
    } & import("./worker/fitter.js").Abortable): Promise<import("./index.js").CrossValidationScore[]>;
}, confidenceBandAsync: import("./worker/fitter.js").AtPoints<import("./index.js").ConfidenceBandOptions | import("./index.js").AdditiveBandOptions, import("./index.js").ConfidenceBand>, predictionBandAsync: import("./worker/fitter.js").AtPoints<import("./index.js").PredictionBandOptions, import("./index.js").PredictionBand>, checkShapeAsync: {
    (x: import("./arrays.js").Points, y: import("./arrays.js").Numbers, options?: import("./table/types.js").Named<import("./index.js").CheckShapeOptions> & import("./worker/fitter.js").Abortable): Promise<import("./index.js").ShapeCheck>;
    <Row>(table: Iterable<Row>, options: import("./index.js").TableOptions<Row, import("./index.js").CheckShapeOptions> & import("./worker/fitter.js").Abortable): Promise<import("./index.js").ShapeCheck>;
};
