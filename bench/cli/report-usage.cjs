// Loaded before a program that is being measured. It writes what the process used to the pipe after standard error.
process.on('exit', () => require('node:fs').writeSync(3, JSON.stringify(process.resourceUsage())));
