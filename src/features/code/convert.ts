// Writes out the conversions that desktop GLSL makes by itself and WebGL refuses: int to uint, and either to float.
// Only the kind of number matters, so every vector and matrix of floats counts as `float`, and '' is unknown.
import { PRECEDENCE } from './arithmetic';
import { isRoutine, isVariable, type Item, type Routine } from './outline';
import { closing, isName, split, type Token } from './tokens';
import { KEYWORD, TYPE } from './words';

interface Operand {
  type: string;
  from: number;
  to: number;
}

interface Signature {
  gives: string;
  takes: string[];
}

/** What the whole shader declares. */
interface Known {
  structs: Map<string, Map<string, string>>;
  functions: Map<string, Signature[]>;
  typeOf(global: string): string;
}

const ASSIGNS = /^([-+*/%&|^]|<<|>>)?=$/;
const TAKES_INTS = /^(abs|sign|min|max|clamp|(less|greater)Than(Equal)?|equal|notEqual)$/;
const EXACT = /^(textureSize|texelFetch.*|texture.*Offset|.*Bits.*|(un)?pack.*|any|all|not)$/;

const plain = (type: string): string => type.replace(/^(vec|mat)[\dx]+/, 'float');
/** 1 for ints, 2 for uints, 3 for floats, and 0 for the rest. */
const rankOf = (type: string): number =>
  1 + [/^i(nt|vec\d)$/, /^u(int|vec\d)$/, /^float$/].findIndex((kind) => kind.test(type));
const sizeOf = (type: string): number => Number(/vec(\d)$/.exec(type)?.[1] ?? 1);
const typeAt = (rank: number, size: number): string =>
  (size > 1 ? `${['', 'i', 'u', ''][rank]}vec${size}` : ['', 'int', 'uint', 'float'][rank]) ?? '';

/** `hosted` gives the type of a global that the code does not declare. What it does not know holds floats. */
export function converted(items: readonly Item[], hosted: (name: string) => string | undefined): Item[] {
  const globals = new Map<string, string>();
  const typeOf = (name: string): string => globals.get(name) ?? plain(hosted(name) ?? 'float');
  const known: Known = { structs: new Map(), functions: new Map(), typeOf };
  return items.map((item) => {
    if (isRoutine(item)) {
      const parameters = parametersOf(item);
      const gives = plain(item.tokens[0]?.text ?? '') + (item.tokens[1]?.text === '[' ? '[]' : '');
      const overloads = known.functions.get(item.name) ?? [];
      known.functions.set(item.name, [...overloads.slice(-64), { gives, takes: [...parameters.values()] }]);
      const body = new Walk(item.body, known, parameters, gives).through((walk) => walk.statements());
      const head = item.tokens.slice(0, -item.body.length - 1);
      return { ...item, body, tokens: [...head, ...body, ...item.tokens.slice(-1)] };
    }
    if (!isVariable(item)) {
      new Walk(item.tokens, known).through((walk) => walk.statements());
      return item;
    }
    const type = plain(item.type[0]?.text ?? '') + (item.type.length + item.size.length > 1 ? '[]' : '');
    const value = item.value && new Walk(item.value, known).through((walk) => walk.raise(walk.expression(), type));
    globals.set(item.name.text, type);
    return { ...item, value };
  });
}

function parametersOf({ parameters }: Routine): Map<string, string> {
  const all = split(parameters, ',').map((tokens) =>
    tokens.map(({ text }) => text).filter((word) => !KEYWORD.test(word)),
  );
  return new Map(
    all.flatMap(([type = 'void', ...rest], index) => {
      const name = rest.findLast((word, at) => /^[a-z_]/i.test(word) && rest[at - 1] !== '[') ?? String(index);
      return type === 'void' ? [] : [[name, plain(type) + (rest.includes('[') ? '[]' : '')]];
    }),
  );
}

/** Reads one body or value, and notes where casts belong. */
class Walk {
  readonly #tokens: readonly Token[];
  readonly #known: Known;
  readonly #gives: string;
  readonly #scopes: Map<string, string>[];
  readonly #casts: (Operand & { cast: string })[] = [];
  #at = 0;

  constructor(tokens: readonly Token[], known: Known, parameters = new Map<string, string>(), gives = '') {
    this.#tokens = tokens;
    this.#known = known;
    this.#scopes = [parameters];
    this.#gives = gives;
  }

  /** Code that cannot be read keeps the casts found so far, and the driver names its fault. */
  through(read: (walk: Walk) => void): Token[] {
    try {
      read(this);
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    }
    const parts = this.#tokens.map((token) => [token]);
    for (const { from, to, cast } of this.#casts) {
      const first = this.#tokens[from] as Token;
      const last = this.#tokens[to - 1] as Token;
      parts[from]?.unshift({ ...first, text: cast }, { ...first, text: '(' });
      parts[to - 1]?.push({ ...last, text: ')' });
    }
    return parts.flat();
  }

  statements(): void {
    while (this.#next !== '' && this.#next !== '}') this.#statement();
  }

  /** Casts the operand to the kind of number that `type` holds, if that is wider than its own. */
  raise(operand: Operand, type: string): string {
    const from = rankOf(operand.type);
    const to = rankOf(type);
    if (from === 0 || to <= from) return operand.type;
    const cast = typeAt(to, sizeOf(operand.type));
    this.#casts.push({ ...operand, cast });
    return plain(cast);
  }

  expression(): Operand {
    const left = this.#binary(0);
    const sign = this.#next;
    if (this.#takes('?')) {
      const [yes] = this.#list(':').slice(-1);
      return this.#ending(left, this.#balance([yes as Operand, this.expression()]));
    }
    if (!ASSIGNS.test(sign)) return left;
    this.#at++;
    this.raise(this.expression(), sign.length > 2 ? '' : left.type);
    return this.#ending(left, left.type);
  }

  get #next(): string {
    return this.#tokens[this.#at]?.text ?? '';
  }

  #takes(...signs: string[]): boolean {
    return signs.includes(this.#next) && ++this.#at > 0;
  }

  #ending({ from }: Pick<Operand, 'from'>, type: string): Operand {
    return { type, from, to: this.#at };
  }

  /** Expressions with commas between them, and then `end`. */
  #list(end: string): Operand[] {
    const all: Operand[] = [];
    if (this.#next !== end || end === ':')
      do all.push(this.expression());
      while (this.#takes(','));
    if (!this.#takes(end)) throw new SyntaxError(end);
    return all;
  }

  #scoped(read: () => void): Map<string, string> {
    this.#scopes.push(new Map());
    read();
    return this.#scopes.pop() as Map<string, string>;
  }

  #block(): Map<string, string> {
    return this.#scoped(() => (this.statements(), this.#takes('}')));
  }

  #statement(): void {
    if (this.#takes('{')) this.#block();
    else if (this.#takes('if', 'while', 'switch')) {
      this.#takes('(');
      this.#list(')');
      this.#statement();
      if (this.#takes('else')) this.#statement();
    } else if (this.#takes('for')) {
      this.#takes('(');
      this.#scoped(() => [this.#statement(), this.#statement(), this.#list(')'), this.#statement()]);
    } else if (this.#takes('do')) {
      this.#statement();
      this.#statement();
    } else if (this.#takes('return')) for (const value of this.#list(';')) this.raise(value, this.#gives);
    else if (this.#takes('case')) this.#list(':');
    else if (this.#takes('default')) this.#takes(':');
    else if (!this.#declaration()) this.#list(';');
  }

  #declaration(): boolean {
    this.#takes('const');
    const from = this.#at;
    const isStruct = this.#takes('struct');
    const word = this.#next;
    this.#at++;
    if (isStruct && this.#takes('{')) this.#known.structs.set(word, this.#block());
    const type = plain(word) + this.#brackets();
    if (!(TYPE.test(word) || this.#known.structs.has(word)) || !isName(this.#tokens[this.#at])) {
      if (!isStruct) this.#at = from;
      return isStruct && this.#takes(';');
    }
    do {
      const name = this.#tokens[this.#at++]?.text ?? '';
      const whole = type + this.#brackets();
      if (this.#takes('=')) this.raise(this.expression(), whole);
      this.#scopes.at(-1)?.set(name, whole);
    } while (this.#takes(','));
    return this.#takes(';');
  }

  #brackets(): string {
    if (this.#next !== '[') return '';
    this.#at = closing(this.#tokens, this.#at) + 1;
    return '[]';
  }

  /** Raises them all to the widest kind among them, and gives the type of the result. */
  #balance(operands: readonly Operand[], least = 0): string {
    const rank = Math.max(least, ...operands.map(({ type }) => rankOf(type)));
    const types = operands.map((operand) => this.raise(operand, typeAt(rank, 1)));
    if (rank === 3) return 'float';
    return types.includes('') ? '' : (types.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0] ?? '');
  }

  #binary(above: number): Operand {
    let left = this.#unary();
    for (let sign = this.#next; (PRECEDENCE.get(sign) ?? 0) > above; sign = this.#next) {
      this.#at++;
      const right = this.#binary(PRECEDENCE.get(sign) as number);
      const type = /^(<<|>>)$/.test(sign) ? left.type : this.#balance([left, right]);
      left = this.#ending(left, /^([<>]=?|[=!]=)$/.test(sign) ? 'bool' : type);
    }
    return left;
  }

  #unary(): Operand {
    const from = this.#at;
    if (this.#takes('-', '+', '!', '~', '++', '--')) return this.#ending({ from }, this.#unary().type);
    let type = this.#primary();
    for (;;) {
      if (this.#takes('[')) {
        this.#list(']');
        type = type.endsWith('[]') ? type.slice(0, -2) : typeAt(rankOf(type), 1);
      } else if (this.#takes('.')) {
        const member = this.#tokens[this.#at++]?.text ?? '';
        if (this.#takes('(')) type = this.#takes(')') ? 'int' : '';
        else
          type =
            this.#known.structs.get(type)?.get(member) ??
            (rankOf(type) ? plain(typeAt(rankOf(type), member.length)) : '');
      } else if (!this.#takes('++', '--')) return this.#ending({ from }, type);
    }
  }

  #primary(): string {
    if (this.#takes('(')) return this.#list(')').at(-1)?.type ?? '';
    const word = this.#next;
    if (!/^(@|\.?\w)/.test(word)) throw new SyntaxError(word);
    this.#at++;
    if (/^[\d.]/.test(word)) return /u$/i.test(word) ? 'uint' : /^(0x.*|\d+)$/i.test(word) ? 'int' : 'float';
    if (word === 'true' || word === 'false') return 'bool';
    const array = TYPE.test(word) || this.#known.structs.has(word) ? this.#brackets() : '';
    if (!this.#takes('('))
      return this.#scopes.findLast((scope) => scope.has(word))?.get(word) ?? this.#known.typeOf(word);
    return this.#call(word, array, this.#list(')'));
  }

  #call(name: string, array: string, given: readonly Operand[]): string {
    const members = [...(this.#known.structs.get(name)?.values() ?? [])];
    if (TYPE.test(name) || members.length > 0) {
      for (const [at, one] of given.entries()) this.raise(one, array ? plain(name) : (members[at] ?? ''));
      return plain(name) + array;
    }
    const overloads = this.#known.functions.get(name)?.filter(({ takes }) => takes.length === given.length);
    if (overloads) {
      for (const [at, one] of given.entries()) {
        const ranks = overloads.map(({ takes }) => rankOf(takes[at] ?? '')).filter((rank) => rank >= rankOf(one.type));
        this.raise(one, typeAt(Math.min(...ranks), 1));
      }
      return overloads.every(({ gives }) => gives === overloads[0]?.gives) ? (overloads[0]?.gives ?? '') : '';
    }
    if (EXACT.test(name)) return name === 'textureSize' ? 'ivec2' : /^tex|Float$|^unpack/.test(name) ? 'float' : '';
    const type = this.#balance(given, TAKES_INTS.test(name) ? 0 : 3);
    return /Than|qual$|^is(nan|inf)$/.test(name) ? '' : type;
  }
}
