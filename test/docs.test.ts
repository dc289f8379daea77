import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { POLICY } from '../src/core/host/policy';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

const prose = (path) => readFileSync(path, 'utf8').replace(/^```[^]*?^```/gm, '');

/** As GitHub names them. */
const anchorsOf = (path) =>
  [...prose(path).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [
    ...prose(page)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\((?!\w+:)([^)]+)\)/g),
  ].map(([, link]) => link);

function resolves(page, link) {
  const [file, anchor] = link.split('#');
  const path = file ? join(dirname(page), file) : page;
  return existsSync(path) && (anchor === undefined || anchorsOf(path).includes(anchor));
}

test.each(PAGES)('every link in %s leads to a file, and to a heading in it', (page) => {
  expect(linksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
});

test('a link to a missing file or heading is noticed', () => {
  const links = ['docs/limits.md#files', 'docs/limits.md#nothing', 'docs/nothing.md'];
  expect(links.map((link) => resolves('README.md', link))).toEqual([true, false, false]);
});

test('the README leads to every page', () => {
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test('the manual gives static hosts the header that our servers send', () => {
  expect(readFileSync('docs/hosting.md', 'utf8')).toContain(`Content-Security-Policy: ${POLICY}\n`);
});
