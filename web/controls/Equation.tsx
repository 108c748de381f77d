/** An equation given as plain text. Lone letters are set in italics and powers are raised. */
export function Equation({ text }: { text: string }) {
  // Lines break only before the sign of a term.
  const terms = text.split(/ (?=[+−-] )/);
  return (
    <p class={text.length > 70 ? "equation long" : "equation"}>
      {terms.map((term, index) => (
        <>
          {index > 0 && " "}
          <span key={term}>
            {term.split(/(\^\d+(?![.\d])|(?<![\p{L}\p{N}_])\p{L}(?![\p{L}\d_]))/u).map(typeset)}
          </span>
        </>
      ))}
    </p>
  );
}

/** The pieces that the pattern captured are those at odd places. */
function typeset(piece: string, index: number) {
  if (index % 2 === 0) return piece;
  return piece.startsWith("^") ? <sup>{piece.slice(1)}</sup> : <var>{piece}</var>;
}
