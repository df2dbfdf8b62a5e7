/** Writes the few ONNX messages that a graph needs. The numbers are the fields of onnx.proto. */

type Field = [id: number, value: number | string | number[]];

const FLOAT = 1;
export const INT32 = 6;

const ATTRIBUTE_FLOAT = 1;
const ATTRIBUTE_INT = 2;
const EXTERNAL = 1;

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))];
}

function message(...fields: Field[]): number[] {
  return fields.flatMap(([id, value]) => {
    if (typeof value === 'number') return [...varint(id * 8), ...varint(value)];
    const bytes = typeof value === 'string' ? [...new TextEncoder().encode(value)] : value;
    return [...varint(id * 8 + 2), ...varint(bytes.length), ...bytes];
  });
}

const each = (id: number, values: Field[1][]): Field[] => values.map((value) => [id, value]);

function attribute([name, value]: [string, number]): number[] {
  if (Number.isInteger(value)) return message([1, name], [3, value], [20, ATTRIBUTE_INT]);
  const float = [2 * 8 + 5, ...new Uint8Array(Float32Array.of(value).buffer)];
  return [...message([1, name], [20, ATTRIBUTE_FLOAT]), ...float];
}

/** A value of any shape. */
const valueInfo = (name: string, type: number): number[] => message([1, name], [2, message([1, message([1, type])])]);

export class Graph {
  readonly #fields: Field[] = [[2, 'graph']];

  input(name: string, type: number): string {
    this.#fields.push([11, valueInfo(name, type)]);
    return name;
  }

  /** Floats that stay in a file of their own. */
  weights(name: string, shape: number[], place: { location: string; offset: number; length: number }): string {
    const entries = Object.entries(place).map(([key, value]) => message([1, key], [2, String(value)]));
    this.#fields.push([5, message(...each(1, shape), [2, FLOAT], [8, name], ...each(13, entries), [14, EXTERNAL])]);
    return name;
  }

  /** Adds a node and names its output. An operator outside the standard is written `domain:Name`. */
  node(operator: string, inputs: string[], attributes: Record<string, number> = {}): string {
    const output = `value${this.#fields.length}`;
    const [name = '', domain = ''] = operator.split(':').reverse();
    const settings = each(5, Object.entries(attributes).map(attribute));
    this.#fields.push([1, message(...each(1, inputs), [2, output], [4, name], ...settings, [7, domain])]);
    return output;
  }

  /** The model. Each result is named by its key. */
  finish(results: Record<string, string>): Uint8Array {
    const outputs = Object.entries(results).flatMap(([name, value]): Field[] => [
      [1, message([1, value], [2, name], [4, 'Identity'])],
      [12, valueInfo(name, FLOAT)],
    ]);
    const graph = message(...this.#fields, ...outputs);
    const operatorSets = [message([2, 20]), message([1, 'com.microsoft'], [2, 1])];
    return Uint8Array.from(message([1, 9], [7, graph], ...each(8, operatorSets)));
  }
}
