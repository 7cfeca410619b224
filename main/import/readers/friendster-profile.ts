import { Parser } from 'htmlparser2';

/** In the order of PROFILE_COLUMNS. */
export type Profile = string[];

export const PROFILE_COLUMNS = ['gender', 'age', 'relationship_status', 'interests', 'member_since'];

const INLINE_TAG = /^(?:a|b|i|u|em|strong|span|font|small|big|label)$/;
const HIDDEN_TAG = /^(?:script|style|title)$/;
const STATUS = "Single|Married|In a Relationship|Domestic Partner(?:ship|s)?|It's Complicated";
/** Such as "Female, 27, Single", where any part may be left out. A status that we do not know must end the line. */
const SUMMARY = new RegExp(
  String.raw`(?:^|\b(?=(?:Male|Female), ))(?:(Male|Female)\b|Unspecified|(?=\d{1,3}, (?:${STATUS})))` +
    String.raw`(?:(?:, ?)?(\d{1,3})\b)?(?:, ?(${STATUS}|[a-z' ]{1,30}$))?`,
  'im',
);
const NEXT_LABEL = /(?:Interested In|Member Since|Location|Hometown|Last Login|Profile Viewed) ?:.*|^[\w ']+:.*/i;

/** What a browser would show, a line for each block. */
function visibleText(html: string): string {
  let text = '';
  let hidden = false;
  const onTag = (name: string, opens: boolean): void => {
    if (HIDDEN_TAG.test(name)) hidden = opens;
    text += INLINE_TAG.test(name) ? ' ' : '\n';
  };
  new Parser({
    onopentagname: (name) => onTag(name, true),
    onclosetag: (name) => onTag(name, false),
    ontext: (part) => {
      if (!hidden) text += part.replaceAll(/\s+/g, ' ');
    },
  }).end(html);
  const lines = text.replaceAll('’', "'").replaceAll(/ +/g, ' ').replaceAll(' ,', ',').split('\n');
  return lines
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

/** The tags of the real pages are unknown, so a page is read by the labels in its text. */
export function parseProfile(html: string): Profile | 'closed' | 'not-understood' {
  const text = visibleText(html);
  if (text.includes("This user's profile is not available")) return 'closed';
  const after = (label: RegExp): string | undefined => label.exec(text)?.[1].replace(NEXT_LABEL, '').trim();
  const interests = after(/Interested In ?:\s*(.*)/i);
  const memberSince = after(/Member Since ?:\s*(.*)/i);
  // Below the labels come comments and friends, which describe other people.
  const [summary, gender = '', age = '', status = ''] =
    SUMMARY.exec(text.split(/Interested In|Member Since/i, 1)[0]) ?? [];
  if ((summary ?? interests ?? memberSince) === undefined) return 'not-understood';
  return [gender, age, status, interests?.replaceAll(/, ?/g, '|') ?? '', memberSince ?? ''];
}

/** A friend is the first link to a profile after each "friendDetailsTab". */
export const parseFriends = (html: string): string[] =>
  html
    .split('friendDetailsTab')
    .slice(1)
    .flatMap((part) => /profiles\.friendster\.com\/(\d+)/.exec(part)?.[1] ?? []);
