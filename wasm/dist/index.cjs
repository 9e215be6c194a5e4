Object.defineProperty(exports, Symbol.toStringTag, { value: "Module" });
require("./shared-start.cjs");
const require_fit = require("./shared-fit.cjs");
const require_methods = require("./methods.cjs");
// wasm/src/analysis/efficiency.ts
function summarise(found) {
	const scores = found.scores.filter((score) => !Number.isNaN(score)).sort();
	const [least, middle, most] = [
		0,
		.5,
		1
	].map((share) => require_fit.rounded(scores[Math.floor(share * (scores.length - 1))] ?? NaN));
	const lines = [
		`Efficiency of ${require_fit.counted(scores.length, "row")}, by ${found.method}`,
		`  scores          ${least} to ${most}, median ${middle}`,
		`  inefficiency    mean ${require_fit.rounded(found.meanInefficiency)}`
	];
	if (found.method !== "ratios") lines.push(`  sigmaU, sigmaV  ${require_fit.rounded(found.sigmaU)}, ${require_fit.rounded(found.sigmaV)}`, `  skewness test   p = ${Number(found.skewnessP.toPrecision(2))}`);
	return [...lines, ...found.note ? [found.note] : []].join("\n");
}
function efficiency(model, options = {}) {
	if (typeof model?.unwrapped !== "function") {
		const message = `model is ${require_fit.describe(model)}. Give what fit or loadModel returns.`;
		throw new require_fit.ConvexRegressionError("invalid-model", message);
	}
	const read = require_fit.readOptions(options, {
		frontier: require_fit.text,
		method: require_fit.text
	});
	const own = model.unwrapped();
	const { fitted, residuals, training, weights, droppedRows } = own.result;
	if (fitted.length === 0) throw new require_fit.ConvexRegressionError("invalid-model", "This model was saved without its rows, so it has no residuals to score. Save it with toJSON({ rows: true }), or fit it again.");
	if (own.kind === "additive" && !read.frontier) require_fit.refuseOption("frontier", void 0, "'production' or 'cost' for an additive model");
	const y = training?.y ?? fitted.map((value, i) => value + residuals[i]);
	const fitOptions = {
		weights,
		...own.kind === "convex" && {
			shape: own.shape,
			loss: own.result.report.loss
		}
	};
	const found = require_fit.callCore("efficiency", y, fitted, fitOptions, read);
	for (const name of [
		"inefficiency",
		"scores",
		"frontier"
	]) found[name] = require_fit.linedUp(found[name], droppedRows);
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
		const message = `${this.#parent ? `The model's ${this.#path()}` : "The model"} is ${this.value === void 0 ? "missing" : require_fit.describe(this.value)}, but must be ${expected}. Load what JSON.stringify(model) wrote, unchanged.`;
		throw new require_fit.ConvexRegressionError("invalid-model", message);
	}
	field(name) {
		if (!require_fit.isRecord(this.value)) this.refuse("an object");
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
		return require_fit.allocating(() => new Float64Array(this.numberList(length)));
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
		throw new require_fit.ConvexRegressionError("invalid-model", message, { cause });
	}
}
function loadModel(json) {
	const saved = new SavedField(typeof json === "string" ? parse(json) : json);
	saved.field("format").choice([require_fit.formatName]);
	const version = saved.field("version");
	if (version.number() > require_fit.versions.length) {
		const message = `The model has version ${version.value} of the format, and this release reads up to ${require_fit.versions.length}. Update convex-regression.`;
		throw new require_fit.ConvexRegressionError("invalid-model", message);
	}
	version.choice(require_fit.versions);
	return saved.field("kind").choice(["convex", "additive"]) === "convex" ? new require_fit.ConvexModel(require_fit.readConvex(saved)) : new require_fit.AdditiveModel(require_fit.readAdditive(saved));
}
exports.ConvexRegressionError = require_fit.ConvexRegressionError;
exports.checkShape = require_fit.checkShape;
exports.confidenceBand = require_fit.confidenceBand;
exports.crossValidate = require_fit.crossValidate;
exports.efficiency = efficiency;
exports.features = require_methods.features;
exports.fit = require_fit.fit;
exports.fitAdditive = require_fit.fitAdditive;
exports.honours = require_methods.honours;
exports.loadModel = loadModel;
exports.methods = require_methods.methods;
exports.predictionBand = require_fit.predictionBand;
