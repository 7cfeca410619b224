import type { ReactNode } from 'react';
import { Select } from '../design/select-field.tsx';
import { choose } from './choices.ts';
import { useDraft } from './draft.ts';

const ENCODINGS: Record<string, string> = {
  'utf-8': 'Unicode',
  'utf-16le': 'Unicode',
  'windows-1252': 'Western European',
  macintosh: 'Western European',
  'windows-1250': 'Central European',
  'iso-8859-2': 'Central European',
  'windows-1257': 'Baltic',
  'windows-1251': 'Cyrillic',
  'koi8-r': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  shift_jis: 'Japanese',
  'euc-kr': 'Korean',
};

/** It needs no inspection, since a file in the wrong encoding may give none. */
export function EncodingSelect(): ReactNode {
  const encoding = useDraft(({ choices }) => choices.encoding);
  const options = [
    { value: undefined, label: 'Recognise it' },
    ...Object.entries(ENCODINGS).map(([value, script]) => ({ value, label: `${script} (${value})` })),
    // A recipe may name any other.
    ...(encoding && !Object.hasOwn(ENCODINGS, encoding) ? [{ value: encoding, label: encoding }] : []),
  ];
  return (
    <div className="row spread">
      <p className="muted">If letters look wrong, choose the encoding of the text files.</p>
      <Select
        aria-label="Encoding"
        options={options}
        value={encoding}
        onChange={(next) => choose({ encoding: next })}
      />
    </div>
  );
}
