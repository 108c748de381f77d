export function Notes({ notes }: { notes: readonly { message: string }[] }) {
  if (!notes.length) return null;
  return (
    <ul class="notes">
      {notes.map(({ message }) => (
        <li key={message}>{message}</li>
      ))}
    </ul>
  );
}
