// An ISF shader once its text has been read.
import type { Header, Input } from './header';
import type { Stage } from './stage';

export interface IsfShader extends Header {
  toy: boolean;
  fragment: Stage;
  /** Absent where one triangle over the whole target will do. */
  vertex: Stage | undefined;
  /** The port of each input and imported image, by its name in the shader. */
  ports: ReadonlyMap<string, string>;
  /** The inputs on which the size of a pass depends. */
  sizing: readonly Input[];
}
