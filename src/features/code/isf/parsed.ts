// An ISF shader once its text has been read.
import type { IsfInput, IsfHeader } from './header';
import type { ShaderStage, ShaderGlobal } from './stage';

/** What sets a kind of shader apart. Each is run as ISF, if need be with a header that is made for it. */
export interface Dialect {
  header: IsfHeader;
  entry: 'main' | 'mainImage';
  /** Its host's globals, in terms of ISF's. */
  globals?: Readonly<Record<string, ShaderGlobal>>;
  /** Directives for each pass. */
  preludes?: readonly string[];
  /** Its host shows no transparency, so it may leave anything in alpha. */
  isOpaque?: boolean;
  repeatsImages?: boolean;
  /** It is in twigl's shortest mode: the body of `main` alone, with helpers. */
  isTwiglBody?: boolean;
}

export interface IsfShader extends IsfHeader {
  dialect: Dialect;
  /** One for each pass. */
  fragments: readonly ShaderStage[];
  /** Absent where one triangle over the whole target will do. */
  vertex: ShaderStage | undefined;
  /** The port of each input and imported file, by its name. */
  ports: ReadonlyMap<string, string>;
  /** The inputs on which the size of a pass depends. */
  sizeInputs: readonly IsfInput[];
}
