import { allocating, ConvexRegressionError, describe } from '../error.js';
import { isRecord } from '../guards.js';

/** A part of a saved model, read by type. A wrong one throws an error that names its place. */
export class SavedField {
  readonly #parent?: SavedField;
  readonly #key?: string | number;

  constructor(
    readonly value: unknown,
    parent?: SavedField,
    key?: string | number,
  ) {
    this.#parent = parent;
    this.#key = key;
  }

  /** Spelled only for an error, as a model has many thousands of fields. */
  #path(): string {
    const above = this.#parent ? this.#parent.#path() : '';
    if (typeof this.#key === 'number') return `${above}[${this.#key}]`;
    return above ? `${above}.${this.#key}` : (this.#key ?? '');
  }

  refuse(expected: string): never {
    const place = this.#parent ? `The model's ${this.#path()}` : 'The model';
    const found = this.value === undefined ? 'missing' : describe(this.value);
    const advice = 'Load what JSON.stringify(model) wrote, unchanged.';
    const message = `${place} is ${found}, but must be ${expected}. ${advice}`;
    throw new ConvexRegressionError('invalid-model', message);
  }

  field(name: string): SavedField {
    if (!isRecord(this.value)) this.refuse('an object');
    return new SavedField(this.value[name], this, name);
  }

  optional(name: string): SavedField | undefined {
    const field = this.field(name);
    return field.value === undefined ? undefined : field;
  }

  number(): number {
    const { value } = this;
    if (value === 'Infinity' || value === '-Infinity') return Number(value);
    return typeof value === 'number' && !Number.isNaN(value) ? value : this.refuse('a number');
  }

  wholeBelow(limit: number): number {
    const value = this.number();
    if (Number.isInteger(value) && value >= 0 && value < limit) return value;
    return this.refuse(`a whole number from 0 to ${limit - 1}`);
  }

  flag(): boolean {
    return this.choice([true, false]);
  }

  text(): string {
    return typeof this.value === 'string' ? this.value : this.refuse('text');
  }

  choice<Choice>(choices: readonly Choice[]): Choice {
    if (choices.includes(this.value as Choice)) return this.value as Choice;
    return this.refuse(choices.map((choice) => JSON.stringify(choice)).join(' or '));
  }

  list<Item>(read: (item: SavedField) => Item, length?: number): Item[] {
    const items: Item[] = [];
    for (let i = 0, count = this.#array(length).length; i < count; i++)
      items.push(read(this.#item(i)));
    return items;
  }

  numberList(length?: number): number[] {
    const values = this.#array(length);
    const numbers: number[] = [];
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      numbers.push(Number.isFinite(value) ? (value as number) : this.#item(i).number());
    }
    return numbers;
  }

  numbers(length?: number): Float64Array {
    return allocating(() => new Float64Array(this.numberList(length)));
  }

  #array(length?: number): unknown[] {
    const { value } = this;
    if (Array.isArray(value) && (length === undefined || value.length === length)) return value;
    return this.refuse(length === undefined ? 'an array' : `an array of length ${length}`);
  }

  #item(i: number): SavedField {
    return new SavedField((this.value as unknown[])[i], this, i);
  }
}
