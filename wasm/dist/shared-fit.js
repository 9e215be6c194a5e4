import { ConvexRegressionError, allocating, callCore, coreGeneration, describe, isDate, isIterable, isList, isRecord, isRow } from "./shared-call-core.js";
import { methods } from "./methods.js";
// wasm/src/arrays.ts
const mostNumbers = 2 ** 27;
const mostInputs = 2 ** 20;
function checkSize(count, name, most = mostNumbers, of = "numbers") {
	if (count <= most) return;
	const message = `${name} has ${count} ${of}, and the limit is ${most}. Pass fewer at a time.`;
	throw new ConvexRegressionError("too-large", message);
}
function refuse$1(code, place, value, advice) {
	throw new ConvexRegressionError(code, `${place} is ${describe(value)}. ${advice}`);
}
function adviceFor(value, code) {
	if (code !== "invalid-data") return "Give a number.";
	if (value === null || value === void 0) return "Give a number, or remove that row, as missing: 'drop' does for a table of objects.";
	if (isDate(value)) return "Give its getTime(), or pass a table of objects, which may hold Dates.";
	if (typeof value !== "string") return "Give a number.";
	return Number.isNaN(Number.parseFloat(value)) ? "Give a number, or pass a table of objects, where a column of text is a category." : "Give a number: convert the column with Number().";
}
function toNumbers(values, name, code = "invalid-data") {
	if (!isList(values)) refuse$1(code, name, values, "Give an array of numbers.");
	checkSize(values.length, name);
	if (values instanceof Float64Array) return values;
	const numbers = allocating(() => new Float64Array(values.length));
	for (let i = 0; i < numbers.length; i++) {
		const value = values[i];
		if (typeof value !== "number") refuse$1(code, `${name}[${i}]`, value, adviceFor(value, code));
		numbers[i] = value;
	}
	return numbers;
}
function flatten(rows, columns, name) {
	if (columns === 0) refuse$1("invalid-data", `${name}[0]`, [], "Give at least one input.");
	checkSize(columns, name, mostInputs, "inputs");
	checkSize(rows.length * columns, name);
	const data = allocating(() => new Float64Array(rows.length * columns));
	for (let i = 0; i < rows.length; i++) {
		const row = rows[i];
		if (!isList(row) || row.length !== columns) {
			const advice = `Give every row ${columns} value(s), as ${name}[0] has.`;
			refuse$1("invalid-data", `${name}[${i}]`, row, advice);
		}
		for (let j = 0; j < columns; j++) {
			const value = row[j];
			if (typeof value !== "number") refuse$1("invalid-data", `${name}[${i}][${j}]`, value, adviceFor(value, "invalid-data"));
			data[i * columns + j] = value;
		}
	}
	return {
		data,
		columns
	};
}
function toMatrix(points, name) {
	if (isList(points)) {
		const first = points[0];
		if (isList(first)) return flatten(points, first.length, name);
		return {
			data: toNumbers(points, name),
			columns: 1
		};
	}
	if (typeof points !== "object" || points === null || !("data" in points)) refuse$1("invalid-data", name, points, "Give numbers, rows of numbers, or { data, columns }.");
	const data = toNumbers(points.data, `${name}.data`);
	const { columns } = points;
	if (!Number.isInteger(columns) || columns < 1 || data.length % columns !== 0) {
		const advice = `Give a positive count that divides the ${data.length} values of ${name}.data.`;
		refuse$1("invalid-data", `${name}.columns`, columns, advice);
	}
	checkSize(columns, name, mostInputs, "inputs");
	return {
		data,
		columns
	};
}
function toRows$1({ data, columns }) {
	const rows = [];
	for (let start = 0; start < data.length; start += columns) {
		const row = new Array(columns);
		for (let j = 0; j < columns; j++) row[j] = data[start + j];
		rows.push(row);
	}
	return rows;
}
// wasm/src/schema.ts
function refuseOption(name, value, expected) {
	throw new ConvexRegressionError("invalid-option", `${name} is ${describe(value)}. Give ${expected}.`);
}
function accepting(test, expected) {
	return (value, name) => test(value) ? value : refuseOption(name, value, expected);
}
const number$1 = accepting((value) => typeof value === "number", "a number");
const integer = accepting(Number.isSafeInteger, "a whole number");
const count = accepting((value) => typeof value === "number" && (value | 0) === value, "a whole number below 2^31");
const text$1 = accepting((value) => typeof value === "string", "a string");
const boolean = accepting((value) => typeof value === "boolean", "true or false");
const callback = accepting((value) => typeof value === "function", "a function");
const numbers = (value, name) => toNumbers(value, name, "invalid-option");
const texts = (value, name) => isList(value) ? Array.from(value, (item, i) => text$1(item, `${name}[${i}]`)) : refuseOption(name, value, "an array of strings");
function readOptions(options, schema, prefix = "") {
	if (!isRecord(options)) refuseOption(prefix.slice(0, -1) || "options", options, "a plain object");
	const read = {};
	for (const name in options) {
		const value = options[name];
		if (!Object.hasOwn(schema, name)) {
			const message = `${prefix}${name} is not an option. The options are: ${Object.keys(schema).join(", ")}.`;
			throw new ConvexRegressionError("invalid-option", message);
		}
		if (value !== void 0) read[name] = schema[name](value, prefix + name);
	}
	return read;
}
function inputNames(names, inputs) {
	if (names && names.length !== inputs) refuseOption("names", names, `one per input: ${inputs}`);
	return names ?? Array.from({ length: inputs }, (_, j) => `x${j}`);
}
// wasm/src/text.ts
const mostNames = 30;
const rounded = (value) => String(Number(value.toPrecision(4)));
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
function quoted(text) {
	return JSON.stringify(text).replace(/[<\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped);
}
const namesToChoose = (names) => listed(names.map(quoted), mostNames);
function listed(items, most = 8) {
	const hidden = items.length - most;
	return items.slice(0, most).join(", ") + (hidden > 0 ? ` and ${hidden} more` : "");
}
// wasm/src/table/cells.ts
function refuseData(message) {
	throw new ConvexRegressionError("invalid-data", message);
}
function isMissing(cell) {
	if (typeof cell === "string") return cell.trim() === "";
	return cell === null || cell === void 0 || Number.isNaN(isDate(cell) ? +cell : cell);
}
const isLevel$1 = (cell) => typeof cell === "string" || typeof cell === "boolean";
const isNumeric = (cell) => typeof cell === "number" || typeof cell === "bigint" || isDate(cell);
const asLevel = (cell) => typeof cell === "bigint" || Number.isFinite(cell) ? String(cell) : cell;
const cellOf = (row, { name, compute }) => compute ? compute(row) : row[name];
function typeOf(cell) {
	if (isLevel$1(cell)) return "category";
	if (isNumeric(cell)) return isDate(cell) ? "date" : "number";
}
function readCells$1(rows, source) {
	const { name } = source;
	const values = allocating(() => new Float64Array(rows.length));
	const places = new Map();
	let type;
	let first = "";
	for (let i = 0; i < rows.length; i++) {
		const cell = cellOf(rows[i], source);
		let known;
		if (type === "number" && typeof cell === "number") known = cell;
		else if (type === "date" && cell instanceof Date) known = cell.getTime();
		else known = places.get(cell);
		if (known !== void 0 || isMissing(cell)) {
			values[i] = known ?? NaN;
			continue;
		}
		const found = typeOf(cell);
		if (!found || found !== (type ?? found)) {
			const advice = found ? `, but ${first}. Give a column one type, and null where a value is missing.` : ". Give a number, a Date, text or a boolean.";
			refuseData(`${quoted(name)} is ${describe(cell)} in row ${i}${advice}`);
		}
		first ||= `${describe(cell)} in row ${i}`;
		type = found;
		values[i] = type === "category" ? places.size : Number(cell);
		if (type === "category") places.set(cell, places.size);
	}
	if (!type) refuseEmpty(rows, source);
	return {
		name,
		type,
		values,
		levels: [...places.keys()]
	};
}
function refuseEmpty(rows, { name, compute }) {
	if (compute || rows.some((row) => name in Object(row))) refuseData(`${quoted(name)} has no value in any of the ${counted(rows.length, "row")}.`);
	const known = namesToChoose(Object.keys(rows[0]));
	refuseData(`The table has no column ${quoted(name)}. Its first row has ${known}.`);
}
const numberLike = /^[-+−(]?\p{Sc}?\s?-?[.,]?\d[\d.,'\s]*(e[-+]?\d+)?\s?[%)\p{Sc}]?$/iu;
const dateLike = /^(\d{4}[-/]\d\d?([-/]\d\d?)?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2})([T\s]\d.*)?$/;
function refuseUnparsed({ name, levels }, otherwise = "") {
	const row = `row[${quoted(name)}]`;
	const kinds = [{
		pattern: dateLike,
		noun: "dates",
		parsed: `new Date(${row})`
	}, {
		pattern: numberLike,
		noun: "numbers",
		parsed: `Number.parseFloat(${row})`
	}];
	for (const { pattern, noun, parsed } of kinds) {
		const alike = levels.filter((level) => pattern.test(String(level).trim()));
		if (2 * alike.length < levels.length) continue;
		refuseData(`${quoted(name)} holds text that looks like ${noun}, such as ${quoted(String(alike[0]))}. Convert it, as in (row) => ${parsed}. ${otherwise}`.trim());
	}
}
// wasm/src/slips.ts
function refuseObjects(row, third) {
	const names = Object.keys(row);
	const numeric = names.filter((name) => typeof row[name] === "number");
	const [x = "input", y = "outcome"] = numeric.length > 1 ? numeric : names;
	return refuseData(`The rows are objects, so say which columns to use, as in ${`(rows, ${third ? `${third}, ` : ""}{ x: ${quoted(x)}, y: ${quoted(y)} })`}. The first row has ${namesToChoose(names)}.`);
}
function checkedArrays(given, y, third) {
	const [first] = isIterable(given) ? given : [];
	if (isRow(first)) refuseObjects(first, third);
	if (isList(first) && first.length === 2 && !isList(y)) refuseData("y is missing. If the rows are [x, y] pairs, pass the options { x: (row) => row[0], y: (row) => row[1] }.");
	const x = toMatrix(given, "x");
	if (!isList(y)) return x;
	if (isList(y[0])) {
		const advice = isList(first) || y[0].length === 1 ? "Give one number per row." : "x and y seem to be swapped: the inputs come first.";
		refuseData(`y[0] is an array of length ${y[0].length}. ${advice}`);
	}
	const rows = x.data.length / x.columns;
	if (rows !== y.length && x.columns === y.length && x.columns > 1) refuseData(`x has ${counted(rows, "row")} of ${x.columns} values, and y has ${y.length} values. x seems to be transposed: give one row per value of y.`);
	return x;
}
// wasm/src/table/messages.ts
const rowPlaces = /(?<![.\w])(x|y|weights|cells|between\.\w+)\[\d+\]|\b[Rr]ows? \d+((, | and )\d+)*/g;
function inTableTerms(error, table) {
	if (!(error instanceof ConvexRegressionError) || !table) return error;
	const { droppedRows, names, columns } = table;
	const original = (kept) => String(droppedRows.reduce((row, dropped) => row + Number(dropped <= row), Number(kept)));
	const named = (input) => quoted(names[Number(input)] ?? input);
	let message = error.message.replace(rowPlaces, (place) => place.replace(/\d+/g, original)).replace(/(?<![.\w])x\[(\d+)\]\[(\d+)\]|(?<=\binput )\d+/g, (place, row, input) => row === void 0 ? named(place) : `${named(input)} in row ${row}`);
	const category = columns.find(({ levels }) => levels);
	if (category && /\bcovariates\b/.test(message)) message += ` ${quoted(category.name)} is a category, and so a covariate.`;
	return message === error.message ? error : new ConvexRegressionError(error.code, message);
}
// wasm/src/table/columns.ts
const widthOf = ({ levels }) => levels ? levels.length - 1 : 1;
const levelName = (column, level) => `${column.name}: ${level}`;
function inputNamesOf(columns) {
	return columns.flatMap((column) => column.levels?.slice(1).map((level) => levelName(column, level)) ?? column.name);
}
function firstInputs(columns) {
	let next = 0;
	return columns.map((column) => {
		next += widthOf(column);
		return next - widthOf(column);
	});
}
function columnsOf({ names, columns }) {
	return columns ?? names.map((name) => ({
		name,
		type: "number"
	}));
}
// wasm/src/table/points.ts
function writeCell(cell, { name, levels }, to, start, place) {
	const rank = levels?.indexOf(asLevel(cell)) ?? -1;
	if (rank > 0) to[start + rank - 1] = 1;
	if (rank >= 0) return;
	if (!levels && isNumeric(cell) && Number.isFinite(Number(cell))) {
		to[start] = Number(cell);
		return;
	}
	if (isMissing(cell)) refuseData(`${place()} has no value for ${quoted(name)}. Give it one.`);
	const advice = levels ? `, a level that the fit never saw. Give one of ${listed(levels.map((level) => typeof level === "string" ? quoted(level) : String(level)))}` : ". Give a finite number";
	refuseData(`${place()} has ${describe(cell)} for ${quoted(name)}${advice}.`);
}
function encode(points, inputs, place) {
	const columns = columnsOf(inputs);
	const width = inputs.names.length;
	checkSize(points.length * width, "x");
	const data = allocating(() => new Float64Array(points.length * width));
	for (let i = 0; i < points.length; i++) {
		const point = points[i];
		const cells = isRow(point) ? void 0 : isList(point) ? point : [point];
		if (cells && cells.length !== columns.length) {
			const names = listed(columns.map(({ name }) => quoted(name)));
			refuseData(`${place(i)} is ${describe(point)}. Give a value for each of ${names}.`);
		}
		for (let j = 0, start = i * width; j < columns.length; start += widthOf(columns[j++])) writeCell(cells ? cells[j] : cellOf(point, columns[j]), columns[j], data, start, () => place(i));
	}
	return {
		data,
		columns: width
	};
}
function needsColumns(point, { columns }) {
	if (isRow(point)) return true;
	if (!columns) return false;
	return Array.isArray(point) ? point.some((cell) => typeof cell !== "number") : isDate(point);
}
function readPoints(given, inputs, name) {
	const points = !isList(given) && isIterable(given) ? Array.from(given) : given;
	if (isList(points) && needsColumns(points[0], inputs)) return encode(points, inputs, (i) => `${name}[${i}]`);
	return toMatrix(points, name);
}
function readPoint(given, inputs) {
	if (needsColumns(given, inputs)) return encode([given], inputs, () => "point").data;
	const point = typeof given === "number" ? [given] : given;
	if (isList(point) && point.length === inputs.names.length) return point;
	const advice = `Give one number per input: ${inputs.names.length}.`;
	return refuseData(`point is ${describe(given)}. ${advice}`);
}
// wasm/src/table/read.ts
const isSelector = (value) => typeof value === "string" || typeof value === "function";
function toSource(selector, option, label = option) {
	if (typeof selector === "string") return { name: selector };
	if (typeof selector === "function") return {
		name: label,
		compute: selector
	};
	return refuseOption(option, selector, "a column's name, or a function of a row");
}
function toRows(table) {
	if (!isIterable(table)) refuseData(`The table is ${describe(table)}. Give an array, or any iterable, of rows.`);
	const rows = Array.isArray(table) ? table : Array.from(table);
	if (rows.length === 0) refuseData("The table has no rows. Give at least one.");
	const wrong = rows.findIndex((row) => row === null || row === void 0);
	if (wrong >= 0) refuseData(`Row ${wrong} is ${describe(rows[wrong])}. Give an object.`);
	return rows;
}
function inputSources({ x, names }) {
	const selectors = isList(x) ? Array.from(x) : [x];
	if (selectors.length === 0) refuseOption("x", x, "at least one column");
	if (names !== void 0 && !(isList(names) && names.length === selectors.length)) refuseOption("names", names, `one for each column of x: ${selectors.length}`);
	const sources = selectors.map((selector, j) => {
		const source = toSource(selector, isList(x) ? `x[${j}]` : "x", `x${j}`);
		const name = names ? names[j] : source.name;
		if (typeof name !== "string") refuseOption(`names[${j}]`, name, "a string");
		if (name === source.name) return source;
		return {
			name,
			compute: source.compute ?? ((row) => row[source.name])
		};
	});
	const seen = new Set();
	for (const [j, { name }] of sources.entries()) {
		if (seen.has(name)) refuseOption(`x[${j}]`, name, "each column once");
		seen.add(name);
	}
	return sources;
}
function readCategories(given = [], sources) {
	if (!isList(given)) refuseOption("categories", given, "an array of names from x");
	const names = Array.from(given);
	const known = new Set(sources.map(({ name }) => name));
	const wrong = names.findIndex((name) => !known.has(name));
	if (wrong >= 0) refuseOption(`categories[${wrong}]`, names[wrong], "the name of a column of x");
	return new Set(names);
}
function readLabels$1(rows, source) {
	const cells = readCells$1(rows, {
		name: source.name,
		compute: (row) => asLevel(cellOf(row, source))
	});
	if (cells.type === "category") return cells;
	return refuseOption("categories", source.name, "a column of text, booleans or finite numbers");
}
function readNumbers(rows, selector, option) {
	const cells = readCells$1(rows, toSource(selector, option));
	if (cells.type !== "category") return cells;
	refuseUnparsed(cells);
	return refuseData(`${option} must be numbers, but ${`${quoted(cells.name)} holds ${describe(cells.levels[0])}`}. Choose another column.`);
}
function incompleteRows(used, missing = "error") {
	if (missing !== "error" && missing !== "drop") refuseOption("missing", missing, "'drop' or 'error'");
	const rows = new Set();
	const counts = [];
	for (const { name, values } of used) {
		let count = 0;
		for (let i = 0; i < values.length; i++) {
			if (Number.isFinite(values[i])) continue;
			if (!Number.isNaN(values[i])) refuseData(`${quoted(name)} is ${values[i]} in row ${i}. Give a finite number, or null.`);
			rows.add(i);
			count++;
		}
		if (count > 0) counts.push(`${quoted(name)} in ${count}`);
	}
	const sorted = Array.from(Int32Array.from(rows).sort());
	const total = used[0].values.length;
	if (rows.size === total) refuseData(`Every row lacks a value: ${listed(counts)}.`);
	if (rows.size === 0 || missing === "drop") return sorted;
	return refuseData(`A value is missing in ${rows.size} of ${counted(total, "row")} (${listed(counts)}), first in row ${sorted[0]}. Fill them in, or leave those rows out with missing: 'drop'.`);
}
function without(items, dropped) {
	if (dropped.length === 0) return items;
	const kept = items.slice();
	for (const [k, row] of dropped.entries()) kept.copyWithin(row - k, row + 1, dropped[k + 1]);
	return kept.slice(0, -dropped.length);
}
function linedUp(values, dropped = [], gap = NaN) {
	if (dropped.length === 0 || values.length === 0) return allocating(() => values.slice());
	const all = new values.constructor(values.length + dropped.length);
	all.set(values);
	for (let k = dropped.length - 1; k >= 0; k--) {
		all.copyWithin(dropped[k] + 1, dropped[k] - k, (dropped[k + 1] ?? all.length) - k - 1);
		all[dropped[k]] = gap;
	}
	return all;
}
const leastRowsPerLevel = 2;
const mostLevels = 500;
function toColumn(source, cells) {
	const { name, type, values } = cells;
	if (type !== "category") return {
		...source,
		type
	};
	const levels = Array.from(new Set(values), (place) => cells.levels[place]).sort();
	if (levels.every((level) => Number.isFinite(Number(level)))) levels.sort((a, b) => +a - +b);
	if (levels.length > 1 && levels.length * leastRowsPerLevel > values.length) refuseData(`${quoted(name)} has ${levels.length} levels in ${counted(values.length, "row")}, too many to find a coefficient for each. Group its levels, or leave it out of x.`);
	if (levels.length > mostLevels) {
		const message = `${quoted(name)} has ${levels.length} levels, and the limit is ${mostLevels}. Group its levels, or leave it out of x.`;
		throw new ConvexRegressionError("too-large", message);
	}
	return {
		...source,
		type,
		levels
	};
}
function toInputs(columns, cells) {
	const width = columns.reduce((total, column) => total + widthOf(column), 0);
	const count = cells[0].values.length;
	checkSize(count * width, "x");
	const data = allocating(() => new Float64Array(count * width));
	for (const [j, first] of firstInputs(columns).entries()) {
		const { values, levels } = cells[j];
		if (columns[j].type === "category") {
			const ranks = new Map(columns[j].levels?.map((level, rank) => [level, rank]));
			const rankOf = levels.map((level) => ranks.get(level) ?? 0);
			for (let i = 0; i < count; i++) if (rankOf[values[i]] > 0) data[i * width + first + rankOf[values[i]] - 1] = 1;
		} else for (let i = 0; i < count; i++) data[i * width + first] = values[i];
	}
	return {
		data,
		columns: width
	};
}
function readTable(table, selection, weights) {
	const rows = toRows(table);
	const sources = inputSources(selection);
	const categories = readCategories(selection.categories, sources);
	const inputs = sources.map((source) => {
		const { name } = source;
		if (categories.has(name)) return readLabels$1(rows, source);
		const cells = readCells$1(rows, source);
		if (cells.type === "category") refuseUnparsed(cells, `If they are labels, add categories: [${quoted(name)}].`);
		return cells;
	});
	const y = readNumbers(rows, selection.y, "y");
	const weighting = weights.map((selector) => readNumbers(rows, selector, "weights"));
	const droppedRows = incompleteRows([
		...inputs,
		y,
		...weighting
	], selection.missing);
	const kept = inputs.map((cells) => ({
		...cells,
		values: without(cells.values, droppedRows)
	}));
	const columns = sources.map((source, j) => toColumn(source, kept[j]));
	if (columns.every(({ levels }) => levels)) refuseData(`x has only categories: ${`${quoted(columns[0].name)} holds ${describe(inputs[0].levels[0])}`}. Add a column of numbers or Dates to x.`);
	const x = toInputs(columns, kept);
	return {
		rows,
		columns,
		names: inputNamesOf(columns),
		droppedRows,
		x,
		y: without(y.values, droppedRows)
	};
}
// wasm/src/table/options.ts
const unconstrained = {
	monotone: "none",
	lipschitz: 1e400,
	slopes: [-1e400, 1e400],
	shape: "any"
};
function findColumn(columns, key, option) {
	const place = typeof key === "number" ? key : columns.findIndex(({ name }) => name === key);
	if (columns[place]) return place;
	const names = namesToChoose(columns.map(({ name }) => name));
	const message = `${option} has ${typeof key === "string" ? quoted(key) : String(key)}, which is not an input. The inputs are ${names}.`;
	throw new ConvexRegressionError("invalid-option", message);
}
function perColumn(given, columns, option) {
	if (isList(given) && given.length === columns.length) return Array.from(given);
	if (!isRecord(given)) refuseOption(option, given, `one value per input (${columns.length}), or an object by name`);
	const values = new Array(columns.length).fill(void 0);
	for (const name in given) values[findColumn(columns, name, option)] = given[name];
	return values;
}
function perInput(given, inputs, option, absent) {
	const columns = columnsOf(inputs);
	const starts = firstInputs(columns);
	return perColumn(given, columns, option).flatMap((value, j) => {
		const column = columns[j];
		if (!column.levels) return [isNumeric(value) ? Number(value) : value ?? absent(starts[j])];
		if (value !== void 0 && !isList(given)) {
			const message = `${option} has ${quoted(column.name)}, a category, whose levels have no order. Leave it out.`;
			throw new ConvexRegressionError("invalid-option", message);
		}
		return Array.from({ length: widthOf(column) }, (_, k) => absent(starts[j] + k));
	});
}
function extreme$1({ data, columns }, input, pick) {
	let found = data[input];
	for (let at = input; at < data.length; at += columns) found = pick(found, data[at]);
	return found;
}
function covariateInputs(given, inputs, option) {
	if (!isList(given)) refuseOption(option, given, "an array of inputs, by name or by index");
	const columns = columnsOf(inputs);
	const starts = firstInputs(columns);
	const named = Array.from(given, (key) => findColumn(columns, key, option));
	const categories = [...columns.keys()].filter((j) => columns[j].levels && !named.includes(j));
	return [...named, ...categories].flatMap((j) => Array.from({ length: widthOf(columns[j]) }, (_, k) => starts[j] + k));
}
function byInput(options, inputs, x, prefix) {
	const read = { ...options };
	const hasCategories = inputs.columns?.some(({ levels }) => levels);
	for (const name in unconstrained) {
		const given = options[name];
		if (typeof given !== "object") continue;
		const isPair = name === "slopes" && isList(given) && typeof given[0] === "number";
		if (isRecord(given) || hasCategories && isList(given) && !isPair) read[name] = perInput(given, inputs, prefix + name, () => unconstrained[name]);
	}
	const { domain, covariates } = options;
	if (isRecord(domain) && (inputs.columns || Object.values(domain).some(isRecord))) {
		const end = (name, pick) => perInput(domain[name] ?? {}, inputs, `${prefix}domain.${name}`, (j) => extreme$1(x(), j, pick));
		read.domain = {
			...domain,
			lower: end("lower", Math.min),
			upper: end("upper", Math.max)
		};
	}
	if (covariates !== void 0 || hasCategories) read.covariates = covariateInputs(covariates ?? [], inputs, `${prefix}covariates`);
	return read;
}
function perRow(given, table, option, read) {
	if (isSelector(given)) return without(read(), table.droppedRows);
	if (!isList(given)) return given;
	if (given.length !== table.rows.length) refuseOption(option, given, `a column, or one value for each of the ${table.rows.length} rows`);
	return without(Array.from(given), table.droppedRows);
}
function byRow(options, table, y, prefix) {
	const { weights, cells, between, through } = options;
	const read = { ...options };
	const numbers = (given, option, absent = NaN) => perRow(given, table, prefix + option, () => readNumbers(table.rows, given, prefix + option).values.map((value) => Number.isNaN(value) ? absent : value));
	if (weights !== void 0) read.weights = numbers(weights, "weights");
	if (cells !== void 0) read.cells = perRow(cells, table, `${prefix}cells`, () => {
		const source = toSource(cells, "cells");
		return table.rows.map((row) => cellOf(row, source));
	});
	if (isRecord(between)) {
		const lower = numbers(between.lower, "between.lower", -1e400);
		read.between = {
			...between,
			lower,
			upper: numbers(between.upper, "between.upper", 1e400)
		};
	}
	if (Array.isArray(through) && through.every(isRow)) {
		const x = readPoints(through, table, `${prefix}through`);
		const source = toSource(y, "y");
		read.through = {
			x,
			y: through.map((row) => cellOf(row, source))
		};
	} else if (isRecord(through)) read.through = {
		...through,
		x: readPoints(through.x, table, `${prefix}through.x`)
	};
	return read;
}
// wasm/src/job.ts
function ownCopy(options) {
	const entries = [];
	for (const name in options) entries.push([name, options[name]]);
	return Object.fromEntries(entries);
}
function eachCandidate(candidates, read) {
	if (!Array.isArray(candidates)) return candidates;
	return candidates.map((one, k) => isRecord(one) ? read(ownCopy(one), `candidates[${k}].`) : one);
}
function tableCall(rows, third, given, kind) {
	const { x, y, names, categories, missing, ...options } = ownCopy(given);
	const weights = [options, ...kind === "candidates" && Array.isArray(third) ? third : []].map((one) => one?.weights).filter(isSelector);
	const table = readTable(rows, {
		x,
		y,
		names,
		categories,
		missing
	}, [...new Set(weights)]);
	const read = (one, prefix = "") => ({
		...byInput(byRow(one, table, y, prefix), table, () => table.x, prefix),
		names: table.names
	});
	const data = {
		x: table.x,
		y: table.y,
		table
	};
	if (kind === "candidates") {
		const { weights, ...rest } = options;
		const each = eachCandidate(third, (one, prefix) => read({
			weights,
			...one
		}, prefix));
		return {
			...data,
			third: [each],
			options: rest
		};
	}
	return {
		...data,
		third: kind ? [readPoints(third, table, kind)] : [],
		options: read(options)
	};
}
function arrayCall(given, y, third, options, kind) {
	const x = checkedArrays(given, y, kind);
	const inputsOf = ({ names }) => ({ names: inputNames(isList(names) ? Array.from(names) : void 0, x.columns) });
	const read = (one, prefix = "") => byInput(one, inputsOf(one), () => x, prefix);
	if (kind === "candidates") return {
		x,
		y,
		third: [eachCandidate(third, read)],
		options: isRecord(options) ? ownCopy(options) : options
	};
	return {
		x,
		y,
		third: kind ? [readPoints(third, inputsOf(isRecord(options) ? options : {}), kind)] : [],
		options: isRecord(options) ? read(ownCopy(options)) : options
	};
}
function readCall({ third: kind }, args) {
	const place = kind ? 2 : 1;
	const options = args[place];
	return isRecord(options) && ("x" in options || "y" in options) ? tableCall(args[0], args[1], options, kind) : arrayCall(args[0], args[1], args[2], args[place + 1], kind);
}
function finish(job, plain, table) {
	return job.finish ? job.finish(plain, table) : plain;
}
function perform(job, args) {
	const { x, y, third, options, table } = readCall(job, args);
	try {
		return finish(job, job.run(...[
			x,
			y,
			...third,
			options
		]), table);
	} catch (error) {
		throw inTableTerms(error, table);
	}
}
// wasm/src/model/result.ts
function copyTraining(x, y, weights) {
	return allocating(() => ({
		x: {
			data: x.data.slice(),
			columns: x.columns
		},
		y: y.slice(),
		weights: weights?.slice()
	}));
}
function withTable(result, table) {
	return table ? {
		...result,
		columns: table.columns,
		droppedRows: table.droppedRows
	} : result;
}
// wasm/src/planes.ts
function unpackPlanes({ slopes, intercepts }, sign = 1) {
	const { data, columns } = slopes;
	const planes = [];
	for (let k = 0; k < intercepts.length; k++) {
		const slope = new Array(columns);
		for (let j = 0; j < columns; j++) slope[j] = sign * data[k * columns + j] + 0;
		planes.push({
			intercept: sign * intercepts[k] + 0,
			slope
		});
	}
	return planes;
}
// wasm/src/progress.ts
function withProgress(onProgress, call) {
	if (!onProgress) return call(void 0);
	const thrown = [];
	try {
		const result = call(({ planes, ...step }) => {
			try {
				onProgress(planes ? {
					...step,
					planes: unpackPlanes(planes)
				} : step);
			} catch (error) {
				thrown.push(error);
			}
			return thrown.length === 0;
		});
		if (thrown.length === 0) return result;
	} catch (error) {
		thrown.push(error);
	}
	throw thrown[0];
}
// wasm/src/export/code.ts
const credit = "Exported from convex-regression.";
function lists(inputs, literals) {
	const columns = columnsOf(inputs);
	const list = (items) => `[${items.join(", ")}]`;
	const literal = (level) => typeof level === "string" ? quoted(level) : literals[`${level}`];
	const each = columns.map(({ levels }) => levels ? list(levels.map(literal)) : literals.none);
	return {
		names: list(columns.map(({ name }) => quoted(name))),
		levels: columns.some(({ levels }) => levels) ? list(each) : void 0
	};
}
const javaScriptIndicators = `row.flatMap((value, j) => {
    const levels = predict.levels[j];
    if (!levels) return Number(value);
    const own = typeof value === 'number' ? String(value) : value;
    if (!levels.includes(own)) throw new RangeError('Unknown ' + predict.inputs[j] + ': ' + value);
    return levels.slice(1).map((level) => Number(level === own));
  })`;
function toJavaScript$2(formula, inputs) {
	const { body, data } = formula.javascript();
	const { names, levels } = lists(inputs, {
		none: "null",
		true: "true",
		false: "false"
	});
	return `/** ${formula.title} ${credit} */
function predict(point) {
  const given = typeof point === 'number' || point.getTime ? [point] : point;
  const isList = Array.isArray(given) || ArrayBuffer.isView(given);
  const row = isList ? Array.from(given) : predict.inputs.map((name) => given[name]);
  if (row.length !== predict.inputs.length || row.includes(undefined) || row.includes(null)) {
    throw new RangeError('Give one value for each of: ' + predict.inputs.join(', '));
  }
  const x = ${levels ? javaScriptIndicators : "row.map(Number)"};
${body}
}
predict.inputs = ${names};
${levels ? `predict.levels = ${levels};\n` : ""}${data}
`;
}
function pythonNumbers(number, hasLevels) {
	if (!hasLevels) return `    x = [${number} for v in row]`;
	return `    x = []
    for name, levels, v in zip(INPUTS, LEVELS, row):
        if levels is None:
            x.append(${number})
        elif str(v) in map(str, levels):
            x.extend(float(str(level) == str(v)) for level in levels[1:])
        else:
            raise ValueError(f"Unknown {name}: {v}")`;
}
function toPython$2(formula, inputs) {
	const { body, data, imports = [] } = formula.python();
	const { names, levels } = lists(inputs, {
		none: "None",
		true: "True",
		false: "False"
	});
	const number = inputs.columns?.some(({ type }) => type === "date") ? "1000 * v.timestamp() if hasattr(v, \"timestamp\") else float(v)" : "float(v)";
	return `"""${formula.title} ${credit}"""

${imports.map((name) => `import ${name}\n`).join("")}${imports.length > 0 ? "\n" : ""}INPUTS = ${names}
${levels ? `LEVELS = ${levels}\n` : ""}${data}


def predict(point):
    if isinstance(point, dict):
        point = [point[name] for name in INPUTS]
    row = list(point) if hasattr(point, "__iter__") else [point]
    if len(row) != len(INPUTS):
        raise ValueError("Give one value for each of: " + ", ".join(INPUTS))
${pythonNumbers(number, levels !== void 0)}
${body}
`;
}
// wasm/src/export/spreadsheet.ts
const mostCharacters = 8192;
const millisecondsPerDay = 864e5;
function columnName(index) {
	const letter = String.fromCharCode(65 + index % 26);
	return index < 26 ? letter : columnName(Math.floor(index / 26) - 1) + letter;
}
function readCells(cells, inputs) {
	if (!cells) return Array.from({ length: inputs }, (_, j) => `${columnName(j)}2`);
	if (cells.length !== inputs) refuseOption("cells", cells, `one per input: ${inputs}`);
	const wrong = cells.findIndex((cell) => !/^\$?[A-Z]{1,3}\$?[1-9]\d{0,6}$/i.test(cell));
	if (wrong >= 0) refuseOption(`cells[${wrong}]`, cells[wrong], "a reference such as 'B7'");
	return cells;
}
function checkLength(characters, advice) {
	if (characters < 8192) return;
	const message = `The formula is longer than the ${mostCharacters} characters that a spreadsheet cell holds. ${advice}`;
	throw new ConvexRegressionError("too-large", message);
}
const pieces = new RegExp(`(["\\p{Cc}\\p{Zl}\\p{Zp}\\\\])|[^"\\p{Cc}\\p{Zl}\\p{Zp}\\\\]{1,127}`, "gu");
function isLevel(cell, level) {
	if (typeof level === "boolean") return `(${cell}=${level ? "TRUE" : "FALSE"}())`;
	return `EXACT(${cell},${Array.from(level.matchAll(pieces), ([piece, special]) => {
		if (!special) return `"${piece}"`;
		return `${piece < "" ? "CHAR" : "UNICHAR"}(${piece.charCodeAt(0)})`;
	}).join("&")})`;
}
function inputsOf({ type, levels }, cell) {
	if (levels) return levels.slice(1).map((level) => isLevel(cell, level));
	return [type === "date" ? `((${cell}-DATE(1970,1,1))*${millisecondsPerDay})` : cell];
}
function toSpreadsheet$2(formula, inputs, givenCells, sheet) {
	const columns = columnsOf(inputs);
	const cells = readCells(givenCells, columns.length);
	const value = formula.spreadsheet(columns.flatMap((column, j) => inputsOf(column, cells[j])), sheet);
	const known = columns.flatMap(({ levels }, j) => levels ? `(${levels.map((level) => isLevel(cells[j], level)).join("+")})` : []);
	const text = known.length > 0 ? `IF(${known.join("*")}>0,${value},NA())` : value;
	checkLength(text.length, "Use fewer levels, or export code.");
	return `=${text}`;
}
function withSheet(formula, inputs, options = {}) {
	const { cells, sheet: name = "Model" } = readOptions(options, {
		cells: texts,
		sheet: text$1
	});
	if (!/^[\p{L}\p{N}_ ]{1,31}$/u.test(name)) refuseOption("sheet", name, "a name of at most 31 letters, digits and spaces");
	const rows = [];
	const sheet = (block) => {
		const first = rows.length + 1;
		for (const row of block) rows.push(row);
		const last = rows.length;
		return (j) => `'${name}'!$${columnName(j)}$${first}:$${columnName(j)}$${last}`;
	};
	return {
		formula: toSpreadsheet$2(formula, inputs, cells, sheet),
		rows
	};
}
// wasm/src/export/index.ts
const writers = {
	javascript: toJavaScript$2,
	python: toPython$2,
	spreadsheet: toSpreadsheet$2,
	lp: (formula) => formula.lp()
};
function exportModel(formula, inputs, format, options = {}) {
	if (typeof format !== "string" || !Object.hasOwn(writers, format)) refuseOption("format", format, `one of '${Object.keys(writers).join("', '")}'`);
	const { cells } = readOptions(options, { cells: texts });
	if (cells && format !== "spreadsheet") refuseOption("cells", cells, "it only with the format 'spreadsheet'");
	return allocating(() => writers[format](formula, inputs, cells));
}
// wasm/src/model/binding.ts
const prepared = new WeakSet();
function bindOnUse(prototype, name) {
	const { get, value: method } = Object.getOwnPropertyDescriptor(prototype, name);
	const keep = (model, value) => Reflect.defineProperty(model, name, {
		value,
		writable: true,
		configurable: true
	});
	Object.defineProperty(prototype, name, {
		get() {
			const model = this.unwrapped?.();
			if (!model) return method;
			if (get) return get.call(model);
			const bound = method.bind(model);
			keep(model, bound);
			return bound;
		},
		set(value) {
			keep(this, value);
		}
	});
}
function bindMembers(model) {
	Object.defineProperty(model, "unwrapped", { value: () => model });
	let prototype = Object.getPrototypeOf(model);
	while (prototype !== Object.prototype && !prepared.has(prototype)) {
		prepared.add(prototype);
		for (const name of Object.getOwnPropertyNames(prototype)) if (name !== "constructor") bindOnUse(prototype, name);
		prototype = Object.getPrototypeOf(prototype);
	}
}
// wasm/src/model/covariates.ts
const covariatesOf = ({ model }) => model.covariates ?? [];
function namedCovariates(inputs) {
	const packed = covariatesOf(inputs);
	if (packed.length === 0) return [];
	const columns = columnsOf(inputs);
	const starts = firstInputs(columns);
	return packed.flatMap(({ input, coefficient, standardError }) => {
		const found = {
			name: inputs.names[input],
			coefficient,
			...standardError !== void 0 && { standardError }
		};
		const j = starts.findLastIndex((start) => start <= input);
		const { levels } = columns[j];
		if (!levels) return found;
		const own = {
			...found,
			level: levels[input - starts[j] + 1]
		};
		const baseline = {
			name: levelName(columns[j], levels[0]),
			coefficient: 0,
			level: levels[0]
		};
		return input === starts[j] ? [baseline, own] : own;
	});
}
function readCovariates(saved, inputs) {
	return saved.list((one) => {
		const input = one.field("input").wholeBelow(inputs);
		const standardError = one.optional("standardError")?.number();
		return {
			input,
			coefficient: one.field("coefficient").number(),
			origin: one.optional("origin")?.number() ?? 0,
			...standardError !== void 0 && { standardError }
		};
	});
}
// wasm/src/model/base.ts
const mostGradientNumbers = 2 ** 24;
function copied(data) {
	if (Array.isArray(data)) return data.map(copied);
	if (!isRecord(data)) return data;
	const copy = { ...data };
	for (const key in copy) if (typeof copy[key] === "object") copy[key] = copied(copy[key]);
	return copy;
}
var Model = class {
	inputs;
	names;
	columns;
	domain;
	covariates;
	fitted;
	residuals;
	report;
	constructor(result, domain) {
		const { names, report, droppedRows } = result;
		Object.defineProperty(this, "result", {
			value: result,
			configurable: true
		});
		bindMembers(this);
		this.inputs = names.length;
		this.names = [...names];
		this.columns = columnsOf(result).map(({ name, type, levels }) => levels ? {
			name,
			type,
			levels: [...levels]
		} : {
			name,
			type
		});
		this.domain = {
			lower: Array.from(domain.lower),
			upper: Array.from(domain.upper)
		};
		this.covariates = namedCovariates(result);
		this.fitted = linedUp(result.fitted, droppedRows);
		this.residuals = linedUp(result.residuals, droppedRows);
		this.report = copied(droppedRows ? {
			...report,
			droppedRows
		} : report);
	}
	predict(x) {
		return this.values(readPoints(x, this.result, "x"));
	}
	at(point) {
		return this.valueAt(readPoint(point, this.result));
	}
	gradient(x) {
		const points = readPoints(x, this.result, "x");
		checkSize(points.data.length, "x", mostGradientNumbers);
		return toRows$1(this.slopes(points));
	}
	gradientAt(point) {
		return toRows$1(this.slopesAt(readPoint(point, this.result)))[0];
	}
	export(format, options) {
		return exportModel(this.formula(), this.result, format, options);
	}
	toSpreadsheet(options) {
		return withSheet(this.formula(), this.result, options);
	}
	toJSON(options) {
		const { rows = false } = readOptions(typeof options === "object" ? options : {}, { rows: boolean });
		return this.save(rows);
	}
	toString() {
		return this.summary();
	}
	[Symbol.for("nodejs.util.inspect.custom")]() {
		return this.toString();
	}
	valueAt(point) {
		return this.values({
			data: toNumbers(point, "point"),
			columns: point.length
		})[0];
	}
	slopesAt(point) {
		return this.slopes({
			data: toNumbers(point, "point"),
			columns: point.length
		});
	}
};
// wasm/src/model/explore.ts
const asGiven = (value) => value;
function fill(point, given, result, option) {
	const columns = columnsOf(result);
	if (given === void 0) return columns.map(() => false);
	const names = new Set(columns.map(({ name }) => name));
	const isWholeRow = isRow(given) && Object.keys(given).some((name) => !names.has(name)) && columns.every((column) => cellOf(given, column) !== void 0);
	const isSole = columns.length === 1 && !isRecord(given) && Object(given).length === void 0;
	const cells = isWholeRow ? columns.map((column) => cellOf(given, column)) : perColumn(isSole ? [given] : given, columns, option);
	return firstInputs(columns).map((start, j) => {
		if (cells[j] === void 0) return false;
		point.fill(0, start, start + widthOf(columns[j]));
		writeCell(cells[j], columns[j], point, start, () => option);
		return true;
	});
}
function soleInput(result, columns) {
	const covariates = new Set(covariatesOf(result).map(({ input }) => input));
	const starts = firstInputs(columns);
	const own = [...columns.keys()].filter((j) => !columns[j].levels && !covariates.has(starts[j]));
	if (own.length === 1 || columns.length === 1) return own[0] ?? 0;
	const names = columns.filter(({ levels }) => !levels).map(({ name }) => name);
	const message = `Say which input the curve follows, as in { input: ${quoted(names[0])} }. The inputs are ${namesToChoose(names)}.`;
	throw new ConvexRegressionError("invalid-option", message);
}
function setLevel(point, start, column, rank) {
	point.fill(0, start, start + widthOf(column));
	if (rank > 0) point[start + rank - 1] = 1;
}
function commonestLevel({ training }, start, column) {
	if (!training) return 0;
	const { x, y, weights } = training;
	const totals = new Array(widthOf(column) + 1).fill(0);
	for (let i = 0; i < y.length; i++) {
		const from = i * x.columns + start;
		totals[x.data.subarray(from, from + widthOf(column)).indexOf(1) + 1] += weights?.[i] ?? 1;
	}
	return totals.indexOf(Math.max(...totals));
}
function typicalPoint({ training, names }, { lower, upper }) {
	if (training && names.length > 1) return callCore("medians", training.x, training.weights ?? training.y.map(() => 1));
	return Float64Array.from(names, (_, j) => lower[j] / 2 + upper[j] / 2);
}
function curveOfModel(result, domain, options = {}, trace) {
	const { input, at, points } = readOptions(options, {
		input: asGiven,
		at: asGiven,
		points: count
	});
	const columns = columnsOf(result);
	const along = input === void 0 ? soleInput(result, columns) : findColumn(columns, input, "input");
	const { type, name } = columns[along];
	if (type === "category") {
		const message = `input is ${quoted(name)}, a category. Follow another input, once for each level in at.`;
		throw new ConvexRegressionError("invalid-option", message);
	}
	const starts = firstInputs(columns);
	const point = typicalPoint(result, domain);
	for (const [j, isGiven] of fill(point, at, result, "at").entries()) {
		if (isGiven || !columns[j].levels) continue;
		setLevel(point, starts[j], columns[j], commonestLevel(result, starts[j], columns[j]));
	}
	const { x, y } = trace(starts[along], point, points);
	return Array.from(x, (value, i) => [type === "date" ? new Date(Math.round(value)) : value, y[i]]);
}
function toRow$1(point, columns) {
	const starts = firstInputs(columns);
	const entries = columns.map(({ name, type, levels }, j) => {
		const inputs = point.subarray(starts[j], starts[j] + widthOf(columns[j]));
		const value = type === "date" ? new Date(Math.round(inputs[0])) : inputs[0];
		return [name, levels ? levels[inputs.indexOf(1) + 1] : value];
	});
	return Object.fromEntries(entries);
}
function optimumOfModel(result, { domain, sign }, options = {}, solve) {
	const given = readOptions(options, {
		lower: asGiven,
		upper: asGiven
	});
	const columns = columnsOf(result);
	const [lower, upper] = [Float64Array.from(domain.lower), Float64Array.from(domain.upper)];
	const hasLower = fill(lower, given.lower, result, "lower");
	const hasUpper = fill(upper, given.upper, result, "upper");
	const coefficients = new Map(covariatesOf(result).map((one) => [one.input, one.coefficient]));
	function withLevels(gain) {
		for (const [j, start] of firstInputs(columns).entries()) {
			const { levels, name } = columns[j];
			if (!levels) continue;
			const [low, high] = [lower, upper].map((end) => end.subarray(start, start + levels.length - 1));
			if (hasLower[j] && hasUpper[j] && low.indexOf(1) !== high.indexOf(1)) {
				const message = `lower and upper have different levels of ${quoted(name)}. Give one, or none.`;
				throw new ConvexRegressionError("invalid-option", message);
			}
			if (!hasLower[j] && !hasUpper[j]) {
				const gains = levels.map((_, rank) => rank ? gain * (coefficients.get(start + rank - 1) ?? 0) : 0);
				setLevel(lower, start, columns[j], gains.indexOf(Math.max(...gains)));
			}
			if (hasUpper[j]) low.set(high);
			else high.set(low);
		}
		return solve(lower, upper);
	}
	const found = withLevels(-sign);
	const { multiplicative } = result.model;
	const { point, value } = multiplicative && found.value < 0 ? withLevels(sign) : found;
	return {
		point: Array.from(point),
		value,
		row: toRow$1(point, columns)
	};
}
// wasm/src/additive/export/code.ts
function table$1(curves, indent) {
	return `[\n${curves.map(({ input, low, high, origin, polynomial, power, terms }) => {
		const head = [
			input,
			low.at,
			low.slope,
			high.at,
			high.slope,
			origin,
			power
		].join(", ");
		const listed = terms.map((term) => `${indent}${indent}[${term.join(", ")}],\n`).join("");
		return `${indent}[${head}, [${polynomial.join(", ")}], [${listed && `\n${listed}${indent}`}]],\n`;
	}).join("")}]`;
}
const layout = "Each component is a polynomial plus terms from low to high, and a line beyond.";
function toJavaScript$1(intercept, curves, bumps) {
	return {
		body: `  let total = ${intercept};
  for (const [j, low, slopeBelow, high, slopeAbove, origin, power, polynomial, terms] of predict.components) {
    const v = Math.min(Math.max(x[j], low), high);
    total += (x[j] - v) * (x[j] < v ? slopeBelow : slopeAbove);
    total += polynomial.reduceRight((sum, c) => sum * (v - origin) + c);
    for (const ${bumps ? "[knot, width, weight] of terms) total += weight * Math.exp(-(((v - knot) / width) ** power) / 2)" : "[knot, side, weight] of terms) total += weight * Math.max(side * (v - knot), 0) ** power"};
  }
  return total;`,
		data: `// ${layout}\npredict.components = ${table$1(curves, "  ")};`
	};
}
function toPython$1(intercept, curves, bumps) {
	return {
		body: `    total = float(${intercept})
    for j, low, slope_below, high, slope_above, origin, power, polynomial, terms in COMPONENTS:
        v = min(max(x[j], low), high)
        total += (x[j] - v) * (slope_below if x[j] < v else slope_above)
        total += sum(c * (v - origin) ** k for k, c in enumerate(polynomial))
        total += sum(${bumps ? "weight * math.exp(-((v - knot) / width) ** power / 2) for knot, width, weight" : "weight * max(side * (v - knot), 0) ** power for knot, side, weight"} in terms)
    return total`,
		data: `# ${layout}\nCOMPONENTS = ${table$1(curves, "    ")}`,
		imports: bumps ? ["math"] : []
	};
}
// wasm/src/additive/export/curves.ts
const valuesOf = (model, input, at) => callCore("additiveComponent", model, input, Float64Array.from(at));
function splineCurve(model, { input, knots, slopes }) {
	const values = valuesOf(model, input, knots);
	const widths = knots.map((knot, k) => (knots[k + 1] ?? knot) - knot);
	const squares = widths.map((width, k) => width && (slopes[k + 1] - slopes[k]) / (2 * width));
	const widest = widths.indexOf(Math.max(...widths));
	const end = (k) => ({
		at: knots[k],
		value: values[k],
		slope: slopes[k]
	});
	const terms = knots.slice(1, -1).map((knot, before) => {
		const side = before < widest ? -1 : 1;
		return [
			knot,
			side,
			side * (squares[before + 1] - squares[before])
		];
	});
	return {
		input,
		low: end(0),
		high: end(knots.length - 1),
		origin: knots[widest],
		polynomial: [
			values[widest],
			slopes[widest],
			squares[widest]
		],
		power: 2,
		terms
	};
}
function kernelCurve(model, component) {
	const { input, offset, knots, coefficients } = component;
	const { kernel, degree = 1, bandwidth = 0 } = model;
	const [low, high] = [model.domain.lower[input], model.domain.upper[input]];
	const width = high - low;
	const [before, first, last, after] = valuesOf(model, input, [
		low - width,
		low,
		high,
		high + width
	]);
	const moment = (power) => coefficients.reduce((sum, coefficient, k) => sum + coefficient * knots[k] ** power, 0);
	const curve = (scaled, power, side, factor) => ({
		input,
		low: {
			at: low,
			value: first,
			slope: (first - before) / width
		},
		high: {
			at: high,
			value: last,
			slope: (after - last) / width
		},
		origin: low,
		polynomial: scaled.map((value, k) => k === 0 ? offset + value : value / width ** k),
		power,
		terms: knots.map((knot, k) => [
			low + width * knot,
			side,
			factor * coefficients[k]
		])
	});
	if (kernel === "gaussian") return curve([0], 2, bandwidth * width, 1);
	if (kernel === "sobolev1") return curve([moment(1)], 1, -1, -1 / width);
	if (kernel === "sobolev2") return curve([
		0,
		moment(1),
		moment(1) / 2,
		-moment(0) / 6
	], 3, 1, 1 / (6 * width ** 3));
	const binomials = [1];
	for (let k = 1; k <= degree; k++) binomials.push(binomials[k - 1] * (degree - k + 1) / k);
	return curve(binomials.map((binomial, k) => binomial * moment(k)), 1, 1, 0);
}
function curveOf(model, component) {
	const curve = "slopes" in component ? splineCurve(model, component) : kernelCurve(model, component);
	return {
		...curve,
		terms: curve.terms.filter(([, , weight]) => weight !== 0)
	};
}
// wasm/src/export/formula.ts
const signed = (value, space = "") => `${value < 0 ? "-" : "+"}${space}${Math.abs(value)}`;
// wasm/src/additive/export/spreadsheet.ts
const line = ({ at, value, slope }, cell) => `${value}${signed(slope)}*(${cell}${signed(-at)})`;
function writtenOut$1([knot, side, weight], power, cell, bumps) {
	const distance = `${cell}${signed(-knot)}`;
	if (bumps) return `${signed(weight)}*EXP(-0.5*((${distance})/${side})^2)`;
	return `${signed(weight)}*MAX(${side > 0 ? distance : `${knot}-${cell}`},0)^${power}`;
}
function fromSheet$1({ terms, power }, cell, bumps, sheet) {
	const range = sheet(terms);
	const distance = `(${cell}-${range(0)})/${range(1)}`;
	const term = bumps ? `EXP(-0.5*(${distance})^2)` : `(${distance}>0)*(${distance})^${power}`;
	return `+SUMPRODUCT(${range(2)}*${term})`;
}
function component(curve, cell, bumps, sheet) {
	const { low, high, origin, polynomial, power, terms } = curve;
	if (low.at === high.at) return `(${line(low, cell)})`;
	const smooth = polynomial.map(String).reduceRight((inner, value) => `${value}+(${cell}${signed(-origin)})*(${inner})`);
	const rest = sheet && terms.length > 0 ? fromSheet$1(curve, cell, bumps, sheet) : terms.map((term) => writtenOut$1(term, power, cell, bumps)).join("");
	const above = `IF(${cell}>${high.at},${line(high, cell)},${smooth}${rest})`;
	return `IF(${cell}<${low.at},${line(low, cell)},${above})`;
}
function toSpreadsheet$1(intercept, curves, bumps, cells, sheet) {
	const text = [intercept, ...curves.map((curve) => component(curve, cells[curve.input], bumps, sheet))].join("+");
	checkLength(text.length, sheet ? "Fit fewer inputs, or export code." : "Use model.toSpreadsheet(), which puts the numbers on a sheet.");
	return text;
}
// wasm/src/additive/export/index.ts
function additiveFormula({ model }) {
	const curves = model.components.map((component) => curveOf(model, component));
	const bumps = model.kernel === "gaussian";
	return {
		title: "An additive function: a sum of curves, each of one input.",
		javascript: () => toJavaScript$1(model.intercept, curves, bumps),
		python: () => toPython$1(model.intercept, curves, bumps),
		spreadsheet: (cells, sheet) => toSpreadsheet$1(model.intercept, curves, bumps, cells, sheet),
		lp() {
			throw new ConvexRegressionError("unsupported-option", "An LP file needs planes, and an additive model has curves. Use fit, and its model's toMaxAffine({ planes }).export('lp').");
		}
	};
}
// wasm/src/model/format.ts
const formatName = "convex-regression";
const versions = [1, 2];
function toSaved(data) {
	const keep = (_, value) => value === 1e400 || value === -1e400 ? String(value) : value;
	return JSON.parse(allocating(() => JSON.stringify(data, keep)));
}
function saveNumbers(values) {
	const saved = new Array(values.length);
	for (let i = 0; i < values.length; i++) saved[i] = Number.isFinite(values[i]) ? values[i] + 0 : String(values[i]);
	return saved;
}
function saveRows({ fitted, residuals, weights, droppedRows = [] }) {
	return allocating(() => ({
		fitted: saveNumbers(fitted),
		residuals: saveNumbers(residuals),
		...weights && { weights: saveNumbers(weights) },
		...droppedRows.length > 0 && { dropped: [...droppedRows] }
	}));
}
function saveCommon(result, rows, needsVersion2 = false) {
	const typed = result.columns?.some(({ type }) => type !== "number");
	return {
		format: formatName,
		version: needsVersion2 || typed ? 2 : 1,
		names: [...result.names],
		...typed && { columns: toSaved(result.columns) },
		...rows && result.fitted.length > 0 && { rows: saveRows(result) }
	};
}
function readColumn(saved) {
	const name = saved.field("name").text();
	const type = saved.field("type").choice([
		"number",
		"date",
		"category"
	]);
	if (type !== "category") return {
		name,
		type
	};
	const field = saved.field("levels");
	const levels = field.list((one) => typeof one.value === "boolean" ? one.value : one.text());
	if (levels.length === 0 || new Set(levels).size < levels.length) field.refuse("distinct levels");
	return {
		name,
		type,
		levels
	};
}
function readColumns(saved, names) {
	const columns = saved.list(readColumn);
	const expected = inputNamesOf(columns);
	if (expected.length === names.length && names.every((name, j) => name === expected[j])) return columns;
	return saved.refuse("the columns that give its names");
}
function readDropped(saved, kept) {
	const rows = Array.from(saved.numbers());
	const inOrder = (row, i) => Number.isInteger(row) && row > (rows[i - 1] ?? -1) && row < kept + rows.length;
	return rows.every(inOrder) ? rows : saved.refuse("rows of the table, in ascending order");
}
function readCommon(saved) {
	const names = saved.field("names").list((name) => name.text());
	if (names.length === 0) saved.field("names").refuse("one name per input");
	const columns = saved.optional("columns");
	const rows = saved.optional("rows");
	const fitted = rows?.field("fitted").numbers() ?? new Float64Array();
	const dropped = rows?.optional("dropped");
	return {
		names,
		columns: columns && readColumns(columns, names),
		fitted,
		residuals: rows?.field("residuals").numbers(fitted.length) ?? new Float64Array(),
		weights: rows?.optional("weights")?.numbers(fitted.length),
		droppedRows: dropped && readDropped(dropped, fitted.length)
	};
}
// wasm/src/report.ts
const otherLosses = [
	"expectile",
	"quantile",
	"log"
];
const statuses = [
	"optimal",
	"converged",
	"time-limit",
	"inaccurate"
];
const number = (saved) => saved.number();
const text = (saved) => saved.text();
const reportFields = {
	method: (saved) => saved.choice(methods),
	status: (saved) => saved.choice(statuses),
	reason: text,
	objective: number,
	seconds: number,
	loss: (saved) => saved.choice(otherLosses),
	level: number,
	lowerBound: number,
	maxViolation: number,
	rounds: number,
	constraints: number,
	solver: text,
	steps: number,
	learners: (saved) => saved.list((learner) => ({
		name: learner.field("name").text(),
		weight: learner.field("weight").number(),
		heldOutError: learner.field("heldOutError").number()
	})),
	heldOutError: number,
	rSquared: number,
	heldOutRSquared: number,
	influence: (saved) => saved.numberList(),
	noise: text,
	oppositeShapeError: number,
	planeError: number,
	unconstrainedError: number,
	freeError: number,
	lipschitz: (saved) => saved.numberList(),
	approximation: (saved) => ({
		maxError: saved.field("maxError").number(),
		rmsError: saved.field("rmsError").number()
	})
};
function readReport$1(saved) {
	const required = [
		"method",
		"status",
		"objective",
		"seconds"
	];
	const fields = Object.entries(reportFields).filter(([name]) => required.includes(name) || saved.optional(name)).map(([name, read]) => [name, read(saved.field(name))]);
	return Object.fromEntries(fields);
}
// wasm/src/options.ts
function readLabels(labels, name) {
	checkSize(labels.length, name);
	const numberOf = new Map();
	const numbered = new Int32Array(labels.length);
	for (let i = 0; i < labels.length; i++) {
		const label = labels[i];
		let number = numberOf.get(label);
		if (number === void 0) {
			if (typeof label !== "string" && !Number.isFinite(label)) refuseOption(`${name}[${i}]`, label, "a finite number or a string");
			number = numberOf.size;
			numberOf.set(label, number);
		}
		numbered[i] = number;
	}
	return numbered;
}
const interval = (value, name) => isList(value) && value.length === 2 ? numbers(value, name) : refuseOption(name, value, "[low, high]");
const direction = (value, name) => typeof value === "string" ? value : refuseOption(name, value, "'increasing', 'decreasing' or 'none'");
const each = (read, values, name) => Array.from(values, (value, j) => read(value, `${name}[${j}]`));
const rowBounds = (value, name) => isList(value) && value.length > 0 ? numbers(value, name) : refuseOption(name, value, "one number per row");
const fitSchema = {
	method: text$1,
	shape: (value, name) => isList(value) ? refuseOption(name, value, "one shape for all inputs. For one each, use fitAdditive") : text$1(value, name),
	monotone: (value, name) => isList(value) ? each(direction, value, name) : direction(value, name),
	lipschitz: (value, name) => {
		if (isList(value)) return numbers(value, name);
		if (value === "auto" || typeof value === "number") return value;
		return refuseOption(name, value, "a number, one number per input, or 'auto'");
	},
	slopes: (value, name) => isList(value) && isList(value[0]) ? each(interval, value, name) : interval(value, name),
	through: (value, name) => {
		const through = readOptions(value, {
			x: toMatrix,
			y: numbers
		}, `${name}.`);
		return through.x && through.y ? through : refuseOption(name, value, "both x and y");
	},
	between: (value, name) => readOptions(value, {
		lower: rowBounds,
		upper: rowBounds
	}, `${name}.`),
	homogeneous: boolean,
	covariates: (value, name) => isList(value) ? each(count, value, name) : refuseOption(name, value, "a list of inputs"),
	range: interval,
	domain: (value, name) => {
		const domain = readOptions(value, {
			lower: numbers,
			upper: numbers
		}, `${name}.`);
		if (domain.lower && domain.upper) return domain;
		return refuseOption(name, value, "both lower and upper");
	},
	weights: (value, name) => toNumbers(value, name),
	loss: text$1,
	level: number$1,
	ridge: number$1,
	cells: (value, name) => isList(value) ? allocating(() => readLabels(value, name)) : count(value, name),
	planes: count,
	restarts: count,
	names: texts,
	cuts: text$1,
	seed: integer,
	tolerance: number$1,
	timeLimit: number$1,
	onProgress: callback,
	trace: boolean
};
const constraints = [
	"monotone",
	"lipschitz",
	"slopes",
	"range",
	"through",
	"between",
	"homogeneous",
	"covariates"
];
function copyConstraints(read) {
	const kept = read.between ? { weights: copy(read.weights) } : {};
	for (const name of constraints) if (name in read) kept[name] = copy(read[name]);
	return kept;
}
function copy(value) {
	if (value instanceof Float64Array) return value.slice();
	if (Array.isArray(value)) return value.map(copy);
	if (!isRecord(value)) return value;
	return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, copy(part)]));
}
// wasm/src/additive/options.ts
const kernels = [
	"sobolev1",
	"sobolev2",
	"polynomial",
	"linear",
	"gaussian"
];
const additiveSchema = {
	shape: (value, name) => isList(value) ? texts(value, name) : text$1(value, name),
	monotone: fitSchema.monotone,
	covariates: fitSchema.covariates,
	kernel: text$1,
	degree: count,
	bandwidth: number$1,
	sparsity: (value, name) => {
		if (typeof value === "number") return [value];
		if (isList(value) && value.length > 0) return numbers(value, name);
		return refuseOption(name, value, "a number, or several to choose among");
	},
	smoothness: number$1,
	rank: count,
	refit: boolean,
	weights: (value, name) => toNumbers(value, name),
	names: texts,
	seed: integer,
	timeLimit: number$1,
	onProgress: callback
};
// wasm/src/additive/serialize.ts
function saveAdditive(result, rows) {
	const { model, report, path } = result;
	const own = toSaved({
		kind: "additive",
		...model,
		report,
		path
	});
	const isNew = model.components.some((part) => "slopes" in part) || model.covariates || model.concave;
	return {
		...saveCommon(result, rows, Boolean(isNew)),
		...own
	};
}
function optionalNumbers(saved, ...names) {
	const found = {};
	for (const name of names) if (saved.optional(name)) found[name] = saved.field(name).number();
	return found;
}
function readFunction(saved, inputs) {
	const degree = saved.optional("degree");
	const covariates = saved.optional("covariates");
	const domain = saved.field("domain");
	const model = {
		kernel: saved.field("kernel").choice(kernels),
		...degree && { degree: degree.wholeBelow(2 ** 31) },
		...optionalNumbers(saved, "bandwidth"),
		domain: {
			lower: domain.field("lower").numberList(inputs),
			upper: domain.field("upper").numberList(inputs)
		},
		intercept: saved.field("intercept").number(),
		components: saved.field("components").list((part) => ({
			input: part.field("input").wholeBelow(inputs),
			size: part.field("size").number(),
			offset: part.field("offset").number(),
			knots: part.field("knots").numberList(),
			...part.optional("slopes") ? { slopes: part.field("slopes").numberList() } : { coefficients: part.field("coefficients").numberList() }
		})),
		...covariates && { covariates: readCovariates(covariates, inputs) },
		...saved.optional("concave")?.flag() && { concave: true }
	};
	if (model.kernel === "polynomial") saved.field("degree").number();
	if (model.kernel === "gaussian") saved.field("bandwidth").number();
	callCore("checkAdditive", model);
	return model;
}
function readReport(saved) {
	const read = (name) => saved.field(name).number();
	return {
		method: saved.field("method").choice(["additive"]),
		kernel: saved.field("kernel").choice(kernels),
		status: saved.field("status").choice(statuses),
		objective: read("objective"),
		gap: read("gap"),
		seconds: read("seconds"),
		sweeps: read("sweeps"),
		rank: read("rank"),
		sparsity: read("sparsity"),
		smoothness: read("smoothness"),
		refit: saved.field("refit").flag(),
		...saved.optional("adaptive")?.flag() && { adaptive: true },
		...optionalNumbers(saved, "refitSmoothness", "heldOutError", "rSquared", "heldOutRSquared")
	};
}
function readPathPoint(saved, inputs) {
	const support = saved.field("support").list((input) => input.wholeBelow(inputs));
	return {
		sparsity: saved.field("sparsity").number(),
		smoothness: saved.field("smoothness").number(),
		support,
		sizes: saved.field("sizes").numberList(support.length),
		...optionalNumbers(saved, "heldOutError", "refitError")
	};
}
function readAdditive(saved) {
	const common = readCommon(saved);
	const { names } = common;
	return {
		...common,
		model: readFunction(saved, names.length),
		report: readReport(saved.field("report")),
		path: saved.optional("path")?.list((point) => readPathPoint(point, names.length))
	};
}
// wasm/src/model/summary.ts
const mostCovariates = 12;
const plain = (text) => quoted(text).slice(1, -1);
const under = (label, texts) => texts.map((text, k) => [k === 0 ? label : "", text]);
const firstOf = (texts, most) => texts.length > most ? [...texts.slice(0, most - 1), `and ${texts.length - most + 1} more`] : texts;
const laidOut = (lines) => lines.map(([label, text]) => `  ${label.padEnd(16)}${text}`.trimEnd());
function rSquaredText(value) {
	const decimals = Math.ceil(-Math.log10(1 - Math.min(value, 1))) + 1;
	return value > -10 && decimals < 9 ? value.toFixed(Math.max(decimals, 3)) : rounded(value);
}
function rSquaredLines({ rSquared, heldOutRSquared, loss }) {
	if (rSquared === void 0) return [];
	const heldOut = heldOutRSquared === void 0 ? "" : `, ${rSquaredText(heldOutRSquared)} held out`;
	return [[loss === "log" ? "R² of log y" : "R²", `${rSquaredText(rSquared)} fitted${heldOut}`]];
}
function covariateLines(result, multiplies = false) {
	const texts = namedCovariates(result).map(({ name, coefficient, standardError }) => {
		if (!result.names.includes(name)) return `${plain(name)} (baseline)`;
		const error = standardError === void 0 ? "" : ` ± ${Number(standardError.toPrecision(2))}`;
		const factor = multiplies ? ` (× ${rounded(Math.exp(coefficient))} per unit)` : "";
		return `${plain(name)} ${coefficient > 0 ? "+" : ""}${rounded(coefficient)}${error}${factor}`;
	});
	return under("covariates", firstOf(texts, mostCovariates));
}
function statusAdvice({ status, reason }) {
	if (status === "time-limit") return ["Time ran out, so a better fit may exist. Raise timeLimit."];
	if (status !== "inaccurate") return [];
	return [`The fit keeps its constraints, but is not shown to be the best.${reason === void 0 ? "" : ` ${plain(reason)}`}`];
}
const statusLine = ({ status, seconds }) => ["status", `${status}, in ${Number(seconds.toPrecision(2))} s`];
// wasm/src/additive/summary.ts
const mostComponents = 12;
const samplePoints = 64;
const leastSwing = .1;
const clearlyWorseThanMean = -.1;
function valuesAlong(model, component) {
	const { input, knots } = component;
	const [low, high] = [model.domain.lower[input], model.domain.upper[input]];
	const places = "slopes" in component ? [
		low,
		...knots.filter((knot) => knot > low && knot < high),
		high
	] : Array.from({ length: 65 }, (_, k) => low + (high - low) * k / samplePoints);
	return callCore("additiveComponent", model, input, Float64Array.from(places));
}
function course(values) {
	const swing = leastSwing * (Math.max(...values) - Math.min(...values));
	const moves = [];
	let [least, most] = [values[0], values[0]];
	for (const value of values) {
		[least, most] = [Math.min(least, value), Math.max(most, value)];
		const move = moves.at(-1) !== "rises" && value - least > swing ? "rises" : "falls";
		if (move === "falls" && (moves.at(-1) === "falls" || most - value <= swing)) continue;
		moves.push(move);
		[least, most] = [value, value];
	}
	return moves.length > 3 ? `turns ${moves.length - 1} times` : moves.join(", then ") || "flat";
}
function componentLines({ model, names }) {
	const covariates = new Set(model.covariates?.map(({ input }) => input));
	const curves = model.components.filter(({ input }) => !covariates.has(input));
	const texts = curves.sort((a, b) => b.size - a.size).slice(0, mostComponents).map((component) => {
		const name = plain(names[component.input]);
		const form = "slopes" in component && component.slopes.length === 1 ? `a line of slope ${rounded(component.slopes[0])}` : course(valuesAlong(model, component));
		return `${name} (size ${rounded(component.size)}): ${form}`;
	});
	if (curves.length > texts.length) texts.push(`and ${curves.length - texts.length} smaller`);
	return under("components", texts);
}
function methodLines(report) {
	const { kernel, rank, sparsity, smoothness, refitSmoothness, objective, gap } = report;
	const status = statusLine(report);
	if (report.adaptive) return [status];
	const refit = refitSmoothness === void 0 ? "" : `; refitted at ${rounded(refitSmoothness)}`;
	return [
		["kernel", `${kernel}, rank ${rank}`],
		["penalties", `sparsity ${rounded(sparsity)}, smoothness ${rounded(smoothness)}${refit}`],
		status,
		["objective", `${rounded(objective)} (gap ${gap.toExponential(0)})`]
	];
}
function advice({ model, report }) {
	if (report.adaptive && (report.rSquared ?? 0) < clearlyWorseThanMean) return ["A few rows are missed by far: see residuals. If an input has a code such as 999 there, remove those rows."];
	if (model.components.length > 0 || !report.adaptive || report.status === "time-limit") return [];
	return ["No input has a clear effect of its own. If y does vary with x, check shape and monotone; if the inputs act only together, try fit."];
}
function summariseAdditive(result) {
	const { model, names, fitted, report } = result;
	const lines = [
		...componentLines(result),
		...covariateLines(result),
		...rSquaredLines(report)
	];
	if (report.heldOutError !== void 0) lines.push(["held-out error", rounded(report.heldOutError)]);
	const rows = fitted.length > 0 ? `, fitted to ${counted(fitted.length, "row")}` : "";
	return [
		`Additive model using ${model.components.length} of ${counted(names.length, "input")}${rows}`,
		...laidOut([...lines, ...methodLines(report)]),
		...advice(result),
		...statusAdvice(report)
	].join("\n");
}
// wasm/src/additive/model.ts
var AdditiveModel = class extends Model {
	kind = "additive";
	intercept;
	support;
	sizes;
	path;
	constructor(result) {
		super(result, result.model.domain);
		const { intercept, components } = result.model;
		this.intercept = intercept;
		this.support = components.map(({ input }) => input);
		this.sizes = new Array(this.inputs).fill(0);
		for (const { input, size } of components) this.sizes[input] = size;
		this.path = copied(result.path);
	}
	component(j, values) {
		if (typeof j !== "number" || (j | 0) !== j) {
			const message = `j is ${describe(j)}. Give an input from 0 to ${this.inputs - 1}.`;
			throw new ConvexRegressionError("invalid-data", message);
		}
		return callCore("additiveComponent", this.result.model, j, toNumbers(values, "values"));
	}
	curve(options) {
		const { model } = this.result;
		return curveOfModel(this.result, model.domain, options, (input, at, points) => callCore("additiveCurve", model, input, at, points));
	}
	optimum(options = {}) {
		const { model } = this.result;
		if (!isRecord(options)) refuseOption("options", options, "an object");
		const { goal = model.concave ? "maximum" : "minimum", ...box } = options;
		if (goal !== "minimum" && goal !== "maximum") refuseOption("goal", goal, "'minimum' or 'maximum'");
		const sign = goal === "minimum" ? 1 : -1;
		return optimumOfModel(this.result, {
			domain: model.domain,
			sign
		}, box, (lower, upper) => callCore("additiveOptimum", model, lower, upper, sign < 0));
	}
	formula() {
		return additiveFormula(this.result);
	}
	slopes(points) {
		return callCore("additiveGradients", this.result.model, points);
	}
	values(points) {
		return callCore("additiveValues", this.result.model, points);
	}
	save(rows) {
		return saveAdditive(this.result, rows);
	}
	summary() {
		return summariseAdditive(this.result);
	}
};
// wasm/src/additive/fit.ts
function fitAdditiveArrays(x, y, options = {}) {
	const read = readOptions(options, additiveSchema);
	const training = copyTraining(toMatrix(x, "x"), toNumbers(y, "y"), read.weights);
	const names = inputNames(read.names, training.x.columns);
	return {
		...withProgress(read.onProgress, (onProgress) => callCore("fitAdditive", training.x, training.y, {
			...read,
			onProgress
		})),
		names,
		training,
		weights: training.weights
	};
}
const additiveJob = {
	run: fitAdditiveArrays,
	finish: (result, table) => new AdditiveModel(withTable(result, table))
};
function fitAdditive(...args) {
	return perform(additiveJob, args);
}
// wasm/src/analysis/candidate.ts
const { onProgress: _onProgress, trace: _trace, ...convexCandidate } = fitSchema;
const { onProgress: _onStep, ...additiveCandidate } = {
	...additiveSchema,
	method: text$1
};
const candidateSchema = (given) => isRecord(given) && given.method === "additive" ? additiveCandidate : convexCandidate;
// wasm/src/analysis/bands.ts
function bandJob(name, ownOptions = {}) {
	function run(x, y, points, options = {}) {
		const read = readOptions(options, {
			...candidateSchema(options),
			onProgress: callback,
			confidence: number$1,
			...ownOptions
		});
		const data = [
			toMatrix(x, "x"),
			toNumbers(y, "y"),
			toMatrix(points, "points")
		];
		return withProgress(read.onProgress, (onProgress) => callCore(name, ...data, {
			...read,
			onProgress
		}));
	}
	return {
		run,
		third: "points"
	};
}
const confidenceBandJob = bandJob("confidenceBand", { replicates: count });
const predictionBandJob = bandJob("predictionBand");
function confidenceBand(...args) {
	return perform(confidenceBandJob, args);
}
function predictionBand(...args) {
	return perform(predictionBandJob, args);
}
// wasm/src/analysis/cross-validate.ts
const crossValidateSchema = {
	folds: count,
	seed: integer,
	onProgress: callback
};
function crossValidateArrays(x, y, candidates, options = {}) {
	if (!Array.isArray(candidates)) refuseOption("candidates", candidates, "an array with one object of options per candidate");
	const each = Array.from(candidates, (candidate, k) => readOptions(candidate, candidateSchema(candidate), `candidates[${k}].`));
	const read = readOptions(options, crossValidateSchema);
	return withProgress(read.onProgress, (onProgress) => callCore("crossValidate", toMatrix(x, "x"), toNumbers(y, "y"), each, {
		...read,
		onProgress
	}));
}
const crossValidateJob = {
	run: crossValidateArrays,
	third: "candidates",
	finish: (scores, table) => scores.map((score) => ({
		...score,
		predictions: linedUp(score.predictions, table?.droppedRows)
	}))
};
function crossValidate(...args) {
	return perform(crossValidateJob, args);
}
// wasm/src/analysis/shape.ts
const optionNames = [
	"monotone",
	"lipschitz",
	"slopes",
	"range",
	"domain",
	"homogeneous",
	"covariates",
	"weights",
	"loss",
	"level",
	"names",
	"seed",
	"timeLimit",
	"onProgress"
];
function checkShapeArrays(x, y, options = {}) {
	const read = readOptions(options, Object.fromEntries(optionNames.map((name) => [name, fitSchema[name]])));
	return withProgress(read.onProgress, (onProgress) => callCore("checkShape", toMatrix(x, "x"), toNumbers(y, "y"), {
		...read,
		onProgress
	}));
}
const checkShapeJob = { run: checkShapeArrays };
function checkShape(...args) {
	return perform(checkShapeJob, args);
}
// wasm/src/convex/cache.ts
const slotCount = 16;
const cache = [];
let nextSlot = 0;
function cached(model) {
	const known = cache.find((entry) => entry.model === model);
	if (known?.generation === coreGeneration() && known.point.length > 0) return known;
	const slot = known?.slot ?? nextSlot;
	const point = callCore("keepModel", slot, model);
	if (!known) nextSlot = (nextSlot + 1) % slotCount;
	cache[slot] = {
		model,
		slot,
		generation: coreGeneration(),
		point
	};
	return cache[slot];
}
// wasm/src/convex/result.ts
function hasPlanes({ terms }, { method, approximation }) {
	return !((method === "auto" || method === "softmax") && !approximation) && terms.length === 1 && terms[0].softness === 0;
}
const signOf = (model) => model.concave ? -1 : 1;
function noRows() {
	return {
		fitted: new Float64Array(),
		residuals: new Float64Array(),
		planeOf: new Int32Array()
	};
}
// wasm/src/convex/approximate.ts
function weightedRows({ x, weights }) {
	if (!weights) return x;
	const { data, columns } = x;
	const kept = allocating(() => new Float64Array(data.length));
	let count = 0;
	for (let at = 0; at < data.length; at++) if (weights[Math.floor(at / columns)] > 0) kept[count++] = data[at];
	return {
		data: kept.subarray(0, count),
		columns
	};
}
function approximate(result, options) {
	const { planes, points } = readOptions(options ?? {}, {
		planes: count,
		points: (given, name) => readPoints(given, result, name)
	});
	if (planes === void 0) refuseOption("planes", planes, "a count, as in { planes: 30 }");
	const { training } = result;
	const near = points ?? (training ? weightedRows(training) : toMatrix([], "points"));
	const { model, ...approximation } = callCore("toMaxAffine", cached(result.model).slot, planes, near, training);
	const rows = training ? callCore("onTrainingRows", cached(model).slot, training.x, training.y) : noRows();
	return {
		...result,
		model,
		trace: void 0,
		weights: training?.weights,
		...rows,
		report: {
			...result.report,
			approximation
		}
	};
}
// wasm/src/convex/export/terms.ts
function toTerms({ model, names, columns, planeOf }) {
	const sign = signOf(model);
	return {
		names,
		columns,
		factors: model.multiplicative && model.covariates || [],
		concave: model.concave,
		terms: model.terms.map((term) => ({
			softness: sign * term.softness,
			planes: unpackPlanes(term, sign)
		})),
		limit: model.floor > -1e400 ? sign * model.floor : void 0,
		domain: model,
		maxAffine: planeOf !== void 0
	};
}
function exponent(factors, input) {
	return factors.map(({ input: j, coefficient, origin }) => {
		const value = origin ? `(${input(j)}${signed(-origin)})` : input(j);
		return `${signed(coefficient)}*${value}`;
	}).join("").replace(/^\+/, "");
}
// wasm/src/convex/export/code.ts
function planeRows(planes, indent) {
	return planes.map(({ intercept, slope }) => `${indent}[${[intercept, ...slope].join(", ")}],`).join("\n");
}
function table({ terms, maxAffine }, indent, step) {
	const inner = indent + step;
	return `[\n${maxAffine ? planeRows(terms[0].planes, inner) : terms.map(({ softness, planes }) => `${inner}[${softness}, [\n${planeRows(planes, inner + step)}\n${inner}]],`).join("\n")}\n${indent}]`;
}
function phrases({ concave, maxAffine, limit, factors }) {
	const pick = concave ? "min" : "max";
	return {
		pick,
		layout: maxAffine ? "Each plane is [intercept, slope of each input]." : "Each term is [softness, planes], and each plane is [intercept, slope of each input].",
		factor: (module) => factors.length > 0 ? ` * ${module}.exp(${exponent(factors, (j) => `x[${j}]`)})` : "",
		total: (prefix) => limit === void 0 ? "total" : `${prefix}${pick}(total, ${limit})`
	};
}
function toJavaScript(formula) {
	const { pick, layout, total, factor } = phrases(formula);
	const extreme = `values.reduce((a, b) => Math.${pick}(a, b))`;
	return {
		body: `  const height = (plane) => x.reduce((sum, v, j) => sum + plane[j + 1] * v, plane[0]);\n${formula.maxAffine ? `  const values = predict.planes.map(height);
  return ${extreme}${factor("Math")};` : `  let total = 0;
  for (const [softness, planes] of predict.terms) {
    const values = planes.map(height);
    const top = ${extreme};
    total += top;
    if (softness === 0) continue;
    total += softness * Math.log(values.reduce((sum, v) => sum + Math.exp((v - top) / softness), 0));
  }
  return ${total("Math.")}${factor("Math")};`}`,
		data: `// ${layout}\npredict.${formula.maxAffine ? "planes" : "terms"} = ${table(formula, "", "  ")};`
	};
}
function toPython(formula) {
	const { pick, layout, total, factor } = phrases(formula);
	const value = "plane[0] + sum(slope * v for slope, v in zip(plane[1:], x))";
	return {
		body: formula.maxAffine ? `    return ${pick}(${value} for plane in PLANES)${factor("math")}` : `    total = 0.0
    for softness, planes in TERMS:
        values = [${value} for plane in planes]
        top = ${pick}(values)
        total += top
        if softness != 0:
            total += softness * math.log(sum(math.exp((v - top) / softness) for v in values))
    return ${total("")}${factor("math")}`,
		data: `# ${layout}\n${formula.maxAffine ? "PLANES" : "TERMS"} = ${table(formula, "", "    ")}`,
		imports: formula.maxAffine && formula.factors.length === 0 ? [] : ["math"]
	};
}
// wasm/src/convex/export/lp-scaling.ts
const leastCoefficient = 1e-8;
const mostCoefficient = 1e14;
const mostBound = 1e19;
const leastRise = 1e-6;
const [leastPlain, mostPlain] = [.001, 1e6];
const negligible = 1e-9;
const nearestUnit = (size) => 4 ** Math.round(Math.log2(size) / 2);
const isPlain = (size) => size >= leastPlain && size <= mostPlain;
function refuse(subject) {
	const message = `An LP solver could call a wrong answer optimal, because ${subject} too far from 1. Fit in other units, or use model.optimum().`;
	throw new ConvexRegressionError("unsupported-option", message);
}
function typicalRise(planes, widths) {
	const rises = [];
	for (const { intercept, slope } of planes) {
		let rise = 0;
		for (let j = 0; j < slope.length; j++) rise += Math.abs(slope[j]) * widths[j];
		if (rise > negligible * Math.abs(intercept)) rises.push(rise);
	}
	return new Float64Array(rises).sort()[rises.length >> 1] ?? 1;
}
function scaleProgram({ names, terms, domain }) {
	const { lower, upper } = domain;
	const widths = names.map((_, j) => upper[j] - lower[j] || Math.abs(lower[j]) || 1);
	const rise = typicalRise(terms[0].planes, widths);
	if (rise < leastRise) refuse("the changes of y are");
	const yUnit = isPlain(rise) ? 1 : nearestUnit(rise);
	const units = [yUnit, ...widths.map((width) => {
		const slope = rise / yUnit / width;
		return isPlain(slope) ? 1 : nearestUnit(1 / slope);
	})];
	for (const [j, unit] of units.entries()) {
		const end = j === 0 ? 0 : Math.max(-lower[j - 1], upper[j - 1]);
		if (Math.min(unit, 1 / unit) >= leastCoefficient ** 2 && end <= mostBound) continue;
		refuse(`the values of ${j === 0 ? "y" : quoted(names[j - 1])} are`);
	}
	return {
		units,
		rows: terms[0].planes.map(({ intercept, slope }) => {
			let bound = intercept / yUnit;
			const coefficients = new Array(slope.length + 1).fill(0);
			coefficients[0] = 1;
			let least = 1;
			let most = 1;
			for (let j = 0; j < slope.length; j++) {
				const size = Math.abs(slope[j] * units[j + 1] / yUnit);
				if (size < leastCoefficient && Math.abs(slope[j]) * widths[j] <= negligible * rise) {
					bound += slope[j] * (lower[j] / 2 + upper[j] / 2) / yUnit;
					continue;
				}
				coefficients[j + 1] = -Math.sign(slope[j]) * size;
				least = Math.min(least, size);
				most = Math.max(most, size);
			}
			const factor = least < leastCoefficient ? 2 ** Math.ceil(Math.log2(leastCoefficient / least)) : 1;
			const height = Math.max(factor * Math.abs(bound), Math.abs(intercept));
			if (!(factor * most <= mostCoefficient && height <= mostBound)) refuse("a plane's numbers are");
			for (let j = 0; j < coefficients.length; j++) coefficients[j] *= factor;
			return {
				coefficients,
				bound: factor * bound
			};
		})
	};
}
// wasm/src/convex/export/lp.ts
const summandsPerLine = 4;
const longestName = 36;
function sumIn(variables) {
	const [plus, minus] = ["+", "-"].map((sign) => variables.map((name, k) => {
		const gap = k > 0 && k % summandsPerLine === 0 ? "\n   " : " ";
		return [
			k > 0 ? " " : "",
			name,
			gap,
			sign,
			" "
		].join("");
	}));
	return (coefficients) => {
		let text = coefficients[0] === 1 ? "" : `${coefficients[0]} `;
		for (let k = 1; k < coefficients.length; k++) text += `${(coefficients[k] < 0 ? minus : plus)[k - 1]}${Math.abs(coefficients[k])}`;
		return `${text} ${variables.at(-1)}`;
	};
}
function link(variable, unit) {
	const root = Math.sqrt(unit);
	return ` unit_${variable}: ${sumIn([variable, `scaled_${variable}`])([1 / root, -root])} = 0`;
}
function categories({ columns = [] }) {
	return firstInputs(columns).flatMap((first, j) => {
		const ones = new Array(widthOf(columns[j])).fill(1);
		const indicators = ones.map((_, k) => `x${first + k}`);
		return ones.length > 1 ? ` category${j}: ${sumIn(indicators)(ones)} <= 1` : [];
	});
}
function refuseForm({ maxAffine, factors }) {
	if (factors.length > 0) throw new ConvexRegressionError("unsupported-option", "An LP file cannot hold covariates that multiply, as they do with loss: 'log'. Use model.optimum(), or export 'javascript', 'python' or 'spreadsheet'.");
	if (!maxAffine) throw new ConvexRegressionError("unsupported-option", "An LP file needs planes, and this model is a sum of soft maxima. Use model.toMaxAffine({ planes }).export('lp').");
}
function toLp(model) {
	refuseForm(model);
	const { names, concave, domain } = model;
	const { units, rows } = scaleProgram(model);
	const variables = ["y", ...names.map((_, j) => `x${j}`)];
	const inPlanes = variables.map((name, j) => units[j] === 1 ? name : `scaled_${name}`);
	const scaled = [...variables.keys()].filter((j) => units[j] !== 1);
	const sum = sumIn(inPlanes);
	const plane = ({ coefficients, bound }, k) => ` plane${k}: ${sum(coefficients)} ${concave ? "<=" : ">="} ${bound}`;
	const legend = names.map((name, j) => `\\ x${j} is ${quoted(name.slice(0, longestName))}`);
	return [
		`\\ y is a ${concave ? "concave" : "convex"} function, exported from convex-regression.`,
		...legend,
		concave ? "Maximize" : "Minimize",
		" value: y",
		"Subject To",
		...rows.map(plane),
		...scaled.map((j) => link(variables[j], units[j])),
		...categories(model),
		"Bounds",
		" y free",
		...names.map((_, j) => ` ${domain.lower[j]} <= x${j} <= ${domain.upper[j]}`),
		...scaled.map((j) => ` ${inPlanes[j]} free`),
		"End\n"
	].join("\n");
}
// wasm/src/convex/export/spreadsheet.ts
const fewerPlanes = "Export model.toMaxAffine({ planes }) with fewer planes";
const onSheet = `${fewerPlanes}, or use model.toSpreadsheet(), which puts the planes on a sheet.`;
function affine({ intercept, slope }, cells) {
	return intercept + slope.map((value, j) => value ? `${signed(value)}*${cells[j]}` : "").join("");
}
function extreme(pick, values) {
	if (values.length === 1) return values[0];
	const rest = values.slice(254);
	const last = rest.length > 0 ? [extreme(pick, rest)] : [];
	return `${pick}(${[...values.slice(0, 254), ...last]})`;
}
function writtenOut(pick, { softness, planes }, cells) {
	const values = planes.map((plane) => affine(plane, cells));
	const top = extreme(pick, values);
	if (softness === 0 || values.length === 1) return top;
	const weights = values.length === 2 ? ["1", `EXP(-ABS(${values[0]}-(${values[1]}))/${Math.abs(softness)})`] : values.map((value) => `EXP((${value}-${top})/${softness})`);
	return `${top}${signed(softness)}*LN(${weights.join("+")})`;
}
function withSharedSlopesApart(term) {
	const { softness, planes } = term;
	const shared = planes[0].slope.map((value, j) => planes.every(({ slope }) => slope[j] === value) ? value : 0);
	if (planes.length === 1 || !shared.some(Boolean)) return [term];
	return [{
		softness,
		planes: planes.map(({ intercept, slope }) => ({
			intercept,
			slope: slope.map((value, j) => value - shared[j])
		}))
	}, {
		softness: 0,
		planes: [{
			intercept: 0,
			slope: shared
		}]
	}];
}
function heights(range, rows, cells) {
	const used = cells.flatMap((cell, j) => rows.some((row) => row[j + 1] !== 0) ? `${range(j + 1)}*${cell}` : []);
	return `(${[range(0), ...used].join("+")})`;
}
const toRow = ({ intercept, slope }) => [intercept, ...slope];
function fromSheet(pick, terms, cells, sheet) {
	const isHinge = ({ softness, planes }) => softness !== 0 && planes.length === 2;
	const summands = terms.filter((term) => !isHinge(term)).map(({ softness, planes }) => {
		if (planes.length === 1) return affine(planes[0], cells);
		const rows = planes.map(toRow);
		const values = heights(sheet(rows), rows, cells);
		const top = `SUMPRODUCT(${pick}(${values}))`;
		if (softness === 0) return top;
		return `${top}${signed(softness)}*LN(SUMPRODUCT(EXP((${values}-${top})/${softness})))`;
	});
	const hinges = terms.filter(isHinge);
	if (hinges.length === 0) return summands;
	const mean = new Array(cells.length + 1).fill(0);
	const rows = hinges.map(({ softness, planes }) => {
		const [a, b] = planes.map(toRow);
		for (const j of mean.keys()) mean[j] += (a[j] + b[j]) / 2;
		return [...a.map((value, j) => (value - b[j]) / softness), softness];
	});
	const range = sheet(rows);
	const gap = `ABS${heights(range, rows, cells)}`;
	return [
		...summands,
		affine({
			intercept: mean[0],
			slope: mean.slice(1)
		}, cells),
		`SUMPRODUCT(${range(cells.length + 1)}*(${gap}/2+LN(1+EXP(-${gap}))))`
	];
}
const arrayConstants = (rows) => (j) => `{${rows.map((row) => Number(row[j].toPrecision(15))).join(";")}}`;
function toSpreadsheet(model, cells, sheet) {
	const { concave, limit, factors } = model;
	const pick = concave ? "MIN" : "MAX";
	const terms = model.terms.flatMap(withSharedSlopesApart);
	function whole(summands) {
		const total = summands.map((text, k) => k === 0 || text[0] === "-" ? text : `+${text}`).join("");
		const limited = limit === void 0 ? total : `${pick}(${total},${limit})`;
		return factors.length > 0 ? `(${limited})*EXP(${exponent(factors, (j) => cells[j])})` : limited;
	}
	const copies = terms.reduce((total, { softness, planes }) => total + planes.length ** (softness ? 2 : 1), 0);
	if (!sheet && copies < 8192) {
		const plain = whole(terms.map((term) => writtenOut(pick, term, cells)));
		if (plain.length < 8192) return plain;
	}
	const text = `IF(SUMPRODUCT({1;1}*1)=2,${whole(fromSheet(pick, terms, cells, sheet ?? arrayConstants))},NA())`;
	checkLength(text.length, sheet ? `${fewerPlanes}.` : onSheet);
	return text;
}
// wasm/src/convex/export/index.ts
function convexFormula(result) {
	const [shape, extreme, extremes] = result.model.concave ? [
		"concave",
		"minimum",
		"minima"
	] : [
		"convex",
		"maximum",
		"maxima"
	];
	return {
		title: `A ${shape} function: ${result.planeOf ? `the ${extreme}` : `a sum of soft ${extremes}`} of planes${result.model.multiplicative ? ", times a factor for its covariates" : ""}.`,
		javascript: () => toJavaScript(toTerms(result)),
		python: () => toPython(toTerms(result)),
		spreadsheet: (inputs, sheet) => toSpreadsheet(toTerms(result), inputs, sheet),
		lp: () => toLp(toTerms(result))
	};
}
// wasm/src/convex/serialize.ts
const firstStatuses = [
	"optimal",
	"converged",
	"time-limit"
];
function saveConvex(result, withRows) {
	const { model, planeOf } = result;
	const sign = signOf(model);
	const { covariates = [], multiplicative } = model;
	const { rows, ...common } = saveCommon(result, withRows, covariates.length > 0 || !firstStatuses.includes(result.report.status));
	return {
		...common,
		kind: "convex",
		shape: model.concave ? "concave" : "convex",
		domain: {
			lower: Array.from(model.lower),
			upper: Array.from(model.upper)
		},
		terms: model.terms.map((term) => ({
			softness: term.softness,
			planes: unpackPlanes(term, sign)
		})),
		...model.floor > -1e400 && { limit: sign * model.floor + 0 },
		...covariates.length > 0 && { covariates: toSaved(covariates) },
		...multiplicative && { multiplicative },
		kinkTolerance: model.kinkTolerance,
		report: toSaved(result.report),
		...rows && { rows: {
			...rows,
			...planeOf && { planeOf: Array.from(planeOf) }
		} }
	};
}
function readTerm(term, columns, sign) {
	const planes = term.field("planes").list((plane) => ({
		intercept: plane.field("intercept").number(),
		slope: plane.field("slope").numberList(columns)
	}));
	const data = allocating(() => new Float64Array(planes.length * columns));
	const intercepts = new Float64Array(planes.length);
	for (let k = 0; k < planes.length; k++) {
		const { intercept, slope } = planes[k];
		intercepts[k] = sign * intercept;
		for (let j = 0; j < columns; j++) data[k * columns + j] = sign * slope[j];
	}
	return {
		softness: term.field("softness").number(),
		intercepts,
		slopes: {
			data,
			columns
		}
	};
}
function readModel(saved, inputs) {
	const concave = saved.field("shape").choice(["convex", "concave"]) === "concave";
	const sign = concave ? -1 : 1;
	const limit = saved.optional("limit")?.number();
	const covariates = saved.optional("covariates");
	const model = {
		concave,
		floor: limit === void 0 ? -1e400 : sign * limit,
		lower: saved.field("domain").field("lower").numbers(inputs),
		upper: saved.field("domain").field("upper").numbers(inputs),
		terms: saved.field("terms").list((term) => readTerm(term, inputs, sign)),
		covariates: covariates && readCovariates(covariates, inputs),
		multiplicative: saved.optional("multiplicative")?.flag(),
		kinkTolerance: saved.optional("kinkTolerance")?.number() ?? 0
	};
	callCore("checkModel", model);
	return model;
}
function readPlaneOf(saved, rows, planes) {
	const planeOf = saved?.numbers(rows) ?? new Float64Array();
	if (!planeOf.every((k) => Number.isInteger(k) && k >= 0 && k < planes)) saved?.refuse(`whole numbers from 0 to ${planes - 1}`);
	return new Int32Array(planeOf);
}
function readConvex(saved) {
	const common = readCommon(saved);
	const model = readModel(saved, common.names.length);
	const report = readReport$1(saved.field("report"));
	if (!hasPlanes(model, report)) return {
		...common,
		model,
		report
	};
	const planeOf = readPlaneOf(saved.optional("rows")?.field("planeOf"), common.fitted.length, model.terms[0].intercepts.length);
	return {
		...common,
		model,
		report,
		planeOf
	};
}
// wasm/src/convex/summary.ts
const mostLearners = 4;
const leastShare = .02;
const leastRSquared = .01;
const flatRSquared = 1e-9;
const percent = (share) => `${Math.round(100 * share)}%`;
function inputLines(result) {
	const { influence = [] } = result.report;
	const covariates = covariatesOf(result);
	const inputs = result.names.map((name, j) => ({
		name: plain(name),
		size: influence[j]
	})).filter((_, j) => !covariates.some(({ input }) => input === j));
	const names = (some) => listed(some.map(({ name }) => name));
	const total = inputs.reduce((sum, { size }) => sum + size, 0);
	if (inputs.length < 2 || !(total > 0)) return under("inputs", inputs.length ? [names(inputs)] : []);
	const least = total * Math.min(leastShare, .5 / inputs.length);
	const idle = inputs.filter(({ size }) => size < least);
	return [["inputs", listed(inputs.filter(({ size }) => size >= least).sort((a, b) => b.size - a.size).map(({ name, size }) => `${name} ${percent(size / total)}`))], ...under("hardly used", idle.length ? [names(idle)] : [])];
}
function size({ model, planeOf }) {
	const planes = model.terms.reduce((total, term) => total + term.intercepts.length, 0);
	if (planeOf) return ["planes", String(planes)];
	return ["terms", `${model.terms.length}, with ${counted(planes, "plane")} in all`];
}
function heldOutLines({ heldOutError, planeError }) {
	if (heldOutError === void 0) return [];
	if (!planeError) return [["held-out error", rounded(heldOutError)]];
	const gain = 1 - heldOutError / planeError;
	const amount = gain > .995 ? "over 99%" : percent(gain);
	const against = gain >= .005 ? `${amount} below a plane's` : "no lower than a plane's";
	return [["held-out error", `${rounded(heldOutError)}, ${against}`]];
}
function solverLines(report) {
	const { objective, lowerBound, maxViolation, rounds, lipschitz, loss, level } = report;
	const ofLoss = loss ? ` (${loss} loss${level === void 0 ? "" : `, level ${level}`})` : "";
	const lines = [statusLine(report), ["objective", rounded(objective) + ofLoss]];
	if (lowerBound !== void 0 && maxViolation !== void 0 && rounds !== void 0) {
		const gap = Math.max(0, objective - lowerBound).toExponential(0);
		const violation = maxViolation.toExponential(0);
		lines.push(["certificate", `gap ${gap}, violation ${violation}, ${counted(rounds, "round")}`]);
	}
	lines.push(...heldOutLines(report));
	if (lipschitz) lines.push(["lipschitz", listed(lipschitz.map(rounded))]);
	return lines;
}
function learnerLines({ learners = [] }) {
	const texts = learners.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight).map(({ name, weight, heldOutError }) => `${percent(weight).padStart(4)} ${plain(name)} (held-out error ${rounded(heldOutError)})`);
	return under("learners", firstOf(texts, mostLearners));
}
function noiseLines({ report: { noise }, names }) {
	const named = noise?.replace(/input (\d+)/g, (words, j) => names[Number(j)] ?? words);
	return named ? [["noise", plain(named)]] : [];
}
function shapeAdvice({ model, report, names }) {
	const [shape, opposite] = model.concave ? ["concave", "convex"] : ["convex", "concave"];
	const { oppositeShapeError, unconstrainedError, freeError, heldOutRSquared, rSquared } = report;
	const better = (error) => `fits far better (held-out error ${rounded(error)})`;
	if (oppositeShapeError !== void 0) return [`A ${opposite} model ${better(oppositeShapeError)}. Try shape: '${opposite}'.`];
	if (unconstrainedError !== void 0) return [`monotone or another limit has flattened the fit: a ${shape} model without limits ${better(unconstrainedError)}. Check that the data keep them.`];
	if (freeError !== void 0) {
		const unless = names.length > 1 ? "Unless the inputs interact, try" : "Try";
		return [`Neither convex nor concave suits these rows: a model of free shape ${better(freeError)}. ${unless} fitAdditive.`];
	}
	if (rSquared !== void 0 && Math.abs(rSquared) < flatRSquared) return ["The fit is flat. If y does vary with x, check shape and monotone."];
	return heldOutRSquared !== void 0 && heldOutRSquared < leastRSquared ? ["The fit predicts new rows no better than the mean of y does."] : [];
}
function summarise(result) {
	const { model, names, fitted, report } = result;
	const { approximation } = report;
	const lines = [
		...inputLines(result),
		...covariateLines(result, model.multiplicative),
		size(result)
	];
	if (approximation) {
		const { rmsError, maxError } = approximation;
		lines.push(["added error", `${rounded(rmsError)} (rms), ${rounded(maxError)} (largest found)`]);
		lines.push(["original fit:", ""]);
	}
	lines.push(...rSquaredLines(report), ...noiseLines(result));
	lines.push(...solverLines(report), ...learnerLines(report));
	const shape = model.concave ? "Concave" : "Convex";
	const rows = fitted.length > 0 ? ` to ${counted(fitted.length, "row")}` : "";
	return [
		`${shape} model of ${counted(names.length, "input")}, fitted${rows} by ${report.method}`,
		...laidOut(lines),
		...shapeAdvice(result),
		...statusAdvice(report)
	].join("\n");
}
// wasm/src/convex/model.ts
const unpacked = new WeakMap();
var ConvexModel = class ConvexModel extends Model {
	kind = "convex";
	shape;
	planeOf;
	trace;
	constructor(result) {
		super(result, result.model);
		this.shape = result.model.concave ? "concave" : "convex";
		this.planeOf = result.planeOf && linedUp(result.planeOf, result.droppedRows, -1);
		this.trace = result.trace;
	}
	get planes() {
		const { result } = this;
		if (result.planeOf && !unpacked.has(result)) unpacked.set(result, unpackPlanes(result.model.terms[0], signOf(result.model)));
		return unpacked.get(result);
	}
	curve(options) {
		const { result } = this;
		return curveOfModel(result, result.model, options, (...args) => callCore("curve", cached(result.model).slot, ...args));
	}
	optimum(options) {
		const { result } = this;
		return optimumOfModel(result, {
			domain: result.model,
			sign: signOf(result.model)
		}, options, (...box) => callCore("optimum", cached(result.model).slot, ...box));
	}
	toMaxAffine(options) {
		return new ConvexModel(approximate(this.result, options));
	}
	formula() {
		return convexFormula(this.result);
	}
	slopes(points) {
		return callCore("gradients", cached(this.result.model).slot, points);
	}
	slopesAt(point) {
		return callCore("gradientAt", place(this.result, point));
	}
	values(points) {
		return callCore("values", cached(this.result.model).slot, points);
	}
	valueAt(point) {
		return callCore("valueAt", place(this.result, point));
	}
	save(rows) {
		return saveConvex(this.result, rows);
	}
	summary() {
		return summarise(this.result);
	}
};
function place({ model }, point) {
	const { slot, point: room } = cached(model);
	for (let j = 0; j < room.length; j++) {
		const value = point[j];
		room[j] = typeof value === "number" ? value : toNumbers(point, "point")[j];
	}
	return slot;
}
// wasm/src/convex/fit.ts
function fitArrays(x, y, options = {}) {
	const read = readOptions(options, fitSchema);
	const training = copyTraining(toMatrix(x, "x"), toNumbers(y, "y"), read.weights);
	training.options = allocating(() => copyConstraints(read));
	const names = inputNames(read.names, training.x.columns);
	const trace = read.trace ? [] : void 0;
	const record = (step) => {
		if (step.phase !== "working") trace?.push(step);
		read.onProgress?.(step);
	};
	const found = withProgress(trace ? record : read.onProgress, (onProgress) => callCore("fit", training.x, training.y, {
		...read,
		onProgress
	}));
	const planeOf = hasPlanes(found.model, found.report) ? found.planeOf : void 0;
	return {
		...found,
		planeOf,
		names,
		trace,
		training,
		weights: training.weights
	};
}
const fitJob = {
	run: fitArrays,
	finish: (result, table) => new ConvexModel(withTable(result, table))
};
function fit(...args) {
	return perform(fitJob, args);
}
export { AdditiveModel, ConvexModel, additiveJob, callback, checkShape, checkShapeJob, checkSize, confidenceBand, confidenceBandJob, counted, crossValidate, crossValidateJob, finish, fit, fitAdditive, fitJob, formatName, inTableTerms, linedUp, predictionBand, predictionBandJob, readAdditive, readCall, readConvex, readOptions, refuseOption, rounded, text$1 as text, toMatrix, toNumbers, versions };
