import { useState } from "preact/hooks";
import { once } from "../../controls/once";
import { ProblemMessage } from "../../controls/ProblemMessage";
import type { ExportRequest, Problem } from "../../generated/contract";
import { download } from "../../share/download";
import { useStore } from "../../state/store";
import { queue } from "../../worker/engine";
import type { Python } from "../../worker/protocol";

/** A file that Python writes when it is asked for. */
export function DownloadButton({ kind, label }: ExportRequest & { label: string }) {
  const { scene } = useStore();
  const [problem, setProblem] = useState<Problem>();

  async function save(python: Python): Promise<void> {
    const outcome = await python.command("data_export", scene.peek(), { kind });
    if ("problem" in outcome) return setProblem(outcome.problem);
    setProblem(undefined);
    const { name, content } = outcome.value;
    download(name, content as BlobPart, name.endsWith(".csv") ? "text/csv" : "text/plain");
  }

  return (
    <>
      <button type="button" class="button" onClick={once(() => queue.add(save))}>
        {label}
      </button>
      <ProblemMessage problem={problem} />
    </>
  );
}
