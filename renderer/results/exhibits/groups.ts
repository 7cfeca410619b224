import { capitalised, classWords, oneLine } from '../../../shared/findings/words.ts';
import type { NamedAttribute } from '../../../shared/naming.ts';
import type { AttributeSummary } from '../../../shared/network-summary.ts';
import { ORIENTATIONS } from '../../../shared/orientation.ts';
import type { RunResult } from '../../../shared/results/run.ts';

/** A class as the figures show it. */
export interface Group {
  name: string;
  label: string;
  ink: number;
}

/** A run that tests one attribute. */
export interface AttributeRun {
  result: RunResult;
  attribute: AttributeSummary;
  groups: Group[];
}

/** An orientation has one colour in every network and on the papers' page. */
export const orientationInk = (name: string): number => [...ORIENTATIONS.keys()].indexOf(name);

export function groupsOf(attribute: NamedAttribute): Group[] {
  return attribute.classes.map(({ name }, index) => {
    const words = classWords(attribute, name);
    const fixed = attribute.studied === 'orientation' ? orientationInk(name) : index;
    // A bare code would read as a value on the axis.
    const label = words
      ? capitalised(words)
      : /^(?:-?[\d.]+|true|false|yes|no)$/i.test(name)
        ? `${attribute.naming?.attribute || attribute.name}: ${name}`
        : name;
    return { name, label: oneLine(label), ink: fixed >= 0 ? fixed : ORIENTATIONS.size + index };
  });
}

export const attributeRunOf = (result: RunResult): AttributeRun | null =>
  result.attribute && { result, attribute: result.attribute, groups: groupsOf(result.attribute) };

export const positionOf = (groups: Group[], name: string | undefined): number =>
  Math.max(
    0,
    groups.findIndex((group) => group.name === name),
  );
