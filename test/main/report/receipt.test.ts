import { beforeAll, expect, test } from 'vitest';
import { publishResult } from '../../../main/publication/publish.ts';
import { parseReceipt, receiptJson, type Provenance } from '../../../main/report/receipt.ts';
import { verifyReceipt } from '../../../main/report/verify.ts';
import type { Ledger } from '../../../shared/import/ledger.ts';
import { InputError } from '../../../shared/input-error.ts';
import { audit, groupedNetwork } from '../../support/audits.ts';

const network = groupedNetwork(
  [
    ['__proto__', 200],
    ['blue', 150],
  ],
  0.6,
);
const ledgerOf = (name: string, sha256: string) =>
  ({ inputs: [{ name, bytes: 10, sha256 }], tables: [{ read: 7, decisions: [] }], notes: ['As read.'] }) as Ledger;

let run: Provenance;
let json: string;
beforeAll(async () => {
  run = {
    result: await audit(network, { experiments: ['partial', 'mixing'] }),
    ledger: ledgerOf('leak.csv', 'aa'),
    recipe: {},
    version: '1.0.0',
  };
  json = receiptJson({ ...run, result: publishResult(run.result) });
});

test('a rerun from the receipt’s own settings verifies', async () => {
  const receipt = parseReceipt(`\ufeff${json}`, 'receipt.json');
  const result = await audit(network, receipt.settings);
  const { matches, text } = verifyReceipt(receipt, { result, ledger: run.ledger, version: '1.0.0' });
  expect(matches).toBe(true);
  expect(text).toMatch(/All [\d,]+ numbers match/);
});

test('one edited number is found and named, whatever its class is called', () => {
  const edited = JSON.parse(json);
  Object.getOwnPropertyDescriptor(edited.result.partial.points[1].classes, '__proto__')!.value.recall += 0.001;
  const { matches, text } = verifyReceipt(parseReceipt(JSON.stringify(edited), 'receipt.json'), run);
  expect(matches).toBe(false);
  expect(text).toContain('differ in 1 place');
  expect(text).toContain('result.partial.points.1.classes.__proto__.recall');
});

test('a result cut out of the receipt does not verify', () => {
  const edited = JSON.parse(json);
  delete edited.result.partial;
  expect(verifyReceipt(parseReceipt(JSON.stringify(edited), 'receipt.json'), run).matches).toBe(false);
});

function verifyEdited(edit: (receipt) => unknown, version = run.version) {
  const edited = JSON.parse(json);
  edit(edited);
  return verifyReceipt(parseReceipt(JSON.stringify(edited), 'receipt.json'), { ...run, version });
}

test.each([
  ['ledger.tables.0.read', ({ ledger }) => ledger.tables[0].read++],
  ['ledger.inputs.0.bytes', ({ ledger }) => ledger.inputs[0].bytes++],
  ['ledger.notes.0', ({ ledger }) => ledger.notes.pop()],
  ['result.verdict', ({ result }) => (result.verdict = 'none')],
  ['result.partial.control.bound', ({ result }) => (result.partial.control.bound += 0.1)],
])('an edit of %s does not verify', (path, edit) => {
  expect(verifyEdited(edit)).toEqual({ matches: false, text: expect.stringContaining(`${path}: the receipt has`) });
});

test('an earlier version may have had other verdicts and words, which is said, but not other numbers', () => {
  const earlier = ({ result, ledger }) => {
    result.verdict = 'none';
    ledger.notes = ['In other words.'];
  };
  const { matches, text } = verifyEdited(earlier, '1.1.0');
  expect(matches).toBe(true);
  expect(text).toMatch(
    /Only the verdict rules have changed.*\n +result\.verdict: the receipt has "none", the rerun "leak"/,
  );
  expect(text).toMatch(/not checked: notes.*\n.*from Penumbra 1\.0\.0, and this is 1\.1\.0/);
  expect(verifyEdited(({ ledger }) => ledger.tables[0].read++, '1.1.0').matches).toBe(false);
  expect(verifyEdited(({ result }) => (result.partial.control.mean += 0.01), '1.1.0').matches).toBe(false);
});

test.each([
  ['a report', () => '<!doctype html>', /not a Penumbra receipt/],
  ['a file cut short', () => json.slice(0, 500), /cut short/],
  ['a newer receipt', () => json.replace('"format": 2', '"format": 3'), /newer version/],
  ['damaged settings', () => json.replaceAll('"trees": 10', '"trees": -1'), /damaged at settings\.trees/],
])('%s is refused with its cause', (_, text, message) => {
  expect(() => parseReceipt(text(), 'x.json')).toThrow(InputError);
  expect(() => parseReceipt(text(), 'x.json')).toThrow(message);
});

test('an unfinished run has no receipt', () => {
  expect(() => receiptJson({ ...run, result: { ...run.result, complete: false } })).toThrow(/not finished/);
});
