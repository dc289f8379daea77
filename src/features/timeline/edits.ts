// The things that can be done to a timeline. Each changes a draft in place.
import { current, isDraft } from 'immer';
import { clamp } from '../../core/node/values';
import { copy } from '../../core/patch/copy';
import { assignOrDelete } from '../../core/patch/edits';
import type { Patch } from '../../core/patch/schema';
import { LONGEST_SECONDS, checkSize, type Key, type Timeline, type Track } from './sections';

/** Keys on one track that are nearer than this are at the same time, and the newer replaces the older. */
const SAME_TIME_SECONDS = 0.001;

/** The ids of some keys, by the target of their track. */
export type KeyIds = ReadonlyMap<string, ReadonlySet<string>>;

export function timelineOf(patch: Patch): Timeline {
  patch.timeline ??= { tracks: {} };
  return patch.timeline;
}

function trackOf(patch: Patch, target: string): Track {
  const timeline = timelineOf(patch);
  timeline.tracks ??= {};
  timeline.tracks[target] ??= { keys: {} };
  return timeline.tracks[target];
}

/** Random, so that keys which two people add at once do not collide. */
function freshKeyId(keys: Track['keys']): string {
  const id = `k${Math.random().toString(36).slice(2, 8)}`;
  return id in keys ? freshKeyId(keys) : id;
}

/** A track's keys as they now are. Reading each through a draft would be slow. */
function plainKeys({ keys }: Track): [string, Key][] {
  return Object.entries(isDraft(keys) ? current(keys) : keys);
}

export function roundedTime(seconds: number): number {
  return Number(clamp(seconds, 0, LONGEST_SECONDS).toFixed(6));
}

/** A setting of `undefined` is removed. */
export function setTimeline(patch: Patch, changes: Partial<Timeline>): void {
  assignOrDelete(timelineOf(patch), changes);
}

/** Adds keys, and the track if it is new. A key that is already at such a time takes the new value. Returns their ids. */
export function putKeys(patch: Patch, target: string, added: readonly Key[]): string[] {
  const track = trackOf(patch, target);
  const slot = (seconds: number): number => Math.round(seconds / SAME_TIME_SECONDS);
  const existing = new Map(plainKeys(track).map(([id, { at }]) => [slot(at), id]));
  const ids = added.map((key) => {
    const id = existing.get(slot(key.at)) ?? freshKeyId(track.keys);
    const old = track.keys[id];
    track.keys[id] = copy({ ...old, ...key, at: old?.at ?? roundedTime(key.at) });
    return id;
  });
  checkSize(timelineOf(patch));
  return ids;
}

export function replaceTrack(patch: Patch, target: string, added: readonly Key[]): Timeline {
  const keys: Track['keys'] = {};
  for (const key of added) keys[freshKeyId(keys)] = { ...key, at: roundedTime(key.at) };
  trackOf(patch, target).keys = keys;
  return timelineOf(patch);
}

/** Gives keys, by their ids, new times, values or eases. One that has gone meanwhile stays gone. */
export function changeKeys(patch: Patch, target: string, changed: Readonly<Record<string, Key>>): void {
  const keys = patch.timeline?.tracks?.[target]?.keys ?? {};
  for (const [id, key] of Object.entries(changed)) if (id in keys) keys[id] = copy({ ...key, at: roundedTime(key.at) });
}

export function removeKeys(patch: Patch, ids: KeyIds): void {
  for (const [target, ofTrack] of ids) for (const id of ofTrack) delete patch.timeline?.tracks?.[target]?.keys[id];
}

export function removeKeysBetween(patch: Patch, target: string, from: number, to: number): void {
  const track = trackOf(patch, target);
  for (const [id, { at }] of plainKeys(track)) if (at >= from && at <= to) delete track.keys[id];
}

export function removeTrack(patch: Patch, target: string): void {
  delete patch.timeline?.tracks?.[target];
}

export function setMuted(patch: Patch, target: string, muted: boolean): void {
  if (muted) trackOf(patch, target).muted = true;
  else delete trackOf(patch, target).muted;
}
