import { present } from '../../shared/findings/finding.ts';
import { exhibitAt, type Choice, type Exhibit, type Source } from './figure.ts';

const slug = (text: string, longest: number): string =>
  Array.from(
    text
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join('-') ?? '',
  )
    .slice(0, longest)
    .join('');

function optionSlug({ label, options }: Choice, option: number): string {
  const slugs = options.map((text) => slug(`${label} ${text}`, 40));
  // Classes such as "A+" and "A-" differ only in what a file's name leaves out.
  const shared = slugs.filter((other) => other === slugs[option]).length > 1;
  return shared ? `${slugs[option]}-${option + 1}` : slugs[option];
}

/** The name of an export, without its extension. No two options of an exhibit share one. */
export const fileStem = (of: Exhibit | Choice, option: number, { synthetic }: Source): string =>
  present(
    synthetic && 'synthetic',
    slug(exhibitAt(of, option).title, 80) || 'figure',
    'options' in of && optionSlug(of, option),
  ).join('-');
