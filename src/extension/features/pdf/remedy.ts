/** The failures that the user can put right in the popup, and how. */
const REMEDIES: Record<string, 'password' | 'site' | 'file'> = {
  'pdf-password': 'password',
  'pdf-wrong-password': 'password',
  'pdf-site': 'site',
  'pdf-file': 'file',
  pdf: 'file',
};

export const remedyFor = (code = ''): 'password' | 'site' | 'file' | undefined => REMEDIES[code];
