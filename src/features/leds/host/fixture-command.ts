// `fieldwork fixture`: reads a lamp's profile and says what each channel of each mode does.
import { basename, dirname, resolve } from 'node:path';
import { sampleOf } from '../../../core/files/sample';
import { openFile } from '../../../core/host/files';
import { printable } from '../../../core/host/terminal';
import { tooLarge } from '../../../core/patch/read';
import { Refusal } from '../../../core/patch/refusal';
import type { Role, Channel } from '../lamps/channels';
import { GDTF_ADVICE, isGdtf } from '../lamps/files';
import { readProfile } from '../lamps/profile';
import { MOST_PROFILE_BYTES } from '../lamps/profile/profile';

/** Of the roles that a Lamps node knows, these are plain knobs or more than another program needs. */
const UNREPORTED: readonly Role[] = ['wheel', 'hue', 'saturation', 'fog', 'unused'];

function reportedRole({ role, fine }: Channel): string {
  if (fine) return ['pan', 'tilt', 'dimmer'].includes(role) ? `${role}Fine` : 'other';
  return UNREPORTED.includes(role) ? 'other' : role;
}

export async function showFixture(path: string, { json }: { json?: boolean }): Promise<void> {
  const content = await openFile(path);
  const file = await sampleOf({ path, content });
  if (isGdtf(file)) throw new Refusal(`${path} is a GDTF fixture. ${GDTF_ADVICE}`);
  if (content.size > MOST_PROFILE_BYTES) throw tooLarge(path, content.size, MOST_PROFILE_BYTES);
  if (content.size === 0) throw new Refusal(`${path} is empty.`);
  const { maker, name, modes } = readProfile(file.text, path);
  const report = {
    maker: maker || basename(dirname(resolve(path))),
    name,
    modes: modes.map((mode) => ({
      name: mode.name,
      channels: mode.channels.map((channel) => ({ name: channel.name, role: reportedRole(channel) })),
    })),
  };
  if (json) return console.log(JSON.stringify(report));
  const lines = report.modes.flatMap((mode) => [
    `  ${mode.name}`,
    ...mode.channels.map((channel, at) => `    ${String(at + 1).padStart(3)}  ${channel.name}: ${channel.role}`),
  ]);
  for (const line of [`${report.maker} ${name}`, ...lines]) console.log(printable(line));
}
