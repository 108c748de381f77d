import { useEffect, useState } from "preact/hooks";

const PAUSE_MS = 600;

/** Tells a screen reader the text once it has stopped changing. */
export function Announcement({ text }: { text: string }) {
  const [spoken, setSpoken] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSpoken(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <p class="spoken" role="status">
      {spoken}
    </p>
  );
}
