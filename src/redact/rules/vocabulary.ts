export const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** The words of an identifier or a sentence, in lower case. */
export function wordsOf(text: string): string[] {
  return text
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, "$1$3 $2$4")
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);
}

/** What help pages, messages and code say where a secret could stand. */
const TALK = setOf(`
  a about after again all already also an and any are as at be been before both but by can cannot
  could do does each either else for from has have here how if in into is it its may more must my
  need new no none not of old on one only or other our per please s same see should so some such t
  than that the their then there these this those to too via was were what when where whether which
  while will with without would you your

  accept access account action add allow answer api app application arg argument array ask async
  attribute auth authenticate authentication authorization auto await bad base basic bearer bind
  blank bool boolean buf buffer byte call callable callback cert certificate cfg change char
  character check class client cmd code command compat conf config configuration configure confirm
  connect connection const contain content context create cred credential ctx current custom data
  database db decode decrypt def default define delete deny denied deprecated describe description
  detail dict directory disable domain empty enable encode encrypt encryption enter entry env environ
  environment error example exist expect expire fail failure false fetch field file filter flag form
  format found func function generate get given hash header help hidden host http id identifier
  import include incorrect index info input instance int integer invalid item json key keychain
  keyring keyword kwargs label lambda last least length line list literal load local location log
  login long lookup mandatory map mask match max message method min mismatch missing mode name never
  next nil null number oauth obj object off ok omit omitted opt option optional origin output param parameter
  parse pass passphrase passwd password path pattern permission phrase placeholder plain present
  private process project prompt prop property protect provide proxy pw pwd raw read redact ref refresh
  reject remote remove replace req request require res reset resource response result return root row
  save secret secure self send sensitive server service session set setting short show sign size
  skip source specify specified ssh ssl state status stdin store str string success successful
  successfully supply supplied support symbol system systemd text time tls token true type unchanged
  undefined unknown unset update url use user username utf val valid validate value var variable
  verify version void word write wrong yes
`);

/** Whether this word is one of them, in any of its forms. */
export function isTalk(word: string): boolean {
  if (TALK.has(word)) return true;
  const stem = word.replace(/(?:s|ed|ing)$/, "");
  return stem.length > 2 && stem !== word && (TALK.has(stem) || TALK.has(`${stem}e`));
}

/** Every session loads this file, and few need these. */
let starts: ReadonlySet<string> | undefined;

/** Whether this is such a word while it is being typed. */
export function startsTalk(word: string): boolean {
  starts ??= new Set(
    [...TALK].flatMap((talk) => Array.from(talk, (_, at) => talk.slice(0, at + 1))),
  );
  return starts.has(word.toLowerCase());
}

export function shareOfTalk(text: string): number {
  const words = wordsOf(text);
  return words.filter(isTalk).length / Math.max(words.length, 1);
}
