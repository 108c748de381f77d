// The licences of others' code that the site and the offline file contain.
import { readdirSync, readFileSync } from "node:fs";
import { version } from "pyodide";
import type { Files } from "../worker/pack.ts";

const PREFACE = `Squarely contains the following software by others.

Pyodide ${version}, by the Pyodide contributors, under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/). Source, with the notices of the libraries built into it:
https://github.com/pyodide/pyodide

Python, copyright (c) 2001 Python Software Foundation, all rights reserved, under the
PSF License Agreement (https://docs.python.org/3/license.html).

Pyodide, Python and numpy are shipped as bytecode, without their documentation and without the
modules that Squarely does not use. A few of their files are changed to start sooner, as
web/patches/libraries.py in Squarely's source sets out.
`;

const LICENCE = /\.dist-info\/(licenses\/|(?=LICENSE))/;
const UNSHIPPED_PARTS = /\/(random|fft|x86-simd-sort|svml)\//;

export function notices(wheelFiles: Files): string {
  const ofWheels = [...wheelFiles]
    .filter(([path]) => LICENCE.test(path) && !UNSHIPPED_PARTS.test(path))
    .map(([path, text]) => section(path.replace(LICENCE, ": "), text));
  return [PREFACE, ...ofWheels, ...ofNodePackages()].join("\n");
}

function ofNodePackages(): string[] {
  const lock = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.entries<{ dev?: boolean; version: string }>(lock.packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .flatMap(([folder, { version }]) =>
      readdirSync(folder)
        .filter((name) => /^licen[cs]e/i.test(name))
        .map((name) => {
          const title = `${folder.replace("node_modules/", "")} ${version}`;
          return section(title, readFileSync(`${folder}/${name}`));
        }),
    );
}

function section(title: string, text: Uint8Array): string {
  return `\n===== ${title} =====\n\n${Buffer.from(text).toString().trim()}\n`;
}
