// Part of the CommonJS build. Jest's sandbox cannot load a package that is only an ES module, so
// Node's own loader, outside the sandbox, loads those.
const { runInThisContext } = require("node:vm");

const outside = runInThisContext("process").getBuiltinModule("module").createRequire(__filename);
const preloaded = new Map();

exports.requireFor = (inside, esmOnly) => (name) =>
  esmOnly.includes(name) ? (preloaded.get(name) ?? outside(name)) : inside(name);

/** It works only in the copy of this file that Node itself has loaded. */
exports.import = (name) => import(name);

/** A package that awaits as it loads cannot be required. */
exports.preload = async (names) => {
  for (const name of names) {
    preloaded.set(name, { __esModule: true, ...(await outside(__filename).import(name)) });
  }
};
