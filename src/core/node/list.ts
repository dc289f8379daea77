// A repeated group of inputs and outputs. A patch names them by number: `place1`, `place2`.
import type { InputGlsl, InputValues } from './define';
import type { Body, UniformType } from './definition';
import type { Ports, Outputs } from './ports';
import type { Values } from './values';

type Numbered<Entries> = { [Name in keyof Entries & string as `${Name}${number}`]: Entries[Name] };

interface ListSpec<I extends Ports, O extends Outputs, U extends string> {
  /** The largest number of items. */
  most: number;
  /**
   * Returns the inputs of one item, numbered from 1. The first input is the item's socket: its other ports, and the
   * next item's socket, are shown once that is wired. `item` picks this item's values out of the node's.
   */
  inputs(number: number, item: (inputs: Values) => Values): I;
  outputs: O;
  uniforms: Readonly<Record<U, UniformType>>;
}

interface PortList<I extends Ports, O extends Outputs, U extends string> {
  /** These three are to be spread into the node's own. */
  inputs: Numbered<I>;
  outputs: Numbered<O>;
  uniforms: Record<`${U}${number}`, UniformType>;
  /** Calls `compute` with the values of the wired items, and adds each item's number to the names of its results. */
  evaluate<Result extends Values>(
    inputs: object,
    wired: (input: string) => boolean,
    compute: (items: InputValues<I>[]) => Result[],
  ): Numbered<Result>;
  /** One addend for each item, by its socket. */
  addends(
    glsl: (item: InputGlsl<I>, uniforms: Record<U, string>) => string,
  ): Record<string, (inputs: object, own: { uniforms: object }) => string>;
}

export function portList<I extends Ports, O extends Outputs, U extends string>(
  spec: ListSpec<I, O, U>,
): PortList<I, O, U> {
  const numbers = Array.from({ length: spec.most }, (_, index) => index + 1);
  const names = Object.keys(spec.inputs(1, (inputs) => inputs));
  const [socket = ''] = names;
  const numberedEntries = (number: number, entries: object): [string, unknown][] =>
    Object.entries(entries).map(([name, entry]) => [name + number, entry]);
  const forAllItems = (entries: (number: number) => object): never =>
    Object.fromEntries(numbers.flatMap((number) => numberedEntries(number, entries(number)))) as never;
  const shownWhenWired = (ports: Ports | Outputs, number: number): object => {
    const prerequisite = (name: string): string | undefined =>
      name !== socket ? socket + number : number > 1 ? socket + (number - 1) : undefined;
    return Object.fromEntries(
      Object.entries(ports).map(([name, port]) => [name, { ...port, with: prerequisite(name) }]),
    );
  };
  return {
    inputs: forAllItems((number) =>
      shownWhenWired(
        spec.inputs(number, (inputs) => itemOf(inputs, names, number)),
        number,
      ),
    ),
    outputs: forAllItems((number) => shownWhenWired(spec.outputs, number)),
    uniforms: forAllItems(() => spec.uniforms),
    evaluate(inputs, wired, compute) {
      const present = numbers.filter((number) => wired(socket + number));
      const results = compute(present.map((number) => itemOf(inputs, names, number)));
      return Object.fromEntries(
        present.flatMap((number, index) => numberedEntries(number, results[index] ?? {})),
      ) as never;
    },
    addends: (glsl) =>
      forAllItems((number): Record<string, Body> => ({
        [socket]: (inputs, { uniforms }) =>
          glsl(itemOf(inputs, names, number), itemOf(uniforms, Object.keys(spec.uniforms), number)),
      })),
  };
}

/** Picks out one item's entries as lazy getters, since reading an input in a GLSL body is what declares its uniform. */
function itemOf<Item>(all: object, names: readonly string[], number: number): Item {
  const getters = names.map((name) => [name, { get: () => Reflect.get(all, name + number) }]);
  return Object.defineProperties({}, Object.fromEntries(getters)) as Item;
}
