import { useRef } from "preact/hooks";

interface FileButtonProps {
  label: string;
  accept?: string;
  onFile(file: File): void;
}

export function FileButton({ label, accept, onFile }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Otherwise choosing the same file twice would do nothing.
          currentTarget.value = "";
          if (file) onFile(file);
        }}
      />
    </>
  );
}
