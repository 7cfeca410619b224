import type { Recipe } from '../../shared/import/recipe.ts';
import type { Progress } from '../../shared/progress.ts';
import { gatherLinks, type Links } from './assemble/links.ts';
import { gatherPeople, refuseDisagreement, type Field, type People } from './assemble/people.ts';
import { findWarnings } from './assemble/warnings.ts';
import { chooseAttribute } from './columns/attribute.ts';
import { chooseJoinOrder, joiningRank } from './columns/joining-order.ts';
import { buildProfile, type Profile } from './columns/profile.ts';
import type { Reading } from './readers/reading.ts';
import { planImport, type Plan } from './recognise/plan.ts';

/** What the stages of an import work out from its tables, in their order. */
export interface Stages {
  plan: Plan;
  people: People;
  profile: Profile;
  joinOrder: Field | null;
  links: Links;
  warnings: string[];
  attribute: Recipe['attribute'];
  joiningRank: Int32Array | null;
}

/** Reading takes about this share of the time. */
export const READING = 0.6;

/** Each stage is also put in `done` as it ends, so that a preview can show how far a refused import came. */
export function runStages(
  reading: Reading,
  done: Partial<Stages> = {},
  onProgress: (progress: Progress) => void = () => {},
): Stages {
  onProgress({ step: 'Preparing the people', fraction: READING });
  const plan = (done.plan = planImport(reading));
  const people = (done.people = gatherPeople(plan, reading));
  const profile = (done.profile = buildProfile(plan, people, reading));
  const joinOrder = (done.joinOrder = chooseJoinOrder(plan, people, profile, reading));
  refuseDisagreement(people, profile, joinOrder, reading.notes);

  onProgress({ step: 'Linking the people', fraction: 0.7 });
  const links = (done.links = gatherLinks(plan, people, reading));
  const warnings = (done.warnings = findWarnings({ plan, people, profile, links }, reading));
  const attribute = (done.attribute = chooseAttribute(profile, reading.recipe));
  const rank = (done.joiningRank = joinOrder && joiningRank(joinOrder, plan, people, reading));
  return { plan, people, profile, joinOrder, links, warnings, attribute, joiningRank: rank };
}
