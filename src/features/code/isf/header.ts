// The JSON comment that opens an ISF shader, of version 2 or 1.
import JSON5 from 'json5';
import * as v from 'valibot';
import { quote } from '../../../core/node/params';
import { calculate } from '../arithmetic';
import { CUBE_FACES } from '../cube-maps';
import { CODE_LIMITS } from '../limits';
import { CodeError, tokenize, normaliseNewlines, type Token } from '../tokens';

const TYPES = ['float', 'long', 'bool', 'event', 'point2D', 'color', 'image', 'cube', 'audio', 'audioFFT'] as const;

type Schema<Output> = v.GenericSchema<unknown, Output>;
type Parsed<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

const list = <Entry extends v.GenericSchema>(
  entry: Entry,
  maxLength: number,
): v.GenericSchema<unknown[], v.InferOutput<Entry>[]> =>
  v.pipe(
    v.custom<unknown[]>(Array.isArray, 'must be a list'),
    v.maxLength(maxLength, `may have ${maxLength} entries at most`),
    v.array(entry),
  );
const object = <Entries extends v.ObjectEntries>(shape: Entries): Schema<Parsed<Entries>> =>
  v.object(shape, (issue) => (issue.input === undefined ? 'is missing' : 'must be an object'));
const text = v.string('must be text');
const name = v.pipe(text, v.regex(/^[a-z_]\w{0,99}$/i, 'must be a name that GLSL can use'));
/** ISF hosts accept true, 1 and "1" alike, and a list wherever a value has several components. */
const numbers = v.pipe(
  v.unknown(),
  v.transform((value) => [value ?? []].flat().map((part) => (typeof part === 'object' ? NaN : Number(part)))),
  v.transform((parts) => (parts.every(Number.isFinite) ? parts.slice(0, 1000) : [])),
);
const optionalNumbers = v.optional(numbers, []);
const flag = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((value) => value === 'true' || (typeof value !== 'object' && Number(value) > 0)),
  ),
  false,
);
const dimension = v.optional(v.union([text, v.number()], 'must be a number or an expression'));

/** Shaders are found with `int` for `long`, and with any type in another case. */
function knownType(given: unknown): unknown {
  const word = typeof given === 'string' ? given.toLowerCase().replace(/^int$/, 'long') : '';
  return TYPES.find((type) => type.toLowerCase() === word) ?? given;
}

const inputSchema = object({
  NAME: name,
  TYPE: v.pipe(v.unknown(), v.transform(knownType), v.picklist(TYPES, `must be one of ${TYPES.join(', ')}`)),
  LABEL: v.fallback(v.optional(text), undefined),
  DEFAULT: optionalNumbers,
  MIN: optionalNumbers,
  MAX: optionalNumbers,
  VALUES: optionalNumbers,
  LABELS: v.optional(list(v.union([text, v.number()], 'must be text'), 1000), []),
});
const bufferEntries = { PERSISTENT: flag, FLOAT: flag, WIDTH: dimension, HEIGHT: dimension };
const passSchema = object({ TARGET: v.optional(v.union([v.literal(''), name])), ...bufferEntries, persistent: flag });
/** A list of named entries. Both ISF versions allow either an array or an object keyed by name. */
const namedList = <Entries extends v.ObjectEntries>(
  shape: Entries,
): v.OptionalSchema<Schema<Parsed<{ NAME: typeof name } & Entries>[]>, never[]> =>
  v.optional(
    v.pipe(
      v.unknown(),
      v.transform((given): unknown[] =>
        Array.isArray(given)
          ? given.map((entry: unknown) => (typeof entry === 'string' ? { NAME: entry } : entry))
          : Object.entries(given ?? {}).map(([NAME, entry]) => ({ ...entry, NAME })),
      ),
      list(object({ NAME: name, ...shape }), CODE_LIMITS.passes),
    ),
    [],
  );
const headerSchema = object({
  DESCRIPTION: v.fallback(text, ''),
  CREDIT: v.fallback(text, ''),
  INPUTS: v.optional(list(inputSchema, CODE_LIMITS.inputs), []),
  PASSES: v.optional(list(passSchema, CODE_LIMITS.passes), []),
  PERSISTENT_BUFFERS: namedList(bufferEntries),
  IMPORTED: namedList({
    PATH: v.optional(
      v.union(
        [v.string(), v.pipe(v.array(v.string()), v.length(CUBE_FACES, 'must name one file, or six for a cube map'))],
        'must name one file, or six for a cube map',
      ),
      '',
    ),
  }),
});

export type IsfInput = v.InferOutput<typeof inputSchema>;

/** The types of input that are missing here are images or cube maps. */
export const GLSL_TYPES: Partial<Record<IsfInput['TYPE'], string>> = {
  float: 'float',
  long: 'int',
  bool: 'bool',
  event: 'bool',
  point2D: 'vec2',
  color: 'vec4',
};

export interface IsfPass {
  target: string | undefined;
  persistent: boolean;
  float: boolean;
  /** Expressions of `WIDTH`, `HEIGHT` and the inputs. */
  size: readonly [Token[], Token[]];
}

export interface IsfHeader {
  doc: string;
  inputs: IsfInput[];
  passes: IsfPass[];
  /** The files of its imported images. A cube map has one for each face. */
  imported: ImportedFile[];
}

export interface ImportedFile {
  /** Unique among the inputs and files. */
  NAME: string;
  PATH: string;
  /** The image's name in the shader. */
  image: string;
}

export function hasHeader(code: string): boolean {
  return /^\s*\/\*\s*\{/.test(code.replace(/^[ \t]*\/\/.*/gm, ''));
}

export function readHeader(source: string): IsfHeader {
  const code = normaliseNewlines(source);
  const start = code.search(/\/\*\s*\{/);
  if (start < 0) throw new CodeError('An ISF shader begins with a comment that holds JSON, such as /*{ }*/.', 1);
  const lineAt = (index: number): number => code.slice(0, Math.max(start, index)).split('\n').length;
  const end = code.indexOf('*/', start);
  if (end < 0) throw new CodeError('This comment is never closed.', lineAt(start));
  let data: unknown;
  try {
    data = JSON5.parse(code.slice(start + 2, end));
  } catch (error) {
    const { message, lineNumber } = error as SyntaxError & { lineNumber: number };
    const cause = message.replace(/^JSON5: | at [\d:]+$/g, '');
    throw new CodeError(`Its header is not valid JSON: ${cause}.`, lineAt(start) + lineNumber - 1);
  }
  const lineOf = (value: unknown): number => lineAt(typeof value === 'string' ? code.indexOf(`"${value}"`, start) : 0);
  return headerOf(data, lineOf);
}

export function headerOf(data: unknown, lineOf: (value: unknown) => number = () => 1): IsfHeader {
  const result = v.safeParse(headerSchema, data, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    throw new CodeError(`In its header, ${v.getDotPath(issue)} ${issue.message}.`, lineOf(issue.input));
  }
  const { DESCRIPTION, CREDIT, INPUTS, PASSES, PERSISTENT_BUFFERS } = result.output;
  // Some converters list a pass's target among the imports, with no path.
  const IMPORTED = result.output.IMPORTED.filter(
    ({ NAME, PATH }) => PATH || !PASSES.some(({ TARGET }) => TARGET === NAME),
  ).flatMap(({ NAME, PATH }) =>
    typeof PATH === 'string'
      ? { NAME, PATH, image: NAME }
      : PATH.map((path, face) => ({ NAME: `${NAME}Face${face + 1}`, PATH: path, image: NAME })),
  );
  const names = [...INPUTS, ...IMPORTED].map(({ NAME }) => NAME);
  const duplicate = names.find((other, at) => names.indexOf(other) < at);
  if (duplicate) throw new CodeError(`Its header names ${duplicate} twice.`, lineOf(duplicate));

  const scalarInputs = INPUTS.flatMap(({ NAME, TYPE }) => (/^(float|long|bool)$/.test(TYPE) ? NAME : []));
  const parseDimension = (given: string | number): Token[] => {
    const tokens = tokenize(String(given)).filter((token) => token.text !== '$');
    try {
      calculate(tokens, (word) => (['WIDTH', 'HEIGHT', ...scalarInputs].includes(word) ? 1 : undefined));
    } catch (error) {
      throw new CodeError(`In the size ${quote(given)}, ${(error as CodeError).message}`, lineOf(given));
    }
    return tokens;
  };
  const passes = (PASSES.length > 0 ? PASSES : [v.parse(passSchema, {})]).map((pass): IsfPass => {
    const persistentBuffer = PERSISTENT_BUFFERS.find(({ NAME }) => NAME === pass.TARGET);
    return {
      target: pass.TARGET || undefined,
      persistent: Boolean(pass.TARGET) && (pass.PERSISTENT || pass.persistent || persistentBuffer !== undefined),
      float: pass.FLOAT || persistentBuffer?.FLOAT === true,
      size: [
        parseDimension(pass.WIDTH ?? persistentBuffer?.WIDTH ?? 'WIDTH'),
        parseDimension(pass.HEIGHT ?? persistentBuffer?.HEIGHT ?? 'HEIGHT'),
      ],
    };
  });
  const doc = [DESCRIPTION.trim().replace(/(?<=\w)$/, '.'), CREDIT.trim() && `Credit: ${CREDIT.trim()}`];
  return { doc: doc.join(' ').trim().slice(0, 600), inputs: INPUTS, passes, imported: IMPORTED };
}
