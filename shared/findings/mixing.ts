import type { AttributeSummary } from '../network-summary.ts';
import type { MixingResult } from '../results/mixing.ts';
import type { RunResult } from '../results/run.ts';
import { paragraph, present, type Finding } from './finding.ts';
import { leadGroup } from './group.ts';
import { decimal, percent } from './numbers.ts';
import { attributeWords, peopleWords } from './words.ts';

/** Assortativity nearer to zero than this is not worded as a tendency. */
const NOTABLE = 0.1;
/** Nor is it with fewer labelled people than this, since it has no control. */
const FEWEST_FOR_TENDENCY = 200;

function headline(attribute: AttributeSummary, assortativity: number | null, clusters: boolean): string {
  const what = attributeWords(attribute);
  if (assortativity === null) return `Too little data to say how links follow ${what}`;
  if (attribute.labelled < FEWEST_FOR_TENDENCY) return `How links follow ${what} among these few people`;
  if (assortativity >= NOTABLE) return `People tend to have friends of the same ${what}`;
  if (assortativity <= -NOTABLE) return `People tend to have friends of a different ${what}`;
  if (clusters) return `Some groups keep together, though friends overall do not tend to share their ${what}`;
  return `Overall, friends share their ${what} about as often as chance would have it`;
}

export function mixingFinding(result: RunResult, attribute: AttributeSummary, mixing: MixingResult): Finding {
  const name = leadGroup(result)?.name;
  const index = attribute.classes.findIndex((group) => group.name === name);
  const like = mixing.distances[0]?.shares[index]?.[index] ?? null;
  const clusters = attribute.classes.some(
    ({ people }, own) =>
      people >= FEWEST_FOR_TENDENCY / 2 && (mixing.distances[0]?.logRatios[own][own] ?? 0) >= Math.LN2,
  );
  return {
    topic: 'mixing',
    basis: 'observed',
    judgement: null,
    headline: headline(attribute, mixing.assortativity, clusters),
    paragraphs: present(
      paragraph(
        mixing.withinClassShare !== null &&
          `Of the links between people whose group is known, ${percent(mixing.withinClassShare)} stay within one group.`,
        mixing.assortativity !== null &&
          `Assortativity is ${decimal(mixing.assortativity)}, where 0 is random mixing and 1 means that every link stays within a group.`,
      ),
      name !== undefined &&
        like !== null &&
        // A group with many links is common among everyone's friends, its own too, even where opposites attract.
        (mixing.assortativity ?? 0) > -NOTABLE &&
        `Among the friends of ${peopleWords(attribute, name)}, ${percent(like)} are in that same group; among everyone, ${percent(attribute.classes[index].share)} are.`,
      result.verdict === 'leak' &&
        mixing.assortativity !== null &&
        Math.abs(mixing.assortativity) < NOTABLE &&
        'A leak needs no such overall pattern: who a person’s friends are, and how many, can be clue enough.',
    ),
    uncertainty: 'These are counts over the whole network, so they have no interval.',
    control: 'None. Mixing describes the network and gives no verdict on a leak.',
    caveats: [],
  };
}
