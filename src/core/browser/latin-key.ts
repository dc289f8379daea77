// Shortcuts are named in Latin letters, and must work whatever script the keyboard is set to.

const PUNCTUATION: Record<string, string> = { Period: '.', Slash: '/', Minus: '-', Equal: '=' };

/** The key in lower case. One that types outside ASCII, such as Cyrillic's, is named as on a US keyboard. */
export function latinKey({ key = '', code = '' }: Partial<Pick<KeyboardEvent, 'key' | 'code'>>): string {
  const place = /^Key(.)$/.exec(code)?.[1] ?? PUNCTUATION[code];
  return (/[^ -~]/.test(key) && place ? place : key).toLowerCase();
}
