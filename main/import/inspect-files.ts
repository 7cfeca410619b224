import type { Inspection } from '../../shared/import/inspection.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import { InputError } from '../../shared/input-error.ts';
import { countLinks, countPeople } from '../engine/network/network.ts';
import { matchShare } from './assemble/match.ts';
import { holdsNumbers } from './columns/kind.ts';
import { OpenQuestion, rangeOf, readNumbers } from './columns/quantities.ts';
import { sampledVariety } from './columns/variety.ts';
import { readSources } from './files/read-sources.ts';
import { runStages, type Stages } from './pipeline.ts';
import { previewTable } from './preview-table.ts';
import { Reading } from './readers/reading.ts';
import type { Plan } from './recognise/plan.ts';
import { OpenReading } from './recognise/question.ts';
import { dataColumns } from './recognise/columns.ts';
import { resolveRecipe } from './resolve-recipe.ts';
import type { Source } from './source.ts';

function findWeights({ links }: Plan, reading: Reading): Inspection['weights'] {
  const weights = links.flatMap(({ table, source, target }) =>
    dataColumns(table).flatMap((column) => {
      const cells = column.cells.view();
      if (column === source || column === target || column.givenUp) return [];
      if (!holdsNumbers(sampledVariety(cells, reading))) return [];
      try {
        const range = rangeOf(readNumbers({ name: column.name, cells, table }, reading));
        return range ? [{ column: column.name, ...range }] : [];
      } catch (error) {
        // The question is asked if the column is chosen; until then its range is unknown.
        if (error instanceof OpenQuestion) return [{ column: column.name, least: 0, most: 0 }];
        throw error;
      }
    }),
  );
  return Array.from(
    Map.groupBy(weights, ({ column }) => column),
    ([column, same]) => ({
      column,
      least: Math.min(...same.map(({ least }) => least)),
      most: Math.max(...same.map(({ most }) => most)),
    }),
  );
}

function refusalOf(reading: Reading, done: Partial<Stages>): InputError | null {
  try {
    runStages(reading, done);
    return null;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Shows what an import would do: the same stages, on the start of a long table. Only an unreadable file makes it throw. */
export async function inspectFiles(sources: readonly Source[], recipe: Recipe = {}): Promise<Inspection> {
  const reading = new Reading(recipe, { previewOnly: true });
  await readSources(sources, reading);
  const done: Partial<Stages> = {};
  const refusal = refusalOf(reading, done);
  const { plan, people, profile, warnings = [] } = done;
  const links = reading.complete ? done.links : undefined;

  const columns = profile?.columns.map(({ preview }) => preview) ?? [];
  const asked = profile?.columns.flatMap(({ question }) => question ?? []) ?? [];
  if (refusal instanceof OpenQuestion) asked.push(refusal.question);
  const questions = [...new Map(asked.map((question) => [question.column, question])).values()];
  const readingQuestion = refusal instanceof OpenReading ? refusal.question : null;
  const fault = refusal instanceof OpenQuestion ? undefined : refusal?.message;
  return {
    tables: reading.tables.map((table) => previewTable(table, columns, reading)),
    recipe: { ...resolveRecipe(reading, done), ...(profile?.orientation && { orientation: profile.orientation }) },
    complete: reading.complete,
    matchShare: plan && people && plan.people.length > 0 ? matchShare(plan, people) : null,
    idMatches: plan?.people[0]?.idMatches().map(({ column, share }) => ({ column: column.name, share })) ?? [],
    weights: plan ? findWeights(plan, reading) : [],
    columns,
    questions,
    readingQuestion,
    counts: links ? { people: countPeople(links.graph), links: countLinks(links.graph) } : null,
    contacts: links?.contacts ?? null,
    warnings,
    notes: [
      ...reading.notes,
      ...reading.tables.flatMap(({ name, decisions }) => decisions.map((text) => `${name}: ${text}`)),
    ],
    problem: readingQuestion?.text ?? fault ?? questions.find(({ kind }) => kind !== 'numeric-codes')?.text ?? null,
  };
}
