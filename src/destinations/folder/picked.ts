import { WinnowError } from '../../page/problem.ts';
import { say } from '../../page/say.ts';
import type { Disk } from './folder.ts';

/** A folder from the File System Access API, such as an Obsidian vault. Notes must be added one at a time. */
export function pickedDisk(root: FileSystemDirectoryHandle): Disk {
  async function inFolder(path: string[], work: (folder: FileSystemDirectoryHandle) => Promise<string>) {
    try {
      let folder = root;
      for (const segment of path) folder = await folder.getDirectoryHandle(segment, { create: true });
      return await work(folder);
    } catch (error) {
      throw error instanceof DOMException ? explain(error, root.name) : error;
    }
  }

  return {
    name: root.name,
    addNote: (path, name, file, attempt) =>
      inFolder(path, async (folder) => {
        let { fileName } = attempt.progress;
        const earlier = fileName === undefined ? undefined : await find(folder, fileName);
        if (fileName !== undefined && earlier && (await earlier.text()) === (await file.text())) return fileName;
        // A write is all or nothing, so an interrupted one leaves an empty file. Anything else is not ours to replace.
        if (fileName === undefined || (earlier && earlier.size > 0)) fileName = await freeName(folder, name);
        await attempt.record({ fileName });
        return write(folder, fileName, file);
      }),
    addImage: (path, name, file) => inFolder(path, (folder) => write(folder, name, file)),
  };
}

async function freeName(folder: FileSystemDirectoryHandle, name: string): Promise<string> {
  for (let number = 0; ; number++) {
    const candidate = number === 0 ? `${name}.md` : `${name} (${number}).md`;
    if (!(await find(folder, candidate))) return candidate;
  }
}

async function find(folder: FileSystemDirectoryHandle, name: string): Promise<File | undefined> {
  try {
    return await (await folder.getFileHandle(name)).getFile();
  } catch (error) {
    if ((error as DOMException).name === 'NotFoundError') return undefined;
    throw error;
  }
}

async function write(folder: FileSystemDirectoryHandle, name: string, file: Blob): Promise<string> {
  const handle = await folder.getFileHandle(name, { create: true });
  await file.stream().pipeTo(await handle.createWritable());
  return name;
}

function explain(error: DOMException, folder: string): WinnowError {
  if (error.name === 'NotAllowedError' || error.name === 'SecurityError') {
    return new WinnowError('folder-access', say('folderNeedsPermission', folder));
  }
  if (error.name === 'NotFoundError') {
    return new WinnowError('folder-missing', say('folderMissing', folder));
  }
  return new WinnowError('write-failed', say('folderWriteFailed', folder, error.message));
}
