// Writes `<file>.br` beside each file that is named.

import { readFile, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";

async function compress(file: string) {
  await writeFile(`${file}.br`, await promisify(brotliCompress)(await readFile(file)));
}

await Promise.all(process.argv.slice(2).map(compress));
