/** Markdown is parsed a section a frame, so that a long text never stalls the window. */
const SECTION_LENGTH = 3000;
const MAX_SECTION_LENGTH = 20_000;
/** Unmatched emphasis and brackets, and nested lists and quotes, cost the parser quadratic time. */
const MAX_MARKS_IN_A_BLOCK = 1000;
const MARKS = /[*_[\]>~]/g;
const DEEP_NESTING = /(?:[-+*] {1,4}|> ?|\d[.)] {1,4}){24}/;
const SYNTAX = /[*`[#|~]|(?<!\w)_|^ *(?:[-+>=]|\d{1,9}[.)])|https?:/m;
const FENCE = /^ {0,3}(`{3,}|~{3,})/;

/** Cuts before an unindented line that follows a blank one, and never inside fenced code. */
export function markdownSections(text: string): string[] {
  const sections: string[] = [];
  let section = '';
  let fence: string | undefined;
  for (const line of text.split(/(?<=\n)/)) {
    if (!fence && section.length > SECTION_LENGTH && /^\S/.test(line) && /\n\r?\n$/.test(section.slice(-3))) {
      sections.push(section);
      section = '';
    }
    section += line;
    const mark = FENCE.exec(line)?.[1];
    if (!fence) fence = mark;
    else if (mark?.startsWith(fence)) fence = undefined;
  }
  return [...sections, section];
}

/** False for plain prose, which needs no parser, and for what would be slow to parse. Both are shown as written. */
export function isWorthParsing(section: string): boolean {
  if (section.length > MAX_SECTION_LENGTH || !SYNTAX.test(section) || DEEP_NESTING.test(section)) return false;
  return section.split('\n\n').every((block) => (block.match(MARKS)?.length ?? 0) <= MAX_MARKS_IN_A_BLOCK);
}
