import { Graph, INT32 } from './onnx.ts';

export const WEIGHTS_FILE = 'model.safetensors';

export interface BertShape {
  layers: number;
  heads: number;
}

type TensorTable = Record<string, { shape: number[]; data_offsets: [start: number, end: number] }>;

/**
 * The ONNX graph of a BERT that scores one pair of texts, reading its weights from the publisher's safetensors file as
 * it is. The inputs `tokens`, `segments` and `positions` have one row. `first` is `[0]`. Beside the `score`, it gives the
 * `summary` that the score is read from, and the `tokenStates` that the last layer was given.
 */
export function bertGraph(safetensors: Uint8Array, { layers, heads }: BertShape): Uint8Array {
  const dataStart = 8 + new DataView(safetensors.buffer, safetensors.byteOffset).getUint32(0, true);
  const table: TensorTable = JSON.parse(new TextDecoder().decode(safetensors.subarray(8, dataStart)));
  const graph = new Graph();

  const weights = (name: string): string => {
    const { shape, data_offsets } = table[name] as TensorTable[string];
    const [start, end] = data_offsets;
    return graph.weights(name, shape, { location: WEIGHTS_FILE, offset: dataStart + start, length: end - start });
  };
  const add = (a: string, b: string): string => graph.node('Add', [a, b]);
  const dense = (name: string, input: string): string =>
    add(graph.node('MatMul', [input, graph.node('Transpose', [weights(`${name}.weight`)])]), weights(`${name}.bias`));
  const norm = (name: string, input: string): string =>
    graph.node('LayerNormalization', [input, weights(`${name}.LayerNorm.weight`), weights(`${name}.LayerNorm.bias`)], {
      epsilon: 1e-12,
    });
  const embed = (name: string, input: string): string =>
    graph.node('Gather', [weights(`bert.embeddings.${name}_embeddings.weight`), graph.input(input, INT32)]);

  const embedded = add(add(embed('word', 'tokens'), embed('token_type', 'segments')), embed('position', 'positions'));
  let states = norm('bert.embeddings', embedded);
  let tokenStates = states;
  for (let index = 0; index < layers; index++) {
    const layer = `bert.encoder.layer.${index}`;
    tokenStates = states;
    // The score reads only the first token, so the last layer works out no other.
    const asking =
      index < layers - 1 ? states : graph.node('Gather', [states, graph.input('first', INT32)], { axis: 1 });
    const projections = Object.entries({ query: asking, key: states, value: states }).map(([name, input]) =>
      dense(`${layer}.attention.self.${name}`, input),
    );
    const attended = graph.node('com.microsoft:MultiHeadAttention', projections, { num_heads: heads });
    const mixed = norm(`${layer}.attention.output`, add(dense(`${layer}.attention.output.dense`, attended), asking));
    const widened = graph.node('Gelu', [dense(`${layer}.intermediate.dense`, mixed)]);
    states = norm(`${layer}.output`, add(dense(`${layer}.output.dense`, widened), mixed));
  }
  const score = dense('classifier', graph.node('Tanh', [dense('bert.pooler.dense', states)]));
  return graph.finish({ score, summary: states, tokenStates });
}
