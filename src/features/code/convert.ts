// Writes out the conversions that desktop GLSL makes by itself and WebGL refuses: int to uint, and either to float.
// Only the kind of number matters, so every vector and matrix of floats counts as `float`, and '' is unknown.
import { PRECEDENCE } from './arithmetic';
import { isFunction, isVariable, type Item, type GlslFunction } from './outline';
import { closingIndex, isName, split, type Token } from './tokens';
import { KEYWORD, TYPE, BUILT_IN } from './words';

/** An expression's type, and its range of tokens, `to` excluded. */
interface Operand {
  type: string;
  from: number;
  to: number;
}

interface Signature {
  returnType: string;
  parameterTypes: string[];
}

/** What the whole shader declares. */
interface Declarations {
  structs: Map<string, Map<string, string>>;
  functions: Map<string, Signature[]>;
  typeOf(global: string): string;
}

const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/;
const TAKES_INTS = /^(abs|sign|min|max|clamp|(less|greater)Than(Equal)?|equal|notEqual)$/;
/** Built-in functions whose arguments are never converted. */
const UNCONVERTED = /^(textureSize|texelFetch.*|texture.*Offset|.*Bits.*|(un)?pack.*|any|all|not)$/;

const simplifyType = (type: string): string => type.replace(/^(vec|mat)[\dx]+/, 'float');
/** 1 for ints, 2 for uints, 3 for floats, and 0 for the rest. */
const rankOf = (type: string): number =>
  1 + [/^i(nt|vec\d)$/, /^u(int|vec\d)$/, /^float$/].findIndex((kind) => kind.test(type));
const sizeOf = (type: string): number => Number(/vec(\d)$/.exec(type)?.[1] ?? 1);
const typeAt = (rank: number, size: number): string =>
  (size > 1 ? `${['', 'i', 'u', ''][rank]}vec${size}` : ['', 'int', 'uint', 'float'][rank]) ?? '';

/** `hostType` gives the type of a global that the code does not declare. Any other global is taken to be a float. */
export function withExplicitCasts(items: readonly Item[], hostType: (name: string) => string | undefined): Item[] {
  const globals = new Map<string, string>();
  const typeOf = (name: string): string => globals.get(name) ?? simplifyType(hostType(name) ?? 'float');
  const declarations: Declarations = { structs: new Map(), functions: new Map(), typeOf };
  return items.map((item) => {
    if (isFunction(item)) {
      const parameters = parametersOf(item);
      const returnType = simplifyType(item.tokens[0]?.text ?? '') + (item.tokens[1]?.text === '[' ? '[]' : '');
      const overloads = declarations.functions.get(item.name) ?? [];
      declarations.functions.set(item.name, [
        ...overloads.slice(-64),
        { returnType, parameterTypes: [...parameters.values()] },
      ]);
      const body = new CastInserter(item.body, declarations, parameters, returnType).run((parser) =>
        parser.statements(),
      );
      const head = item.tokens.slice(0, -item.body.length - 1);
      return { ...item, body, tokens: [...head, ...body, ...item.tokens.slice(-1)] };
    }
    if (!isVariable(item)) {
      new CastInserter(item.tokens, declarations).run((parser) => parser.statements());
      return item;
    }
    const type = simplifyType(item.type[0]?.text ?? '') + (item.type.length + item.size.length > 1 ? '[]' : '');
    const value =
      item.value &&
      new CastInserter(item.value, declarations).run((parser) => parser.promote(parser.expression(), type));
    globals.set(item.name.text, type);
    return { ...item, value };
  });
}

function parametersOf({ parameters }: GlslFunction): Map<string, string> {
  const declared = split(parameters, ',').map((tokens) =>
    tokens.map(({ text }) => text).filter((word) => !KEYWORD.test(word)),
  );
  return new Map(
    declared.flatMap(([type = 'void', ...rest], index) => {
      const name = rest.findLast((word, at) => /^[a-z_]/i.test(word) && rest[at - 1] !== '[') ?? String(index);
      return type === 'void' ? [] : [[name, simplifyType(type) + (rest.includes('[') ? '[]' : '')]];
    }),
  );
}

/** Parses one function body or initialiser, and records where casts belong. */
class CastInserter {
  readonly #tokens: readonly Token[];
  readonly #declarations: Declarations;
  readonly #returnType: string;
  readonly #scopes: Map<string, string>[];
  readonly #casts: (Operand & { cast: string })[] = [];
  #at = 0;

  constructor(
    tokens: readonly Token[],
    declarations: Declarations,
    parameters = new Map<string, string>(),
    returnType = '',
  ) {
    this.#tokens = tokens;
    this.#declarations = declarations;
    this.#scopes = [parameters];
    this.#returnType = returnType;
  }

  /**
   * Runs `read`, and returns the tokens with casts inserted. On a syntax error it keeps the casts found so far, and
   * leaves the driver to report the error.
   */
  run(read: (parser: CastInserter) => void): Token[] {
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

  /** Casts the operand to `type`'s kind of number, if that ranks above its own. Returns the resulting type. */
  promote(operand: Operand, type: string): string {
    const from = rankOf(operand.type);
    const to = rankOf(type);
    if (from === 0 || to <= from) return operand.type;
    const cast = typeAt(to, sizeOf(operand.type));
    this.#casts.push({ ...operand, cast });
    return simplifyType(cast);
  }

  expression(): Operand {
    const left = this.#binary(0);
    const operator = this.#next;
    if (this.#accept('?')) {
      const [whenTrue] = this.#list(':').slice(-1);
      return this.#operand(left, this.#unify([whenTrue as Operand, this.expression()]));
    }
    if (!ASSIGNMENT.test(operator)) return left;
    this.#at++;
    this.promote(this.expression(), operator.length > 2 ? '' : left.type);
    return this.#operand(left, left.type);
  }

  get #next(): string {
    return this.#tokens[this.#at]?.text ?? '';
  }

  #accept(...texts: string[]): boolean {
    return texts.includes(this.#next) && ++this.#at > 0;
  }

  #operand({ from }: Pick<Operand, 'from'>, type: string): Operand {
    return { type, from, to: this.#at };
  }

  /** Parses comma-separated expressions, and then the token `end`. */
  #list(end: string): Operand[] {
    const operands: Operand[] = [];
    if (this.#next !== end || end === ':')
      do operands.push(this.expression());
      while (this.#accept(','));
    if (!this.#accept(end)) throw new SyntaxError(end);
    return operands;
  }

  #scoped(read: () => void): Map<string, string> {
    this.#scopes.push(new Map());
    read();
    return this.#scopes.pop() as Map<string, string>;
  }

  #block(): Map<string, string> {
    return this.#scoped(() => (this.statements(), this.#accept('}')));
  }

  #statement(): void {
    if (this.#accept('{')) this.#block();
    else if (this.#accept('if', 'while', 'switch')) {
      this.#accept('(');
      this.#list(')');
      this.#statement();
      if (this.#accept('else')) this.#statement();
    } else if (this.#accept('for')) {
      this.#accept('(');
      this.#scoped(() => [this.#statement(), this.#statement(), this.#list(')'), this.#statement()]);
    } else if (this.#accept('do')) {
      this.#statement();
      this.#statement();
    } else if (this.#accept('return')) for (const value of this.#list(';')) this.promote(value, this.#returnType);
    else if (this.#accept('case')) this.#list(':');
    else if (this.#accept('default')) this.#accept(':');
    else if (!this.#declaration()) this.#list(';');
  }

  #declaration(): boolean {
    this.#accept('const');
    const from = this.#at;
    const isStruct = this.#accept('struct');
    const word = this.#next;
    this.#at++;
    if (isStruct && this.#accept('{')) this.#declarations.structs.set(word, this.#block());
    const type = simplifyType(word) + this.#brackets();
    if (!(TYPE.test(word) || this.#declarations.structs.has(word)) || !isName(this.#tokens[this.#at])) {
      if (!isStruct) this.#at = from;
      return isStruct && this.#accept(';');
    }
    do {
      const name = this.#tokens[this.#at++]?.text ?? '';
      const variableType = type + this.#brackets();
      if (this.#accept('=')) this.promote(this.expression(), variableType);
      this.#scopes.at(-1)?.set(name, variableType);
    } while (this.#accept(','));
    return this.#accept(';');
  }

  #brackets(): string {
    if (this.#next !== '[') return '';
    this.#at = closingIndex(this.#tokens, this.#at) + 1;
    return '[]';
  }

  /** Promotes the operands to the highest rank among them, and returns the type of the result. */
  #unify(operands: readonly Operand[], minRank = 0): string {
    const rank = Math.max(minRank, ...operands.map(({ type }) => rankOf(type)));
    const types = operands.map((operand) => this.promote(operand, typeAt(rank, 1)));
    if (rank === 3) return 'float';
    return types.includes('') ? '' : (types.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0] ?? '');
  }

  #binary(minPrecedence: number): Operand {
    let left = this.#unary();
    for (let operator = this.#next; (PRECEDENCE.get(operator) ?? 0) > minPrecedence; operator = this.#next) {
      this.#at++;
      const right = this.#binary(PRECEDENCE.get(operator) as number);
      const type = /^(<<|>>)$/.test(operator) ? left.type : this.#unify([left, right]);
      left = this.#operand(left, /^([<>]=?|[=!]=)$/.test(operator) ? 'bool' : type);
    }
    return left;
  }

  #unary(): Operand {
    const from = this.#at;
    if (this.#accept('-', '+', '!', '~', '++', '--')) return this.#operand({ from }, this.#unary().type);
    let type = this.#primary();
    for (;;) {
      if (this.#accept('[')) {
        this.#list(']');
        type = type.endsWith('[]') ? type.slice(0, -2) : typeAt(rankOf(type), 1);
      } else if (this.#accept('.')) {
        const member = this.#tokens[this.#at++]?.text ?? '';
        if (this.#accept('(')) type = this.#accept(')') ? 'int' : '';
        else
          type =
            this.#declarations.structs.get(type)?.get(member) ??
            (rankOf(type) ? simplifyType(typeAt(rankOf(type), member.length)) : '');
      } else if (!this.#accept('++', '--')) return this.#operand({ from }, type);
    }
  }

  #primary(): string {
    if (this.#accept('(')) return this.#list(')').at(-1)?.type ?? '';
    const word = this.#next;
    if (!/^(@|\.?\w)/.test(word)) throw new SyntaxError(word);
    this.#at++;
    if (/^[\d.]/.test(word)) return /u$/i.test(word) ? 'uint' : /^(0x.*|\d+)$/i.test(word) ? 'int' : 'float';
    if (word === 'true' || word === 'false') return 'bool';
    const array = TYPE.test(word) || this.#declarations.structs.has(word) ? this.#brackets() : '';
    if (!this.#accept('('))
      return this.#scopes.findLast((scope) => scope.has(word))?.get(word) ?? this.#declarations.typeOf(word);
    return this.#call(word, array, this.#list(')'));
  }

  #call(name: string, array: string, operands: readonly Operand[]): string {
    const members = [...(this.#declarations.structs.get(name)?.values() ?? [])];
    if (TYPE.test(name) || members.length > 0) {
      for (const [at, operand] of operands.entries())
        this.promote(operand, array ? simplifyType(name) : (members[at] ?? ''));
      return simplifyType(name) + array;
    }
    const overloads = this.#declarations.functions
      .get(name)
      ?.filter(({ parameterTypes }) => parameterTypes.length === operands.length);
    const accepts = ({ parameterTypes }: Signature): boolean =>
      operands.every(({ type }, at) => rankOf(parameterTypes[at] ?? '') >= rankOf(type));
    // A call that fits none of the artist's overloads of a built-in goes to the built-in.
    if (overloads && (!BUILT_IN.test(name) || overloads.some(accepts))) {
      for (const [at, operand] of operands.entries()) {
        const ranks = overloads
          .map(({ parameterTypes }) => rankOf(parameterTypes[at] ?? ''))
          .filter((rank) => rank >= rankOf(operand.type));
        this.promote(operand, typeAt(Math.min(...ranks), 1));
      }
      return overloads.every(({ returnType }) => returnType === overloads[0]?.returnType)
        ? (overloads[0]?.returnType ?? '')
        : '';
    }
    if (UNCONVERTED.test(name))
      return name === 'textureSize' ? 'ivec2' : /^tex|Float$|^unpack/.test(name) ? 'float' : '';
    const type = this.#unify(operands, TAKES_INTS.test(name) ? 0 : 3);
    return /Than|qual$|^is(nan|inf)$/.test(name) ? '' : type;
  }
}
