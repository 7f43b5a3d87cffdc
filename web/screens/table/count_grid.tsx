import { useState } from "preact/hooks";
import { Refusal } from "../../../wasm/protocol.ts";
import { ProblemPlace } from "../../forms/form.tsx";
import { TextInput } from "../../ui/controls.tsx";
import { Problem } from "../../ui/problem.tsx";
import { readBlock } from "./pasted_block.ts";
import {
  className,
  fewestClasses,
  type GridName,
  mostClasses,
  positions,
  type TypedTable,
  withBlock,
} from "./typed_table.ts";

interface Props {
  name: GridName;
  title: string;
  table: TypedTable;
  onChange(changes: Partial<TypedTable>): void;
}

/** The arrow keys and Enter move up and down, as in a spreadsheet. */
function moveVertically(event: KeyboardEvent) {
  const cell = (event.target as Element).closest("td");
  const row = cell?.parentElement;
  const next =
    event.key === "ArrowUp"
      ? row?.previousElementSibling
      : ["ArrowDown", "Enter"].includes(event.key) && row?.nextElementSibling;
  if (!cell || !next) return;
  event.preventDefault();
  next.children[cell.cellIndex]?.querySelector("input")?.select();
}

/** One table of counts: old classes down the side, new classes along the top. */
export function CountGrid({ name, title, table, onChange }: Props) {
  const [misfit, setMisfit] = useState<Refusal>();
  const all = positions(table.size);
  const write = (block: string[][], top: number, left: number, more: Partial<TypedTable> = {}) => {
    setMisfit(undefined);
    onChange({ [name]: withBlock(table[name], block, top, left), ...more });
  };

  /** A square block is a whole table, unless it is put inside this one and fits there. */
  function paste(event: ClipboardEvent, top: number, left: number) {
    const block = readBlock(event.clipboardData?.getData("text") ?? "");
    if (!block) return;
    event.preventDefault();
    const { cells, names = table.names } = block;
    const [height, width] = [cells.length, Math.max(...cells.map((row) => row.length))];
    const fits = top + height <= table.size && left + width <= table.size;
    const isWhole =
      height >= fewestClasses && height <= mostClasses && cells.every((row) => row.length === height);
    if (isWhole && (!fits || top + left === 0)) return write(cells, 0, 0, { size: height, names });
    if (fits) return write(cells, top, left);
    const message = `What you pasted has ${height} × ${width} cells, which do not fit here. Copy a square block of counts, for ${fewestClasses} to ${mostClasses} classes.`;
    setMisfit(new Refusal({ code: "bad_paste", message }));
  }

  return (
    <div class="field stack">
      <div class="scrolls">
        <table class="entry-table count-grid">
          <caption class="field-label">{title}</caption>
          <thead>
            <tr>
              <td />
              <th scope="colgroup" colSpan={table.size} class="axis">
                New class
              </th>
            </tr>
            <tr>
              <th scope="col" class="axis">
                Old class
              </th>
              {all.map((column) => (
                <th key={column} scope="col">
                  {className(table, column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {all.map((row) => (
              <tr key={row}>
                <th scope="row">{className(table, row)}</th>
                {all.map((column) => (
                  <td key={column} class={row === column ? "unmoved" : undefined}>
                    <TextInput
                      inputMode="numeric"
                      aria-label={`${title}: from ${className(table, row)} to ${className(table, column)}`}
                      value={table[name][row]?.[column] ?? ""}
                      onChange={(typed) => write([[typed]], row, column)}
                      onPaste={(event) => paste(event, row, column)}
                      onKeyDown={moveVertically}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {misfit && <Problem refusal={misfit} />}
      <ProblemPlace names={[name]} />
    </div>
  );
}
