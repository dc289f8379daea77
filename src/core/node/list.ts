// A list of like inputs and outputs, such as a terrain's animations. A patch names them by number: `place1`, `place2`.
import type { InputGlsl, InputValues } from './define';
import type { UniformType } from './definition';
import type { Body } from './definition';
import type { Ports, Outputs } from './ports';
import type { Values } from './values';

type Numbered<Entries> = { [Name in keyof Entries & string as `${Name}${number}`]: Entries[Name] };

interface ListSpec<I extends Ports, O extends Outputs, U extends string> {
  most: number;
  /**
   * Those of one item, from 1. Its first input is its socket. The item's other ports, and the next item's socket, are
   * shown once that is wired. `item` picks that item's values out of the node's.
   */
  inputs(number: number, item: (inputs: Values) => Values): I;
  outputs: O;
  uniforms: Readonly<Record<U, UniformType>>;
}

interface PortList<I extends Ports, O extends Outputs, U extends string> {
  /** To be spread into the node's own. */
  inputs: Numbered<I>;
  outputs: Numbered<O>;
  uniforms: Record<`${U}${number}`, UniformType>;
  /** Hands `work` the values of the wired items, and names the results that it gives for each. */
  evaluate<Result extends Values>(
    inputs: object,
    wired: (input: string) => boolean,
    work: (items: InputValues<I>[]) => Result[],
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
  const named = (number: number, entries: object): [string, unknown][] =>
    Object.entries(entries).map(([name, entry]) => [name + number, entry]);
  const forAll = (entries: (number: number) => object): never =>
    Object.fromEntries(numbers.flatMap((number) => named(number, entries(number)))) as never;
  const shown = (ports: Ports | Outputs, number: number): object => {
    const after = (name: string): string | undefined =>
      name !== socket ? socket + number : number > 1 ? socket + (number - 1) : undefined;
    return Object.fromEntries(Object.entries(ports).map(([name, port]) => [name, { ...port, with: after(name) }]));
  };
  return {
    inputs: forAll((number) =>
      shown(
        spec.inputs(number, (inputs) => itemOf(inputs, names, number)),
        number,
      ),
    ),
    outputs: forAll((number) => shown(spec.outputs, number)),
    uniforms: forAll(() => spec.uniforms),
    evaluate(inputs, wired, work) {
      const present = numbers.filter((number) => wired(socket + number));
      const results = work(present.map((number) => itemOf(inputs, names, number)));
      return Object.fromEntries(present.flatMap((number, index) => named(number, results[index] ?? {}))) as never;
    },
    addends: (glsl) =>
      forAll((number): Record<string, Body> => ({
        [socket]: (inputs, { uniforms }) =>
          glsl(itemOf(inputs, names, number), itemOf(uniforms, Object.keys(spec.uniforms), number)),
      })),
  };
}

/** Each is read only when it is asked for, since reading an input in a GLSL body is what declares its uniform. */
function itemOf<Item>(all: object, names: readonly string[], number: number): Item {
  const getters = names.map((name) => [name, { get: () => Reflect.get(all, name + number) }]);
  return Object.defineProperties({}, Object.fromEntries(getters)) as Item;
}
