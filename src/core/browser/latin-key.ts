// Shortcuts are named in Latin letters, and must work whatever script the keyboard is set to.

const PUNCTUATION: Record<string, string> = { Period: '.', Slash: '/', Minus: '-', Equal: '=' };

/** Returns the key in lower case. A key that types a non-ASCII character is named as on a US keyboard. */
export function latinKey({ key = '', code = '' }: Partial<Pick<KeyboardEvent, 'key' | 'code'>>): string {
  const usKey = /^Key(.)$/.exec(code)?.[1] ?? PUNCTUATION[code];
  return (/[^ -~]/.test(key) && usKey ? usKey : key).toLowerCase();
}
