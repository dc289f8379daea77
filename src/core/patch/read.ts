// Validates a patch from any source, or throws a `Refusal` that gives the cause.

import * as v from 'valibot';
import { LIMITS, megabytes } from './limits';
import { migrate } from './migrations';
import { Refusal } from './refusal';
import { FORMAT, VERSION, type Patch } from './schema';
import type { PatchFormat } from './sections';

/** Validates parsed data as a patch, and migrates it if it is of an earlier version. */
export function acceptPatch(input: unknown, name: string, format: PatchFormat): Patch {
  if (!isObject(input) || input.format !== FORMAT) throw notAPatch(name);
  if (typeof input.version === 'number' && input.version > VERSION) {
    throw new Refusal(
      `${name} was saved by a newer Fieldwork (format ${input.version}; this one reads ${VERSION}). Update Fieldwork to open it.`,
    );
  }
  checkStorable(input, name, 1);
  const data = migrate(input) as Record<string, unknown>;
  if (data.version !== VERSION) throw new Refusal(`${name}: version must be a whole number from 1 to ${VERSION}.`);
  const graphs = ownersOfNodes(data);
  for (const [key, { limit }] of Object.entries(format.sections)) {
    if (limit === undefined) continue;
    const count = graphs.reduce((sum, { [key]: all }) => sum + (isObject(all) ? Object.keys(all).length : 0), 0);
    if (count > limit) throw new Refusal(`${name} has ${count} ${key}; the limit is ${limit}.`);
  }
  const [issue] = v.safeParse(format.schema, data, { abortEarly: true }).issues ?? [];
  if (issue) throw new Refusal(`${name}: ${v.getDotPath(issue)} ${issue.message}.`);
  // The input is returned rather than the parser's copy, so that nothing we do not know is dropped.
  return data as unknown as Patch;
}

/** Whatever in unvalidated data may have `nodes`: the patch, its subpatches, and the nodes that hold others. */
export function ownersOfNodes(data: Record<string, unknown>): Record<string, unknown>[] {
  const entriesOf = (all: unknown): Record<string, unknown>[] => Object.values(all ?? {}).filter(isObject);
  const owners = [data, ...entriesOf(data.subpatches)];
  for (const owner of owners) for (const node of entriesOf(owner.nodes)) if (node.nodes) owners.push(node);
  return owners;
}

export function tooLarge(name: string, bytes: number, limit: number): Refusal {
  return new Refusal(`${name} is ${megabytes(bytes)}; the limit is ${megabytes(limit)}.`);
}

export function notAPatch(name: string): Refusal {
  return new Refusal(`${name} is not a Fieldwork patch, which is a JSON object with "format": "${FORMAT}".`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Bounds the nesting, and refuses the keys and numbers that would not survive being saved. */
function checkStorable(value: unknown, name: string, depth: number, maxDepth: number = LIMITS.nesting): void {
  if (!isObject(value)) return;
  if (depth > maxDepth) throw new Refusal(`${name} is nested more than ${LIMITS.nesting} levels deep.`);
  for (const key of Object.keys(value)) {
    if (key in Object.prototype || key === 'prototype') {
      throw new Refusal(`${name} uses "${key}" as a name, which is reserved. Rename it.`);
    }
    if (typeof value[key] === 'number' && !Number.isFinite(value[key])) {
      throw new Refusal(`${name}: "${key}" is ${value[key]}, which a patch cannot hold.`);
    }
    // An embedded parent is a whole patch one level down, so it is allowed one more level.
    checkStorable(value[key], name, depth + 1, depth === 1 && key === 'parent' ? maxDepth + 1 : maxDepth);
  }
}
