/** A batch of unknowns, pasted or in the second file, each with its x. */
import { useState } from "preact/hooks";
import { Announcement } from "../../controls/Announcement";
import { Select } from "../../controls/choices";
import { formatCount, formatReading } from "../../controls/numbers";
import { TextField } from "../../controls/TextField";
import type { UnknownsPage, UnknownsRequest } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { FileNotes } from "../loading/choices";
import { Pager } from "../Pager";
import { DownloadButton } from "../panes/DownloadButton";
import { Pane, Waiting } from "../panes/Pane";
import { levelOf, rootTexts } from "../panes/typedAnswers";
import { useChange, useData } from "../state";
import { Table } from "../Table";

function ColumnChoices({ columns, sample, dilution }: UnknownsPage) {
  const change = useChange();
  if (!columns.length) return null;
  const options = [["", "None"] as const, ...columns.map((name) => [name, name] as const)];
  return (
    <div class="boxes">
      <Select
        label="Group replicates by"
        options={options}
        value={sample}
        onChange={(sample) => change({ calibration: { sample } })}
      />
      <Select
        label="Dilution factor"
        options={options}
        value={dilution}
        onChange={(dilution) => change({ calibration: { dilution } })}
      />
    </div>
  );
}

function UnknownsTable({ batch, level }: { batch: UnknownsPage; level: number }) {
  const { predictor, response, sample, dilution, rows } = batch;
  const averaged = rows.some(({ readings }) => readings > 1);
  const noted = rows.some(({ note }) => note);
  return (
    <Table
      label="Results for the unknowns"
      class={noted ? "noted" : ""}
      headings={[
        sample || "Row",
        dilution ? `${predictor}, undiluted` : predictor,
        `${level}% interval`,
        ...(averaged ? ["Readings", `Mean ${response}`] : [response]),
        ...(dilution ? ["Dilution"] : []),
        ...(noted ? ["Note"] : []),
      ]}
      rows={rows.map((row) => {
        const [x, interval] = rootTexts(row.root);
        return [
          row.name || (sample ? `Row ${row.row}` : row.row),
          // On a phone, the note itself is out of sight.
          <b key="x" class={row.note && "flagged"}>
            {x}
          </b>,
          interval,
          ...(averaged ? [row.readings] : []),
          formatReading(row.measured),
          ...(dilution ? [row.dilution === null ? "–" : `× ${row.dilution}`] : []),
          ...(noted ? [row.note] : []),
        ];
      })}
    />
  );
}

export function Unknowns({ source }: Pick<UnknownsRequest, "source">) {
  const [page, setPage] = useState(0);
  const panel = usePanel("data_unknowns", { source, page });
  if (panel.stale === "error" && !panel.problem) return <Waiting />;
  return (
    <Pane panel={panel}>
      {(batch) => {
        const { count, flagged, pages, notes, remarks } = batch;
        const noun = count === 1 ? "unknown" : "unknowns";
        const tally = `${formatCount(count)} ${noun}, ${flagged ? formatCount(flagged) : "none"} flagged.`;
        return (
          <>
            <ColumnChoices {...batch} />
            <div class="headline">
              <p>{tally}</p>
              <DownloadButton kind={`${source}_unknowns`} label="Download results" />
            </div>
            <UnknownsTable batch={batch} level={levelOf(panel)} />
            <Pager label="unknowns" page={page} pages={pages} onChange={setPage} />
            <FileNotes slot={source === "second" ? source : "source"} {...{ remarks, notes }} />
            <Announcement text={tally} />
          </>
        );
      }}
    </Pane>
  );
}

export function PastedUnknowns({ response }: { response: string }) {
  const [unknowns, change] = useData((scene) => scene.typed.unknowns);
  const given = unknowns.trim() !== "";
  return (
    <section class={given ? "stack part" : "stack part screen-only"} aria-label="Many unknowns">
      <h3>Many unknowns</h3>
      <div class="pasted screen-only">
        <TextField
          lines
          label={`One reading of ${response} on each line, alone or after its sample’s name`}
          placeholder={`Type or paste here. For dilutions, start with a header:\nsample, ${response}, dilution`}
          value={unknowns}
          onChange={(unknowns) => change({ typed: { unknowns } })}
        />
      </div>
      {given && <Unknowns source="pasted" />}
    </section>
  );
}
