// An ISF shader once its text has been read.
import type { IsfHeader, IsfInput } from './header';
import type { ShaderStage } from './stage';

export interface IsfShader extends IsfHeader {
  shadertoy: boolean;
  fragment: ShaderStage;
  /** Absent where one triangle over the whole target will do. */
  vertex: ShaderStage | undefined;
  /** The port of each input and imported image, by its name in the shader. */
  ports: ReadonlyMap<string, string>;
  /** The inputs on which the size of a pass depends. */
  sizeInputs: readonly IsfInput[];
}
