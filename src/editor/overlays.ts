// What floats above the editor: one menu or palette at a time, one sheet, and passing messages.
import { signal, type ReadonlySignal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import type { Notice } from '../core/node/devices';
import type { WireKind } from '../core/node/values';
import { Refusal } from '../core/patch/refusal';
import type { Pair } from '../core/patch/schema';
import { causeOf } from '../core/storage/stores';

export interface MenuItem {
  label: string;
  /** A shortcut, or a word of explanation. */
  hint?: string;
  socket?: WireKind;
  checked?: boolean;
  run(): void;
}

export interface MenuSection {
  title?: string;
  items: readonly MenuItem[];
}

/** A line of a palette. */
export interface Choice {
  title: string;
  group: string;
  hint?: string;
  doc?: string;
  /** The type of the node that it adds, whose picture is shown beside it. */
  nodeType?: string;
  aliases?: readonly string[];
  run(): void;
}

export interface Sheet {
  title: string;
  /** The sheet's CSS class. */
  name: string;
  Content: FunctionComponent;
}

/** `at` is in the window's pixels. */
export type Overlay =
  | { kind: 'menu'; at: Pair; sections: readonly MenuSection[] }
  | { kind: 'palette'; at: Pair; label: string; prompt: string; choices: ReadonlySignal<readonly Choice[]> };

type Toast = Pick<Notice, 'severity' | 'message' | 'action'>;

export const overlay = signal<Overlay | undefined>(undefined);
export const sheet = signal<Sheet | undefined>(undefined);
export const toasts = signal<readonly Toast[]>([]);

const TOAST_MILLISECONDS = 6000;
const NOTICEABLE_MILLISECONDS = 1000;
const MAX_TOASTS = 3;

export function showMenu(at: Pair, ...sections: MenuSection[]): void {
  overlay.value = { kind: 'menu', at, sections: sections.filter(({ items }) => items.length > 0) };
}

export function showSheet(shown: Sheet): void {
  sheet.value = shown;
}

export function closeSheet(): void {
  sheet.value = undefined;
}

/** Where a menu opens from a button. */
export function positionBelow(event: Event): Pair {
  const { left, bottom } = (event.currentTarget as Element).getBoundingClientRect();
  return [left, bottom + 4];
}

/** Shows a toast. An error, or a toast with a button, stays until it is dismissed. */
export function say(severity: Toast['severity'], message: string, action?: Toast['action']): void {
  const toast = { severity, message, action };
  toasts.value = [...toasts.value.filter((other) => other.message !== message), toast].slice(-MAX_TOASTS);
  if (severity !== 'error' && !action) setTimeout(() => dismiss(toast), TOAST_MILLISECONDS);
}

/** Shows a message for as long as the work lasts, if that is long enough to notice. */
export function withProgressToast<Result>(message: string, work: Promise<Result>): Promise<Result> {
  const toast: Toast = { severity: 'info', message };
  const timer = setTimeout(() => (toasts.value = [...toasts.value, toast]), NOTICEABLE_MILLISECONDS);
  return work.finally(() => {
    clearTimeout(timer);
    dismiss(toast);
  });
}

export function dismiss(toast: Toast): void {
  toasts.value = toasts.value.filter((other) => other !== toast);
}

export function sayWarning(message: string): void {
  say('warning', message);
}

/** Tells the user of bad input. Any other error is a bug, and is rethrown. */
export function sayRefusal(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
  say('error', error.message);
}

/** Tells the user of bad input, or else that storing has failed. */
export function sayFailure(error: unknown): void {
  say('error', error instanceof Refusal ? error.message : `That could not be stored. ${causeOf(error)}`);
}
