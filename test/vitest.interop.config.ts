// Checks against other people's programs and files. They need tshark, or take minutes, so they are apart from `npm test`.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/**/*.interop.ts'], testTimeout: 120_000, fileParallelism: false },
});
