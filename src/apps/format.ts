// The sections that features add to a patch. Every app has them all, so that each reads and merges a patch alike.
import type { Patch } from '../core/patch/schema';
import type { Section } from '../core/patch/section';
import { patchFormat, type CoreSections } from '../core/patch/sections';
import { CUE_SECTIONS } from '../features/cues/sections';
import { MIDI_SECTIONS } from '../features/midi/sections';
import { TIMELINE_SECTIONS } from '../features/timeline/sections';

/** A key of `Patch` that is missing here does not compile. */
const SECTIONS: Record<Exclude<keyof Patch, keyof CoreSections | 'format' | 'version'>, Section> = {
  ...CUE_SECTIONS,
  ...TIMELINE_SECTIONS,
  ...MIDI_SECTIONS,
};

export const format = patchFormat(SECTIONS);
