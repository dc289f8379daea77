// Asks what a file is meant to be, and reports what was guessed or left out.
import { effect } from '@preact/signals';
import type { VNode } from 'preact';
import type { Question } from '../../core/files/kind';
import { counted } from '../../core/node/names';
import { Refusal } from '../../core/patch/refusal';
import { showSheet, sheet, closeSheet, say } from '../overlays';

/** With more messages than this, a toast counts them and a sheet lists them. */
const MOST_TOASTS = 2;
const MOST_ROWS = 500;

/** Rejects with a `Refusal` if the sheet is closed without an answer. */
export function ask({ message, options }: Question, title = 'Opening files'): Promise<string> {
  return new Promise((resolve, reject) => {
    const Content = (): VNode => (
      <div class="body">
        <p>{message}</p>
        <div class="nodes">
          {options.map(({ id, label }) => (
            <button key={id} onClick={() => (resolve(id), closeSheet())}>
              {label}
            </button>
          ))}
        </div>
      </div>
    );
    showSheet({ title, name: 'about-files', Content });
    const stop = effect(() => {
      if (sheet.value?.Content === Content) return;
      reject(new Refusal(`${message} Nothing was chosen, so it was left out.`));
      stop();
    });
  });
}

export function report(refusals: readonly string[], notes: readonly string[]): void {
  const messages = [...refusals, ...notes];
  const Content = (): VNode => (
    <ul class="body">
      {messages.slice(0, MOST_ROWS).map((message) => (
        <li>{message}</li>
      ))}
      {messages.length > MOST_ROWS && <li>There are {messages.length - MOST_ROWS} more.</li>}
    </ul>
  );
  if (messages.length > MOST_TOASTS) {
    const summary =
      refusals.length > 0
        ? `${counted(refusals.length, 'file')} could not be opened.`
        : `${notes[0]} There is more to know.`;
    const run = (): void => showSheet({ title: 'About these files', name: 'about-files', Content });
    return say(refusals.length > 0 ? 'error' : 'info', summary, { label: 'Show all', run });
  }
  for (const message of refusals) say('error', message);
  // A toast with a button stays until it has been read.
  for (const message of notes) say('info', message, { label: 'OK', run: () => {} });
}
