// Resolves the relative imports of a program's copy against its original, TWINJUDGE_SOURCE.
'use strict';
const { realpathSync } = require('node:fs');
const { registerHooks } = require('node:module');
const path = require('node:path');
const { pathToFileURL } = require('node:url');

const copyUrl = pathToFileURL(realpathSync(process.argv[1])).href;
const sourcePath = process.env.TWINJUDGE_SOURCE;

registerHooks({
  resolve(specifier, context, resolveNext) {
    if (context.parentURL !== copyUrl || !/^\.\.?(\/|$)/.test(specifier)) return resolveNext(specifier);
    const isRequire = [...context.conditions].includes('require');
    return resolveNext(
      isRequire ? path.join(path.dirname(sourcePath), specifier) : new URL(specifier, pathToFileURL(sourcePath)).href,
    );
  },
});
