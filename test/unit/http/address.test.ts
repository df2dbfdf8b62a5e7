import { expect, test } from 'vitest';
import { parseTypedAddress } from '../../../src/http/address.ts';

test.each([
  [' hooks.example.com/in ', 'https://hooks.example.com/in'],
  ['203.0.113.7/in', 'https://203.0.113.7/in'],
  ['example.com:80', 'https://example.com:80/'],
  ['localhost:5678/in', 'http://localhost:5678/in'],
  ['192.168.1.5:5678', 'http://192.168.1.5:5678/'],
  ['nas.local/in', 'http://nas.local/in'],
  ['http://example.com', 'http://example.com/'],
])('%j is read as %s', (typed, address) => {
  expect(parseTypedAddress(typed).href).toBe(address);
});
