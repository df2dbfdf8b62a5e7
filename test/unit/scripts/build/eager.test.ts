import { expect, test } from 'vitest';
import { parenthesiseFunctions } from '../../../../scripts/build/eager.ts';

const run = (code) => new Function(`${code}; return result`)();

test.each(
  Object.entries({
    'a call before the declaration': 'const result = twice(2); function twice(n) { return 2 * n }',
    'a nested declaration after a return': 'function f() { return g(); function g() { return 3 } } const result = f()',
    'a declaration in a block, whose name stays there':
      'let f = 1; { function g() { return 5 } f += g() } const result = f',
    'a class of methods':
      'class A { constructor(n) { this.n = n } *up() { yield this.n + 1 } static of(n) { return new A(n) } } const result = [...A.of(1).up()]',
    'a class with a getter, a parent or private names':
      'class A { #n = 2; constructor() {} get n() { return this.#n } } class B extends A { m() { return super.n } } const result = new B().m()',
    'methods and getters of an object':
      'const o = { n: 4, m(k) { return this.n + k }, get g() { return 1 }, *each() { yield 7 }, ["c"]() { return 8 } }; const result = [o.m(o.g), ...o.each(), o.c()]',
    'arrows and their this':
      'const o = { n: 6, m() { return [1].map((k) => () => k + this.n)[0]() } }; const result = o.m()',
    'a directive': 'function f() { "use strict"; return g(); function g() { return typeof this } } const result = f()',
    'text outside ASCII': 'const é = "😀"; function f() { return é } const result = f()',
  }),
)('keeps the meaning of %s', (_, code) => {
  expect(run(parenthesiseFunctions(code))).toEqual(run(code));
});

test('puts declarations, methods and arrows in parentheses', () => {
  const code = parenthesiseFunctions('function f() {} class A { constructor() {} m() {} } const g = () => 1');
  expect(code.match(/= \((?:function|\(\) =>)/g)).toHaveLength(4);
});
