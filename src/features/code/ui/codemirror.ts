// CodeMirror, set up for GLSL. It is loaded when code is first shown.
import { autocompletion, closeBrackets, closeBracketsKeymap, completeAnyWord } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  indentOnInput,
  syntaxHighlighting,
} from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import { Compartment, EditorState, Transaction, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { LONGEST_CODE } from '../../../core/node/params';
import { textChanges } from '../../../core/patch/text';
import { PROVIDED } from '../fused';
import { BUILT_IN, KEYWORD, QUALIFIER, TYPE } from '../words';

interface CodeEditorOptions {
  label: string;
  text: string;
  oneLine: boolean;
  typed(text: string): void;
  /** Called when the typed text should be applied at once. */
  run(): void;
  tooLong(): void;
}

export interface CodeEditor {
  /** Shows text that was changed elsewhere, such as by undo or in a room. */
  show(text: string): void;
  mark(faultyLine: number | undefined, locked: boolean): void;
  goTo(line: number): void;
  /** Also removes the host from the page. */
  dispose(): void;
}

const glsl = StreamLanguage.define(
  clike({
    name: 'glsl',
    keywords: (word: string) => KEYWORD.test(word) || QUALIFIER.test(word),
    types: (word: string) => TYPE.test(word) || word === 'field',
    builtin: (word: string) => BUILT_IN.test(word) || PROVIDED.has(word) || /^(IMG|isf|gl)_/.test(word),
    blockKeywords: (word: string) => /^(if|else|for|while|do|switch|struct)$/.test(word),
    hooks: { '#': (stream: { eatWhile(match: RegExp): boolean }) => (stream.eatWhile(/\w/), 'meta') },
  } as unknown as Parameters<typeof clike>[0]),
);

const colours = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--faint)' },
  { tag: [tags.keyword, tags.meta], color: '#c9a7f5' },
  { tag: tags.typeName, color: 'var(--accent)' },
  { tag: tags.standard(tags.variableName), color: '#84d6c3' },
  { tag: [tags.number, tags.atom], color: 'var(--warning)' },
]);

const theme = EditorView.theme(
  {
    '&': { height: '100%', maxHeight: 'inherit' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { font: 'inherit', scrollbarWidth: 'thin' },
    '.cm-content': { caretColor: 'var(--text)' },
    '.cm-gutters': { border: '0', color: 'var(--faint)', background: 'var(--well)' },
    '.cm-placeholder': { color: 'var(--faint)' },
    '.faulty': { background: '#4a2527', boxShadow: 'inset 2px 0 var(--error)' },
    '&.cm-focused .cm-matchingBracket': { background: '#39445a' },
    '.cm-tooltip': { border: '0', borderRadius: 'var(--radius)', background: 'var(--raised)' },
  },
  { dark: true },
);

export function createCodeEditor(
  host: HTMLElement,
  { label, text, oneLine, typed, run, tooLong }: CodeEditorOptions,
): CodeEditor {
  const marks = new Compartment();
  const runOn = (key: string): Extension => keymap.of([{ key, run: () => (run(), true) }]);
  const multiline = [lineNumbers(), indentOnInput(), placeholder('None'), keymap.of([indentWithTab])];
  const completion = autocompletion({ override: [completeAnyWord], activateOnTyping: false, icons: false });
  // In a shadow root its styles are constructed sheets, which the content security policy allows.
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open', delegatesFocus: true });
  const view = new EditorView({
    root,
    parent: root,
    doc: text,
    extensions: [
      runOn('Mod-Enter'),
      EditorView.lineWrapping,
      oneLine ? runOn('Enter') : [multiline, completion],
      keymap.of([{ key: 'Escape', run: ({ contentDOM }) => (contentDOM.blur(), true) }]),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      [glsl, syntaxHighlighting(colours), theme, history(), bracketMatching(), closeBrackets(), marks.of([])],
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorState.changeFilter.of(({ newDoc }) => newDoc.length <= LONGEST_CODE || (tooLong(), false)),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((transaction) => transaction.docChanged && !transaction.annotation(Transaction.remote)))
          typed(state.doc.toString());
      }),
    ],
  });
  const startOf = (line: number): number => view.state.doc.line(Math.min(line, view.state.doc.lines)).from;
  return {
    show: (newText) => {
      // Only what differs is replaced, so that the cursor stays where it is.
      const changes = textChanges(view.state.doc.toString(), view.state.toText(newText).toString());
      if (changes.length === 0) return;
      const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
      view.dispatch({ changes, annotations });
    },
    mark: (line, locked) => {
      const faulty = EditorView.decorations.compute(['doc'], ({ doc }) =>
        Decoration.set(
          line && line <= doc.lines ? Decoration.line({ class: 'faulty' }).range(doc.line(line).from) : [],
        ),
      );
      view.dispatch({ effects: marks.reconfigure([faulty, EditorState.readOnly.of(locked)]) });
    },
    goTo: (line) => {
      view.dispatch({
        selection: { anchor: startOf(line) },
        effects: EditorView.scrollIntoView(startOf(line), { y: 'center' }),
      });
      view.focus();
    },
    dispose: () => {
      view.destroy();
      // CodeMirror keeps a Range in the last root that it measured, and through its host that would keep the whole panel.
      host.remove();
    },
  };
}
