// The ways to write a node. Each checks the body against the header, and returns a plain definition.
import type {
  BufferGlsl,
  BufferSpec,
  PointCount,
  Context,
  Definition,
  PointCountOf,
  Kernel,
  Place,
  PictureGlsl,
  PointsGlsl,
  Process,
  Size,
  UniformType,
  Traits,
  InputQueries,
  Sum,
} from './definition';
import { memoOf } from './memo';
import {
  output,
  rule,
  withoutFields,
  type AnglePort,
  type ChoicePort,
  type Outputs,
  type Port,
  type Ports,
} from './ports';
import type { Scene } from './scene';
import type { Colour, Events, GpuKind, Layout, Value, Values, Vector } from './values';

interface ValueOfKind {
  number: number;
  count: number;
  boolean: boolean;
  vector: Vector;
  colour: Colour;
  field: Colour;
  any: never;
  points: never;
  rule: never;
  layout: Layout;
  scene: Scene;
  event: Events;
  choice: string;
  text: string;
  asset: string;
}

type ValueOf<P extends Port> = P extends ChoicePort<infer Option> ? Option : ValueOfKind[P['kind']];

/** The inputs as TypeScript code receives them. */
export type InputValues<I extends Ports> = { readonly [Name in keyof I]: ValueOf<I[Name]> };

/** The inputs that cannot change without recompiling. */
export type Settings<I extends Ports> = {
  readonly [Name in keyof I as I[Name]['kind'] extends 'count' | 'choice' | 'text' ? Name : never]: ValueOf<I[Name]>;
};

/**
 * Gives the `vec4` of a field at a `vec3` position. Exactly `'p'` means the body's own position, where the field is
 * evaluated once for all its readers and may be cut into a pass of its own.
 */
export type Sample = (position: string) => string;

/** The inputs as a GLSL body receives them: settings as themselves, fields as functions, the rest as names. */
export type InputGlsl<I extends Ports> = {
  readonly [Name in keyof I]: I[Name]['kind'] extends 'field'
    ? Sample
    : I[Name]['kind'] extends 'points'
      ? PointsGlsl
      : I[Name]['kind'] extends 'rule'
        ? (point: string) => string
        : I[Name]['kind'] extends 'count' | 'choice' | 'text'
          ? ValueOf<I[Name]>
          : string;
} & { readonly [Name in keyof I & string as I[Name] extends AnglePort ? `${Name}Turn` : never]: string };

type OutputValues<O extends Outputs> = {
  [Name in keyof O as O[Name]['kind'] extends GpuKind ? never : Name]: ValueOfKind[O[Name]['kind']];
};

type OutputsOf<O extends Outputs, Kind> = { [Name in keyof O]: O[Name]['kind'] extends Kind ? Name : never }[keyof O];

interface Header<I extends Ports> extends Traits {
  doc: string;
  aliases?: readonly string[];

  inputs: I;
  check?: (values: InputValues<I>) => string | undefined;
}

interface Shader<I extends Ports> {
  uses?: readonly string[];
  cost?: number;
  samples?: (settings: Settings<I>) => number;
  stretch?: (inputs: InputGlsl<I>, queries: InputQueries) => string;
  keepsDistance?: boolean;
  mirrors?: (inputs: InputValues<I>, results: Values) => boolean;
  slope?: (inputs: InputValues<I>, slopeOf: (input: keyof I & string) => number) => number;
}

type TypedBody<I extends Ports, B extends string, P extends string, U extends string> = (
  inputs: InputGlsl<I>,
  resources: InputQueries & {
    buffers: Readonly<Record<B, BufferGlsl>>;
    pictures: Readonly<Record<P, PictureGlsl>>;
    uniforms: Readonly<Record<U, string>>;
    sum(name: string): string;
  },
) => string;

const DEFAULTS = { aliases: [], uses: [], cost: 1, bodies: {}, uniforms: {}, pictures: [], kernels: [] };

/** A function of position, in GLSL, that fuses into whatever samples it. */
export function defineField<I extends Ports>(
  node: Header<I> & Shader<I> & { glsl: TypedBody<I, never, never, never> },
): Definition {
  const { glsl, ...header } = node;
  return defineProcess({ ...header, outputs: { out: output('field', 'The result.') }, bodies: { out: glsl } });
}

/** A change to a `point`, in GLSL, that fuses into the step of whoever owns the points. The body returns the point. */
export function defineRule<I extends Ports>(
  node: Header<I> & Shader<I> & { glsl: (inputs: InputGlsl<I>, queries: InputQueries) => string },
): Definition {
  const { glsl, inputs, ...header } = node;
  return defineProcess({
    ...(header as unknown as Omit<Header<Ports>, 'inputs'>),
    inputs: { ...inputs, rules: rule('Rules that act before this one.') } as Ports,
    outputs: { out: output('rule', 'Those rules and this one.') },
    bodies: {
      out: (names, queries) =>
        glsl(names as InputGlsl<I>, queries).replace(
          /^(\s*)/,
          `$1point = ${(names.rules as unknown as Sample)('point')};\n$1`,
        ),
    },
  });
}

/** A function of values, in TypeScript. With `state` it runs once a step; without, also once a frame. */
export function defineValue<I extends Ports, O extends Outputs, State = never>(
  node: Header<I> & {
    outputs: O;
    state?: (context: Context) => State;
    value: (
      inputs: InputValues<I>,
      state: State,
      context: [State] extends [never] ? never : Context,
    ) => OutputValues<O>;
  },
): Definition {
  const { state, value, ...header } = node as unknown as Header<Ports> & {
    outputs: Outputs;
    state?: (context: Context) => unknown;
    value: (inputs: object, state?: unknown, context?: Context) => Record<string, Value>;
  };
  const create = (context: Context): Process => {
    let current = state?.(context);
    return {
      step: (inputs) => value(inputs, current, context),
      reset: () => void (current = state?.(context)),
      save: () => Object.fromEntries(Object.entries(current as object).filter(([, part]) => isSavable(part))),
      restore: (saved) => {
        const own = current as Record<string, unknown>;
        for (const [name, part] of Object.entries(saved))
          if (own[name] === undefined || (isSavable(own[name]) && typeof own[name] === typeof part)) own[name] = part;
      },
    };
  };
  return {
    ...DEFAULTS,
    ...header,
    ...(state ? { create } : { evaluate: (inputs) => value(inputs) }),
    inputs: withoutFields(header.inputs),
  };
}

function isSavable(part: unknown): boolean {
  return typeof part === 'string' || typeof part === 'boolean' || [part].flat().every(Number.isFinite);
}

/** LED positions, in TypeScript. They are worked out again only when an input changes. */
export function defineLayout<I extends Ports>(
  node: Header<I> & { layout: (inputs: InputValues<I>) => Layout },
): Definition {
  const { layout, ...header } = node;

  return defineValue({
    ...header,
    outputs: { out: output('layout', 'The LEDs.') },
    value: (inputs) => ({ out: memoOf<Layout>(inputs).get(Object.values(inputs), () => layout(inputs)) }),
  });
}

/** A node with buffers, kernels, devices or several outputs. */
export function defineProcess<
  I extends Ports,
  O extends Outputs,
  B extends string = never,
  P extends string = never,
  U extends string = never,
>(
  node: Header<I> &
    Shader<I> & {
      outputs: O;
      pictures?: readonly P[];
      uniforms?: Readonly<Record<U, UniformType>>;
      buffers?: (
        settings: Settings<I>,
        stage: Size,
        needs: Values,
        fed: Place['fed'],
        isRead: (output: string) => boolean,
      ) => Partial<Record<B, BufferSpec>>;
      kernels?: readonly Kernel<TypedBody<I, B, P, U>>[];
      bodies?: Record<OutputsOf<O, GpuKind>, TypedBody<I, B, P, U>>;
      pointCount?: (settings: Settings<I>, countOfInput: PointCountOf) => Record<OutputsOf<O, 'points'>, PointCount>;
      addends?: Record<string, TypedBody<I, B, P, U>>;
      sums?: (settings: Settings<I>, fed: Place['fed']) => Record<string, Sum<TypedBody<I, B, P, U>>>;
      atPositions?: TypedBody<I, B, P, U>;
      evaluate?: (
        inputs: InputValues<I>,
        wired: (input: string) => boolean,
        place: Place,
      ) => OutputValues<O> & Record<NoInfer<U>, Value>;
      create?: (context: Context) => Process<InputValues<I>, OutputValues<O> & Record<NoInfer<U>, Value>>;
    },
): Definition {
  return { ...DEFAULTS, ...node } as unknown as Definition;
}
