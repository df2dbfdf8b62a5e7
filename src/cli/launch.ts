#!/usr/bin/env node
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { Script } from 'node:vm';

// Compiling the program takes longer than clipping most pages. So the build runs it once and keeps the engine's
// bytecode, and this starts it from there. With another version of Node than the build's, it compiles as usual.

const isRecording = process.env.WINNOW_RECORD_BYTECODE === '1';

function load(file: string): unknown {
  const required = createRequire(file);
  const bytecode = `${file}.${process.version}-${process.platform}-${process.arch}.bin`;
  if (required.cache[file] || !(isRecording || existsSync(bytecode))) return required(file);
  const cachedData = isRecording ? undefined : readFileSync(bytecode);
  const script = new Script(Module.wrap(readFileSync(file, 'utf8')), { filename: file, cachedData });
  // By the end, it holds every function that has run.
  if (isRecording) process.on('exit', () => writeFileSync(bytecode, script.createCachedData()));
  const module = new Module(file);
  required.cache[file] = module;
  const require = (name: string): unknown =>
    name.startsWith('./') ? load(resolve(dirname(file), name)) : required(name);
  script.runInThisContext()(module.exports, require, module, file, dirname(file));
  module.loaded = true;
  return module.exports;
}

load(resolve(import.meta.dirname, 'main.js'));
