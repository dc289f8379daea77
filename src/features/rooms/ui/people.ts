// How a person in a room is named and coloured.
import { passColour } from '../../../editor/theme';
import type { Person } from '../presence';

export function nameOf({ name, leader }: Pick<Person, 'name' | 'leader'>): string {
  return name.trim() || (leader ? 'Leader' : 'Guest');
}

export function colourOf({ seat = 0 }: Person): string {
  return passColour(seat + 1);
}
