import type { AdditiveModel } from '../additive/model.js';
import type { AdditiveOptions } from '../additive/options.js';
import type { AdditiveBandOptions, Candidate, CheckShapeOptions, ConfidenceBand, ConfidenceBandOptions, CrossValidateOptions, CrossValidationScore, PredictionBand, PredictionBandOptions, ShapeCheck } from '../analysis/index.js';
import type { Numbers, Points } from '../arrays.js';
import type { ModelBy } from '../convex/model.js';
import type { FitOptions, Method } from '../options.js';
import type { AxisOf, ForTable, Named, PointList, RowOf, Selector, Selectors, TableOptions } from '../table/types.js';
import type { Spawn } from './hosts.js';
export interface Abortable {
    /** Aborting rejects the call with the code `'aborted'`. If it runs, its worker is replaced. */
    signal?: AbortSignal;
}
export interface AtPoints<Options, Result> {
    (x: Points, y: Numbers, points: PointList, options?: Named<Options> & Abortable): Promise<Result>;
    <Row>(table: Iterable<Row>, points: PointList, options: TableOptions<Row, Options> & Abortable): Promise<Result>;
}
/** One worker, which runs its calls in order. */
export interface Fitter {
    fitAsync<M extends Method = 'auto'>(x: Points, y: Numbers, options?: Named<FitOptions> & Abortable & {
        method?: M;
    }): Promise<ModelBy<M, object, number>>;
    fitAsync<Row, const X extends Selectors<Row>, M extends Method = 'auto'>(table: Iterable<Row>, options: TableOptions<Row, FitOptions, X> & Abortable & {
        method?: M;
    }): Promise<ModelBy<M, RowOf<Row, X>, AxisOf<Row, X>>>;
    fitAdditiveAsync(x: Points, y: Numbers, options?: Named<AdditiveOptions> & Abortable): Promise<AdditiveModel<object, number>>;
    fitAdditiveAsync<Row, const X extends Selectors<Row>>(table: Iterable<Row>, options: TableOptions<Row, AdditiveOptions, X> & Abortable): Promise<AdditiveModel<RowOf<Row, X>, AxisOf<Row, X>>>;
    crossValidateAsync(x: Points, y: Numbers, candidates: readonly Named<Candidate>[], options?: CrossValidateOptions & Abortable): Promise<CrossValidationScore[]>;
    crossValidateAsync<Row>(table: Iterable<Row>, candidates: readonly ForTable<Row, Candidate>[], options: TableOptions<Row, CrossValidateOptions> & {
        weights?: Selector<Row> | Numbers;
    } & Abortable): Promise<CrossValidationScore[]>;
    confidenceBandAsync: AtPoints<ConfidenceBandOptions | AdditiveBandOptions, ConfidenceBand>;
    predictionBandAsync: AtPoints<PredictionBandOptions, PredictionBand>;
    checkShapeAsync(x: Points, y: Numbers, options?: Named<CheckShapeOptions> & Abortable): Promise<ShapeCheck>;
    checkShapeAsync<Row>(table: Iterable<Row>, options: TableOptions<Row, CheckShapeOptions> & Abortable): Promise<ShapeCheck>;
    /** Aborts all calls and ends the worker. A later call starts another. */
    close(): void;
}
/** Each of `spawns` is tried in turn, until one starts a worker. */
export declare function fitterOn(spawns: readonly Spawn[]): Fitter;
