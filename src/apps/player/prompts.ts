// The nodes' notices, in a page that an audience sees. They show only while the pointer moves, and errors are logged.
import type { Notice } from '../../core/node/devices';

const MOST_SHOWN = 4;
const SHOWN_MILLISECONDS = 4000;

export class Prompts {
  readonly element = Object.assign(document.createElement('div'), { className: 'prompts', hidden: true });
  #shownJson = '';
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    for (const type of ['pointermove', 'pointerdown']) addEventListener(type, () => this.#reveal());
  }

  update(notices: readonly (Notice & { node: string })[]): void {
    const shown = notices.filter(({ severity, action }) => action ?? severity === 'error').slice(0, MOST_SHOWN);
    if (JSON.stringify(shown) === this.#shownJson) return;
    this.#shownJson = JSON.stringify(shown);
    const rows = shown.map(({ node, severity, message, action }) => {
      if (severity === 'error') console.error(new Date(), node, message);
      const row = Object.assign(document.createElement('p'), { textContent: message });
      if (action)
        row.append(
          Object.assign(document.createElement('button'), { textContent: action.label, onclick: () => action.run() }),
        );
      return row;
    });
    this.element.replaceChildren(...rows);
  }

  #reveal(): void {
    this.element.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.element.hidden = true), SHOWN_MILLISECONDS);
  }
}
