import "./shared-start.js";
import { AdditiveModel, ConvexModel, checkShape, confidenceBand, counted, crossValidate, fit, fitAdditive, formatName, linedUp, predictionBand, readAdditive, readConvex, readOptions, refuseOption, rounded, text, versions } from "./shared-fit.js";
import { ConvexRegressionError, allocating, callCore, describe, isRecord } from "./shared-call-core.js";
import { features, honours, methods } from "./methods.js";
// wasm/src/analysis/efficiency.ts
function summarise(found) {
	const scores = found.scores.filter((score) => !Number.isNaN(score)).sort();
	const [least, middle, most] = [
		0,
		.5,
		1
	].map((share) => rounded(scores[Math.floor(share * (scores.length - 1))] ?? NaN));
	const lines = [
		`Efficiency of ${counted(scores.length, "row")}, by ${found.method}`,
		`  scores          ${least} to ${most}, median ${middle}`,
		`  inefficiency    mean ${rounded(found.meanInefficiency)}`
	];
	if (found.method !== "ratios") lines.push(`  sigmaU, sigmaV  ${rounded(found.sigmaU)}, ${rounded(found.sigmaV)}`, `  skewness test   p = ${Number(found.skewnessP.toPrecision(2))}`);
	return [...lines, ...found.note ? [found.note] : []].join("\n");
}
function efficiency(model, options = {}) {
	if (typeof model?.unwrapped !== "function") {
		const message = `model is ${describe(model)}. Give what fit or loadModel returns.`;
		throw new ConvexRegressionError("invalid-model", message);
	}
	const read = readOptions(options, {
		frontier: text,
		method: text
	});
	const own = model.unwrapped();
	const { fitted, residuals, training, weights, droppedRows } = own.result;
	if (fitted.length === 0) throw new ConvexRegressionError("invalid-model", "This model was saved without its rows, so it has no residuals to score. Save it with toJSON({ rows: true }), or fit it again.");
	if (own.kind === "additive" && !read.frontier) refuseOption("frontier", void 0, "'production' or 'cost' for an additive model");
	const y = training?.y ?? fitted.map((value, i) => value + residuals[i]);
	const fitOptions = {
		weights,
		...own.kind === "convex" && {
			shape: own.shape,
			loss: own.result.report.loss
		}
	};
	const found = callCore("efficiency", y, fitted, fitOptions, read);
	for (const name of [
		"inefficiency",
		"scores",
		"frontier"
	]) found[name] = linedUp(found[name], droppedRows);
	return Object.defineProperty(found, "toString", { value: () => summarise(found) });
}
// wasm/src/model/saved-field.ts
var SavedField = class SavedField {
	value;
	#parent;
	#key;
	constructor(value, parent, key) {
		this.value = value;
		this.#parent = parent;
		this.#key = key;
	}
	#path() {
		const above = this.#parent ? this.#parent.#path() : "";
		if (typeof this.#key === "number") return `${above}[${this.#key}]`;
		return above ? `${above}.${this.#key}` : this.#key ?? "";
	}
	refuse(expected) {
		const message = `${this.#parent ? `The model's ${this.#path()}` : "The model"} is ${this.value === void 0 ? "missing" : describe(this.value)}, but must be ${expected}. Load what JSON.stringify(model) wrote, unchanged.`;
		throw new ConvexRegressionError("invalid-model", message);
	}
	field(name) {
		if (!isRecord(this.value)) this.refuse("an object");
		return new SavedField(this.value[name], this, name);
	}
	optional(name) {
		const field = this.field(name);
		return field.value === void 0 ? void 0 : field;
	}
	number() {
		const { value } = this;
		if (value === "Infinity" || value === "-Infinity") return Number(value);
		return typeof value === "number" && !Number.isNaN(value) ? value : this.refuse("a number");
	}
	wholeBelow(limit) {
		const value = this.number();
		if (Number.isInteger(value) && value >= 0 && value < limit) return value;
		return this.refuse(`a whole number from 0 to ${limit - 1}`);
	}
	flag() {
		return this.choice([true, false]);
	}
	text() {
		return typeof this.value === "string" ? this.value : this.refuse("text");
	}
	choice(choices) {
		if (choices.includes(this.value)) return this.value;
		return this.refuse(choices.map((choice) => JSON.stringify(choice)).join(" or "));
	}
	list(read, length) {
		const items = [];
		for (let i = 0, count = this.#array(length).length; i < count; i++) items.push(read(this.#item(i)));
		return items;
	}
	numberList(length) {
		const values = this.#array(length);
		const numbers = [];
		for (let i = 0; i < values.length; i++) {
			const value = values[i];
			numbers.push(Number.isFinite(value) ? value : this.#item(i).number());
		}
		return numbers;
	}
	numbers(length) {
		return allocating(() => new Float64Array(this.numberList(length)));
	}
	#array(length) {
		const { value } = this;
		if (Array.isArray(value) && (length === void 0 || value.length === length)) return value;
		return this.refuse(length === void 0 ? "an array" : `an array of length ${length}`);
	}
	#item(i) {
		return new SavedField(this.value[i], this, i);
	}
};
// wasm/src/model/load.ts
function parse(text) {
	try {
		return JSON.parse(text.trim());
	} catch (cause) {
		const message = `The model is not JSON (${cause}). Pass the text of JSON.stringify(model).`;
		throw new ConvexRegressionError("invalid-model", message, { cause });
	}
}
function loadModel(json) {
	const saved = new SavedField(typeof json === "string" ? parse(json) : json);
	saved.field("format").choice([formatName]);
	const version = saved.field("version");
	if (version.number() > versions.length) {
		const message = `The model has version ${version.value} of the format, and this release reads up to ${versions.length}. Update convex-regression.`;
		throw new ConvexRegressionError("invalid-model", message);
	}
	version.choice(versions);
	return saved.field("kind").choice(["convex", "additive"]) === "convex" ? new ConvexModel(readConvex(saved)) : new AdditiveModel(readAdditive(saved));
}
export { ConvexRegressionError, checkShape, confidenceBand, crossValidate, efficiency, features, fit, fitAdditive, honours, loadModel, methods, predictionBand };
