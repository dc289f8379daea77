// How a picture from outside is laid on the stage.
import type { PictureGlsl } from './definition';
import { choice, type ChoicePort } from './ports';

type Fit = 'cover' | 'contain' | 'stretch';

export function fit(initial: Fit): ChoicePort<Fit> {
  const doc = 'Fills the stage and crops the picture, shows all of the picture, or distorts it to do both.';
  return choice(doc, ['cover', 'contain', 'stretch'], { default: initial });
}

/** The picture's colour at a `vec2` position on the stage. */
export function fitted(picture: PictureGlsl, how: Fit, position: string): string {
  return picture(`0.5 + ${position} * ${fittedScale(picture, how)}`);
}

/** A `vec2`: the share of the picture's width and height that one unit of the stage spans. */
export function fittedScale(picture: PictureGlsl, how: Fit): string {
  const height = `${how === 'cover' ? 'max' : 'min'}(1.0, STAGE.x / ${picture.aspect})`;
  const corner = how === 'stretch' ? 'STAGE' : `(vec2(${picture.aspect}, 1.0) * ${height})`;
  return `(0.5 / ${corner})`;
}
