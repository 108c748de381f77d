/** Doubts about the fit itself. They stand before the plot, since a failure may draw well. */
export function Cautions({ cautions }: { cautions: readonly string[] }) {
  if (!cautions.length) return null;
  return (
    <ul class="cautions" aria-label="Cautions">
      {cautions.map((message) => (
        <li key={message}>{message}</li>
      ))}
    </ul>
  );
}
