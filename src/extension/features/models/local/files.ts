import { clear, createStore, get, setMany } from 'idb-keyval';
import { type Bytes, checkedFiles, type ModelFiles } from '../../../../providers/local/files.ts';

const store = createStore('winnow-local-model', 'files');

/** Stores all the files or none. */
export function storeFiles(files: ModelFiles): Promise<void> {
  return setMany(Object.entries(files), store);
}

export function readStoredFiles(): Promise<ModelFiles> {
  return checkedFiles((name) => get<Bytes>(name, store));
}

export function removeFiles(): Promise<void> {
  return clear(store);
}
