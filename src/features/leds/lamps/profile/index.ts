// Reads a lamp's profile in either format.
import { parseJson } from '../../../../core/patch/parse';
import { tooLarge } from '../../../../core/patch/read';
import { Refusal } from '../../../../core/patch/refusal';
import { readOfl } from './ofl';
import { type Profile, MOST_PROFILE_BYTES } from './profile';
import { readQlc } from './qlc';
export { writeChannels } from './profile';

export function readProfile(text: string, path: string): Profile {
  if (text.length > MOST_PROFILE_BYTES) throw tooLarge(path, text.length, MOST_PROFILE_BYTES);
  const notOne = new Refusal(`${path} is no profile of the Open Fixture Library or of QLC+.`);
  const profile = /^\s*</.test(text) ? readQlc(text, path) : readOfl(parseJson(text, path, notOne), path);
  const modes = profile.modes.filter(({ channels }) => channels.length > 0);
  if (modes.length === 0) throw new Refusal(`${path} has no mode with any channels.`);
  return { ...profile, modes };
}
