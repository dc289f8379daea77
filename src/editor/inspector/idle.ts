// Why an input does nothing under its node's present settings, if it does not.
import type { Definition } from '../../core/node/definition';
import type { Values } from '../../core/node/values';
import type { PatchNode } from '../../core/patch/schema';
import { labelOf } from '../words';

export function whyIdle(node: PatchNode, { inputs }: Definition, name: string, values: Values): string | undefined {
  const port = inputs[name];
  const isWired = (input: string): boolean => node.inputs?.[input] !== undefined;
  const [setting] =
    Object.entries(port?.only ?? {}).find(([other, allowed]) => !allowed.some((value) => value === values[other])) ??
    Object.entries(port?.idleAt ?? {}).find(([other, value]) => !isWired(other) && values[other] === value) ??
    [];
  if (setting) return `Does nothing while ${labelOf(setting, inputs[setting])} is ${String(values[setting])}.`;
  if (port?.with && !isWired(port.with)) return `Does nothing until ${labelOf(port.with, inputs[port.with])} is wired.`;
  return undefined;
}
