import { plainPower } from "./numbers";

/** More would crowd out the plot, and the table of coefficients says the same. */
const LONGEST = 260;
const LONGEST_LARGE = 52;
// A raised number or a word.
const SPECIAL = /(⁻?[⁰¹²³⁴-⁹]+|\p{L}+)/u;
// The typeface of mathematics suits single letters, and not names such as "Abs. 880 nm".
const NAME = /\p{L}[\p{L}\d_]/u;

function shortened(terms: string[], longest: number): string[] {
  let length = 0;
  const kept = terms.filter((term, place) => {
    length += term.length;
    return place < 2 || length <= longest;
  });
  return kept.length < terms.length ? [...kept, " + …"] : terms;
}

/** A term with a long name must itself be broken, but not at its sign. */
const tied = (term: string) => term.replace(/^ ([+−]) /, "\u00a0$1\u00a0");

/** An equation given as plain text. Lines break between terms, and terms past `longest` go. */
export function Equation({ text, longest = LONGEST }: { text: string; longest?: number }) {
  const terms = shortened(text.split(/(?= [+−] | where )(?![^(]*\))/), longest);
  const long = text.length > LONGEST_LARGE;
  const named = NAME.test(text.replace(" where ", " "));
  return (
    // A long one may be put in a box that scrolls, which the keyboard must be able to reach.
    <p
      class={long ? "equation long" : "equation"}
      data-named={named}
      tabIndex={long ? 0 : undefined}
    >
      {terms.map((term, place) => (
        <span key={place}>{(named ? tied(term) : term).split(SPECIAL).map(typeset)}</span>
      ))}
    </p>
  );
}

/** What the pattern captured is at odd places. Few fonts have all ten raised digits alike. */
function typeset(piece: string, place: number) {
  if (place % 2 === 0) return piece;
  if (!/\p{L}/u.test(piece)) return <sup>{plainPower(piece)}</sup>;
  return piece.length > 1 ? piece : <var>{piece}</var>;
}
