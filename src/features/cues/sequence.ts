// The agents paper's timed sequence: a name on one line and its duration on the next, over and over.
import { parseNumber, quote } from '../../core/node/params';
import { Refusal } from '../../core/patch/refusal';
import type { Patch } from '../../core/patch/schema';
import { addCue } from './edits';
import { MOST_ENTRIES } from './sections';

interface SequenceEntry {
  name: string;
  seconds: number;
}

const FADE_SECONDS = 1;

/** Seconds, with or without their unit, or minutes and seconds. */
function secondsOf(text: string): number | undefined {
  const [, minutes = '0', rest = ''] = /^(?:(\d+):)?(.*?)(?: ?(?:s|secs?|seconds?)\.?)?$/is.exec(text) ?? [];
  const seconds = parseNumber(rest);
  return seconds === undefined || seconds < 0 || !Number.isFinite(seconds) ? undefined : 60 * Number(minutes) + seconds;
}

export function readSequence(text: string, file: string): SequenceEntry[] {
  const all = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ text: line.trim().replace(/^"(.*)"$/, '$1'), line: index + 1 }));
  const lines = all.filter((line) => line.text !== '' && !line.text.startsWith('#'));
  if (lines.length > 2 * MOST_ENTRIES.cues + 1)
    throw new Refusal(`${file} has more than ${MOST_ENTRIES.cues} entries, which is the limit.`);
  // A title above the list makes the number of lines odd, and is followed by a name instead of a duration.
  if (lines.length % 2 === 1 && lines.length > 2 && secondsOf(lines[1]?.text ?? '') === undefined) lines.shift();
  if (lines.length === 0) throw new Refusal(`${file} is empty.`);
  return lines.flatMap(({ text: name, line }, index) => {
    if (index % 2 === 1) return [];
    const next = lines[index + 1];
    if (!next) throw new Refusal(`${file} line ${line}: ${quote(name)} has no duration on the line after it.`);
    const seconds = next.text.length < 40 ? secondsOf(next.text) : undefined;
    if (seconds === undefined)
      throw new Refusal(`${file} line ${next.line}: expected a duration in seconds but found ${quote(next.text)}.`);
    return { name, seconds };
  });
}

/** Adds a cue for each entry, recalling the preset of that name. Returns the names that no preset has. */
export function addSequence(patch: Patch, sequence: readonly SequenceEntry[]): string[] {
  const presets = new Map(Object.entries(patch.presets ?? {}).map(([id, { name }]) => [name.trim().toLowerCase(), id]));
  const unknown = new Set<string>();
  for (const { name, seconds } of sequence) {
    // The paper's names are file names, so a folder and an extension are ignored.
    const bare = name.replace(/^.*[\\/]/s, '').replace(/\.[a-z]\w{0,3}$/i, '');
    const preset = presets.get(name.toLowerCase()) ?? presets.get(bare.toLowerCase());
    if (!preset) unknown.add(bare);
    addCue(patch, { name: bare, fade: Math.min(FADE_SECONDS, seconds), follow: seconds, ...(preset && { preset }) });
  }
  return [...unknown];
}
