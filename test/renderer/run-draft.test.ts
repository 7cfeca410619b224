import { expect, test } from 'vitest';
import { depthOf, PRESETS } from '../../renderer/run-setup/depth.ts';
import { customOf, startingDraft } from '../../renderer/run-setup/run-draft.ts';

const origin = { contacts: null };

test('a run with 32 bins keeps the name of its depth, and is run again with the default bins', () => {
  expect(depthOf({ ...PRESETS.paper, bins: 32 }, origin)).toBe('paper');
  const attributes = [{ name: 'party', defaultPositive: [] }];
  const draft = startingDraft(attributes, origin, { ...PRESETS.paper, trees: 7, bins: 32 });
  expect(customOf(draft)).toMatchObject({ trees: 7, bins: 256 });
});
