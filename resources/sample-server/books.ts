export interface Book {
  id: number;
  title: string;
  subject: string;
  binding: 'paperback' | 'hardback';
  year: number;
  onLoanTo: string | null;
}

const SHELF: [string, string, Book['binding'], number][] = [
  ['Maps of the North', 'geography', 'hardback', 1998],
  ['Reading Old Maps', 'geography', 'paperback', 2011],
  ['Tides and Harbours', 'sea', 'paperback', 2004],
  ['A Year of Weather Balloons', 'science', 'hardback', 2019],
  ['Knots That Hold', 'sea', 'paperback', 1987],
];

/** Made-up books, kept in memory. */
export const books: Book[] = SHELF.map(([title, subject, binding, year], index) => ({
  id: index + 1,
  title,
  subject,
  binding,
  year,
  onLoanTo: null,
}));

export function coverOf({ title, year }: Book): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="320" font-family="serif" text-anchor="middle" fill="#fff">
<rect width="240" height="320" rx="6" fill="hsl(${year % 360} 45% 32%)"/>
<text x="120" y="140" font-size="17">${title}</text><text x="120" y="280">${year}</text></svg>`;
}
