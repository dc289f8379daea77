// The inputs and outputs that a header lists. Everything else about a node's surface derives from these.
import type { Colour, Values, Vector, WireKind } from './values';

/**
 * How often an input may change: from place to place (`varying`, so it takes a field), from frame to frame
 * (`uniform`), or only by recompiling or restarting (`structural`, so it takes no wire).
 */
type Rate = 'varying' | 'uniform' | 'structural';

export interface PortOptions {
  /** Applies only while these structural inputs have one of these values. */
  only?: Readonly<Record<string, readonly (string | number)[]>>;
  /** Has a socket even when nothing is wired to it. Fields always do. */
  socket?: boolean;
  /** Is shown only once this other input is wired. */
  with?: string;
  /**
   * The input has no effect while one of these number inputs is unwired and has the given value. It stays visible, and
   * the inspector says so.
   */
  idleAt?: Readonly<Record<string, number>>;
}

interface Common extends PortOptions {
  doc: string;
  /** What people see, if it is not the port's name. */
  title?: string;
  rate: Rate;
}

export interface Range {
  unit?: string;
  /** The hard range. A value outside it is clamped. */
  min?: number;
  max?: number;
  /** What the slider covers. Typing goes further. */
  slider: readonly [number, number];
  /** `log` gives each doubling the same length of slider. */
  curve?: 'log';
  integer?: boolean;
}

export interface NumberPort extends Common, Range {
  kind: 'number';
  default: number;
  /** What the editor stores on a node as it is added. A patch that stores no value still gets `default`. */
  initial?: number;
  /** The input follows the clock while nothing is wired to it. */
  clock?: true;
  /** A clock that returns to zero at this many seconds, so that a shader can read it precisely. */
  wraps?: number;
  /** A phase: the node's `speed` times its `time` is added to it, wrapped at this period. */
  period?: number;
  /** How the phase closes a patch's loop, if its period is too long for whole cycles. See `core/runtime/loop.ts`. */
  loops?: 'circle' | 'restart';
  /** It picks one of several things, so a fade or a track goes to a new value without passing through those between. */
  discrete?: boolean;
}

export interface AnglePort extends NumberPort {
  unit: '°';
}

interface CountPort extends Common, Range {
  kind: 'count';
  default: number;
}

export interface VectorPort extends Common, Range {
  kind: 'vector';
  default: Vector;
  /** Its z means nothing, and is not shown. */
  flat?: boolean;
}

interface ColourPort extends Common {
  kind: 'colour';
  /** As hex, or as floats where hex cannot hold it. */
  default: string | Colour;
  /** The value is four numbers in this range, which need not be a colour. */
  numbers?: Range;
}

interface FieldOptions extends PortOptions {
  /** The colour that stands in while nothing is wired. */
  default?: ColourPort['default'];
  /** Consumed at the end of a step and seen in the next, so a loop may cross it. */
  delayed?: boolean;
  /**
   * Returns whether the input matters at these values. While it does not, whatever feeds only this input is skipped.
   */
  needed?: (inputs: Values) => boolean;
}

interface FieldPort extends Common, FieldOptions {
  kind: 'field';
  default: ColourPort['default'];
}

interface PointsPort extends Common, Pick<FieldOptions, 'delayed'> {
  kind: 'points';
}

interface RulePort extends Common {
  kind: 'rule';
}

interface LayoutPort extends Common {
  kind: 'layout';
}

interface ScenePort extends Common, Pick<FieldOptions, 'delayed'> {
  kind: 'scene';
}

interface AnyPort extends Common {
  kind: 'any';
}

interface BooleanPort extends Common {
  kind: 'boolean';
  default: boolean;
}

interface EventPort extends Common {
  kind: 'event';
  /** Returns the node's state to its start. */
  resets?: true;
}

export interface ChoicePort<Option extends string = string> extends Common {
  kind: 'choice';
  options: readonly Option[];
  default: Option;
  /** As for a number. */
  initial?: Option;
}

export interface TextPort extends Common {
  kind: 'text';
  default: string;
  multiline?: boolean;
  /** Half-typed text would be a fault, so the editor takes it only when it is finished. */
  commitsOnFinish?: boolean;
  /** The text names a machine on the user's network, so it is not published unasked. */
  isNetworkAddress?: boolean;
  /** The text is long, and is imported and exported as a CSV file rather than typed. */
  table?: boolean;
  /** The text is GLSL: a whole shader, or one line. It is edited as code, and cannot be performed. */
  code?: 'shader' | 'line';
}

export interface AssetPort extends Common {
  kind: 'asset';
  /** The kind of file, as a feature declares it, such as `image`. */
  media: string;
  /** Parameters that say how to read this one file, and are cleared when another is chosen. */
  settings: readonly string[];
}

export type Port =
  | NumberPort
  | CountPort
  | VectorPort
  | ColourPort
  | FieldPort
  | PointsPort
  | RulePort
  | LayoutPort
  | ScenePort
  | AnyPort
  | BooleanPort
  | EventPort
  | ChoicePort
  | TextPort
  | AssetPort;
export type Ports = Readonly<Record<string, Port>>;

export interface Output<Kind extends WireKind = WireKind> {
  kind: Kind;
  doc: string;
  title?: string;
  /** Is shown only once this input is wired. */
  with?: string;
  /** Is shown only under these settings, or while it is wired. */
  only?: PortOptions['only'];
  /**
   * The output depends on none of the node's fields, so a loop may lead from it back to them. A reader that runs before
   * the node gets the previous value.
   */
  early?: boolean;
  /** The field is a solid: 0.5 on its surface, and less by 1 for each unit away. See `Definition.stretch`. */
  distance?: boolean;
}
export type Outputs = Readonly<Record<string, Output>>;

type Numeric<T> = PortOptions & Partial<Range> & { default: T; rate?: 'varying' | 'uniform' };

/** Without a slider range, the hard range serves, and without that, 0 to 1. */
function sliderOf({ slider, min = 0, max = 1 }: Partial<Range>): Range['slider'] {
  return slider ?? [min, max];
}

export function field(doc: string, options: FieldOptions = {}): FieldPort {
  return { kind: 'field', doc, rate: 'varying', socket: true, default: '#00000000', ...options };
}

export function points(doc: string, options: Pick<PointsPort, 'delayed'> = {}): PointsPort {
  return { kind: 'points', doc, rate: 'uniform', socket: true, ...options };
}

export function rule(doc: string): RulePort {
  return { kind: 'rule', doc, rate: 'uniform', socket: true };
}

export function layout(doc: string): LayoutPort {
  return { kind: 'layout', doc, rate: 'uniform', socket: true };
}

export function scene(doc: string, options: PortOptions & Pick<ScenePort, 'delayed'> = {}): ScenePort {
  return { kind: 'scene', doc, rate: 'uniform', socket: true, ...options };
}

export function anything(doc: string): AnyPort {
  return { kind: 'any', doc, rate: 'varying', socket: true };
}

export function number(doc: string, options: Numeric<number> & Pick<NumberPort, 'initial' | 'discrete'>): NumberPort {
  return { kind: 'number', doc, rate: 'varying', ...options, slider: sliderOf(options) };
}

/**
 * An angle in degrees. A body also gets its cosine and sine as the `vec2` `NAMETurn`, which saves computing those for
 * every pixel.
 */
export function angle(doc: string, options: Partial<Numeric<number>> = {}): AnglePort {
  return { ...number(doc, { default: 0, slider: [-180, 180], ...options }), unit: '°' };
}

/** A whole number that shapes the program or its state, such as a number of octaves. */
export function count(doc: string, options: Omit<Numeric<number>, 'rate'> & { min: number; max: number }): CountPort {
  return { kind: 'count', doc, rate: 'structural', integer: true, ...options, slider: sliderOf(options) };
}

export function vector(doc: string, options: Numeric<Vector>): VectorPort {
  return { kind: 'vector', doc, rate: 'varying', slider: [-1, 1], ...options };
}

export function colour(
  doc: string,
  options: PortOptions & { default: ColourPort['default']; rate?: 'uniform' },
): ColourPort {
  return { kind: 'colour', doc, rate: 'varying', ...options };
}

export function toggle(doc: string, options: PortOptions & { default: boolean }): BooleanPort {
  return { kind: 'boolean', doc, rate: 'uniform', ...options };
}

export function trigger(doc: string, options: PortOptions = {}): EventPort {
  return { kind: 'event', doc, rate: 'uniform', ...options };
}

export function reset(doc: string): EventPort {
  return { ...trigger(doc), resets: true };
}

/** The first option is the default unless another is named. */
export function choice<const Option extends string>(
  doc: string,
  options: readonly [Option, ...Option[]],
  more: PortOptions & { default?: NoInfer<Option>; initial?: NoInfer<Option> } = {},
): ChoicePort<Option> {
  return { kind: 'choice', doc, rate: 'structural', options, default: options[0], ...more };
}

/** Only structural text reaches a GLSL body, which must parse it and never paste it as it is. */
export function text(
  doc: string,
  options: PortOptions &
    Pick<TextPort, 'default' | 'multiline' | 'commitsOnFinish' | 'isNetworkAddress' | 'table'> & {
      rate?: 'structural';
    },
): TextPort {
  return { kind: 'text', doc, rate: 'uniform', ...options };
}

export function asset(doc: string, media: AssetPort['media'], settings: readonly string[] = []): AssetPort {
  return { kind: 'asset', doc, rate: 'uniform', media, settings };
}

/**
 * The input `reading`, which a migration sets to `legacy` on a node that was stored before its file was read as it is
 * now. It shows only then. `difference` says what the legacy reading does.
 */
export function reading(difference: string): ChoicePort<'current' | 'legacy'> {
  return choice(`The legacy reading ${difference}.`, ['current', 'legacy'], { only: { reading: ['legacy'] } });
}

export function time(): NumberPort {
  const doc = 'The clock, unless a value is wired here.';
  return { ...number(doc, { default: 0, unit: 's', rate: 'uniform' }), clock: true };
}

/**
 * The three inputs of a moving node. Its body reads `phase` alone, and must look the same `period` later:
 * that is where the phase wraps, which keeps it precise for ever.
 */
export function motion(options: { speed: number; slider?: Range['slider'] } & Pick<NumberPort, 'period' | 'loops'>): {
  speed: NumberPort;
  phase: NumberPort;
  time: NumberPort;
} {
  const { speed, period = 1, loops, slider = [-2, 2] } = options;
  return {
    speed: number('How fast it moves.', { default: speed, unit: 'Hz', slider, rate: 'uniform' }),
    phase: { ...number('Shifts it in time, in cycles.', { default: 0 }), period, ...(loops && { loops }) },
    time: time(),
  };
}

export function output<Kind extends WireKind>(
  kind: Kind,
  doc: string,
  options: Pick<Output, 'with' | 'only' | 'early' | 'distance'> = {},
): Output<Kind> {
  return { kind, doc, ...options };
}

/** Returns the same inputs, changed so that each takes one value for the whole picture and no field. */
export function withoutFields<I extends Ports>(inputs: I): I {
  return Object.fromEntries(
    Object.entries(inputs).map(([name, port]) => [name, port.rate === 'varying' ? { ...port, rate: 'uniform' } : port]),
  ) as I;
}
