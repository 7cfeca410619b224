import type { Command } from 'commander';
import { resolveChoices } from '../../shared/choices.ts';
import { InputError } from '../../shared/input-error.ts';
import { findClass, listNames, plain } from '../../shared/names.ts';
import { LONGEST_NAME, namingOf, replaceNaming, type Naming } from '../../shared/naming.ts';
import type { AttributeSummary, NetworkOutline } from '../../shared/network-summary.ts';
import type { RunSettings } from '../../shared/settings.ts';
import { list } from './option-values.ts';

export interface NamingOptions {
  attributeName?: string;
  classNames?: string[];
  group?: string;
}

export const addNamingOptions = (command: Command): Command =>
  command
    .optionsGroup('Your own words, which change no number:')
    .option('--attribute-name <words>', 'what to call the attribute, such as "gender"')
    .option('--class-names <class=words,...>', 'what to call its people, such as "0=men,1=women"', list)
    .option('--group <class>', 'the group that the findings lead with (default: a minority that leaks)');

export const givesNames = ({ attributeName, classNames, group }: NamingOptions): boolean =>
  [attributeName, classNames, group].some((option) => option !== undefined);

/** The attribute that a run will test, so that its names can be checked before it starts. */
export function attributeOfRun(network: NetworkOutline, settings: RunSettings): AttributeSummary | null {
  const choices = resolveChoices(network, settings);
  if ('refusal' in choices) throw new InputError(choices.refusal);
  return choices.subject?.attribute ?? null;
}

function short(words: string, flag: string): string {
  if (words.trim().length <= LONGEST_NAME) return words.trim();
  throw new InputError(`${flag} takes names of up to ${LONGEST_NAME} characters. Shorten "${words}".`);
}

/** A class by its value in the data or by its words, in any letter case. */
function classOf(attribute: AttributeSummary, named: Naming['classes'], typed: string, flag: string): string {
  const found =
    findClass(attribute.classes, typed) ??
    [...named, ...attribute.classes].find(({ words }) => plain(words) === plain(typed));
  if (found) return found.name;
  throw new InputError(
    `${flag}: "${attribute.name}" has no class "${typed}". Its classes are ${listNames(attribute.classes)}.`,
  );
}

/** Lays the options over the names that an audit already has. */
export function withNamingOptions(
  namings: Naming[],
  attribute: AttributeSummary | null,
  options: NamingOptions,
): Naming[] {
  if (!givesNames(options)) return namings;
  if (!attribute)
    throw new InputError('--attribute-name, --class-names and --group need a run that tests one attribute.');
  const stored = namingOf(namings, attribute.name);
  const given = (options.classNames ?? []).map((pair) => {
    // A class may itself hold an equals sign, as ">=65" does.
    const at = pair.lastIndexOf('=');
    if (at < 1) throw new InputError(`--class-names takes pairs such as "1=women", not "${pair}".`);
    return {
      name: classOf(attribute, [], pair.slice(0, at), '--class-names'),
      words: short(pair.slice(at + 1), '--class-names'),
    };
  });
  const classes = [...new Map([...stored.classes, ...given].map((group) => [group.name, group])).values()];
  const { attributeName = stored.attribute, group } = options;
  return replaceNaming(namings, {
    column: attribute.name,
    attribute: short(attributeName, '--attribute-name'),
    classes,
    group: group === undefined ? stored.group : group === '' ? null : classOf(attribute, classes, group, '--group'),
  });
}
