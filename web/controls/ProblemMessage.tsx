interface ProblemMessageProps {
  problem?: { message: string; span?: readonly [number, number] | null };
  /** The typed text that the problem's span points into. */
  text?: string;
  id?: string;
}

const CONTEXT = 14;

/** Spans count code points, as Python does. */
function Excerpt({ text, span: [start, end] }: { text: string; span: readonly [number, number] }) {
  const characters = [...text];
  const part = (from: number, to: number) => characters.slice(Math.max(from, 0), to).join("");
  return (
    <code>
      {start > CONTEXT && "…"}
      {part(start - CONTEXT, start)}
      <mark>{part(start, Math.min(end, start + 4 * CONTEXT)) || " "}</mark>
      {part(end, end + CONTEXT)}
      {characters.length > end + CONTEXT && "…"}
    </code>
  );
}

export function ProblemMessage({ problem, text, id }: ProblemMessageProps) {
  if (!problem) return null;
  return (
    <p class="problem" id={id} role="alert">
      {text && problem.span && <Excerpt text={text} span={problem.span} />}
      {problem.message}
    </p>
  );
}
