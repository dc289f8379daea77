// Which part of a field a material or a surface takes.
import { choice, type ChoicePort } from '../../core/node/ports';

export function area(): ChoicePort<'square' | 'stage'> {
  return choice('Takes the square in the middle of the field, from -1 to 1, or the whole stage.', ['square', 'stage']);
}
