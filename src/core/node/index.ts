// Everything that a node file imports from the program.
export {
  defineField,
  defineLayout,
  defineProcess,
  defineRule,
  defineValue,
  type InputGlsl,
  type InputValues,
} from './define';
export { SCREEN, type BufferGlsl, type BufferSpec, type InputQueries, type Once, type Size } from './definition';
export type { Notice, Picture } from './devices';
export { fit, fitted, fittedScale } from './fit';
export { edges, resolution, stageBuffer, withRows } from './flat';
export { FloatsFeed } from './floats-feed';
export { float, vec } from './glsl';
export { portList } from './list';
export { Memo, memoOf } from './memo';
export { parseKernel } from './kernel-text';
export { REFERENCE_COUNT, weighted, pointBuffer, seedOf } from './population';
export {
  angle,
  anything,
  asset,
  choice,
  colour,
  count,
  field,
  layout,
  motion,
  number,
  output,
  points,
  reading,
  reset,
  rule,
  scene,
  withoutFields,
  text,
  time,
  toggle,
  trigger,
  vector,
} from './ports';
export { NO_SCENE, type Scene } from './scene';
export {
  NO_EVENTS,
  NO_LEDS,
  STEP_SECONDS,
  clamp,
  eased,
  parseColour,
  wrap,
  type Colour,
  type Layout,
  type Vector,
} from './values';
