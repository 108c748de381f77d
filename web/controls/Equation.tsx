import { plainPower } from "./numbers";

const LONGEST_LARGE = 52;
// A raised number or a name.
const SPECIAL = /(⁻?[⁰¹²³⁴-⁹]+|[\p{L}_][\p{L}\p{M}\d_]*)/u;

/** An equation given as plain text. Lines break between terms where they can. */
export function Equation({ text }: { text: string }) {
  const terms = text.split(/(?= [+−] | where )(?![^(]*\))/);
  const long = text.length > LONGEST_LARGE;
  return (
    // A long one may be put in a box that scrolls, which the keyboard must be able to reach.
    <p class={long ? "equation long" : "equation"} tabIndex={long ? 0 : undefined}>
      {terms.map((term, place) => (
        <span key={place}>{term.split(SPECIAL).map(typeset)}</span>
      ))}
    </p>
  );
}

/** What the pattern captured is at odd places. Few fonts have all ten raised digits alike. */
function typeset(piece: string, place: number) {
  if (place % 2 === 0) return piece;
  if (!/[\p{L}_]/u.test(piece)) return <sup>{plainPower(piece)}</sup>;
  return piece.length > 1 ? <span class="word">{piece}</span> : <var>{piece}</var>;
}
