import { useEffect, useState } from 'react';
import type { ChosenFile } from '../../shared/api.ts';
import type { Inspection } from '../../shared/import/inspection.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import { call, messageOf } from '../app/bridge.ts';
import { faultOf } from './choices.ts';
import { fitChoices, type Fitted } from './fit-choices.ts';

/** Long enough for the next key press, so that typing starts one inspection. */
const PAUSE_MS = 200;

interface Answer {
  files: ChosenFile[];
  choices: Recipe;
  inspection: Inspection | null;
  error: string | undefined;
  /** The choices that the inspection was made with. */
  fitted: Fitted;
}

interface InspectionState extends Pick<Answer, 'inspection' | 'error' | 'fitted'> {
  pending: boolean;
}

/** Choices that name absent columns would have the import refused, so the files are inspected again without them. */
async function inspect(
  files: ChosenFile[],
  fitted: Fitted,
  isCurrent: () => boolean,
): Promise<Omit<InspectionState, 'pending'>> {
  try {
    const inspection = await call('inspectFiles', { files: files.map(({ token }) => token), recipe: fitted.recipe });
    const { recipe, absent } = fitChoices(fitted.recipe, inspection);
    if (absent.length === 0 || !faultOf(inspection) || !isCurrent()) return { inspection, error: undefined, fitted };
    return await inspect(files, { recipe, absent: [...fitted.absent, ...absent] }, isCurrent);
  } catch (failure) {
    return { inspection: null, error: messageOf(failure), fitted };
  }
}

/** A refused choice can end an inspection before its columns, whose controls are needed to take that choice back. */
function keepingColumns(latest: Inspection | null, earlier: Inspection | null): Inspection | null {
  if (!latest || !earlier) return latest ?? earlier;
  return latest.problem && latest.columns.length === 0 ? { ...latest, columns: earlier.columns } : latest;
}

/** Inspects the files after each change. The last good inspection of the same files stays on screen meanwhile. */
export function useInspection(files: ChosenFile[], choices: Recipe): InspectionState {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    if (files.length === 0) return undefined;
    let current = true;
    const timer = setTimeout(async () => {
      const answered = await inspect(files, { recipe: choices, absent: [] }, () => current);
      if (!current) return;
      setAnswer((last) => {
        const earlier = last?.files === files ? last.inspection : null;
        return { files, choices, ...answered, inspection: keepingColumns(answered.inspection, earlier) };
      });
    }, PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [files, choices]);

  const asGiven = { recipe: choices, absent: [] };
  if (answer?.files !== files)
    return { inspection: null, error: undefined, fitted: asGiven, pending: files.length > 0 };
  const { inspection, error, fitted } = answer;
  if (answer.choices === choices) return { inspection, error, fitted, pending: false };
  const expected = inspection && fitted.absent.length > 0 ? fitChoices(choices, inspection) : asGiven;
  return { inspection, error, fitted: expected, pending: true };
}
