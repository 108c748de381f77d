// The example data sets as CSV, by the keys of squarely/data/examples.py.
import { readFileSync } from "node:fs";

type Cell = string | number | null | undefined;

// Simulated: T is 2π√(L/9.81), plus a normal error whose standard deviation is dT.
const PENDULUM = `L (m),T (s),dT (s)
0.20,0.88,0.02
0.40,1.27,0.02
0.60,1.59,0.02
0.80,1.81,0.02
1.00,1.96,0.03
1.20,2.20,0.03
1.40,2.35,0.03
1.60,2.54,0.03
`;

export function exampleFiles(): Record<string, string | Uint8Array> {
  return {
    penguins: penguins(),
    countries: renamed("gapminder-health-income.csv", "health", "life_expectancy"),
    co2: renamed("co2-concentration.csv", "Date,CO2,adjusted CO2", "date,co2,co2_deseasonalised"),
    anscombe: anscombe(),
    pendulum: PENDULUM,
  };
}

function source(name: string): string {
  return readFileSync(`node_modules/vega-datasets/data/${name}`, "utf8");
}

function renamed(name: string, header: string, plainer: string): string {
  return source(name).replace(header, plainer);
}

function csv(rows: Cell[][]): string {
  return rows.map((row) => `${row.join(",")}\n`).join("");
}

function penguins(): string {
  const birds: Record<string, Cell>[] = JSON.parse(source("penguins.json"));
  const columns = {
    species: "Species",
    island: "Island",
    bill_length_mm: "Beak Length (mm)",
    bill_depth_mm: "Beak Depth (mm)",
    flipper_length_mm: "Flipper Length (mm)",
    body_mass_g: "Body Mass (g)",
  };
  const sexes: Record<string, string> = { MALE: "male", FEMALE: "female" };
  const rows = birds.map((bird) => [
    ...Object.values(columns).map((name) => bird[name]),
    sexes[String(bird.Sex)],
  ]);
  return csv([[...Object.keys(columns), "sex"], ...rows]);
}

function anscombe(): string {
  const points: { Series: string; X: number; Y: number }[] = JSON.parse(source("anscombe.json"));
  const sets = ["I", "II", "III", "IV"].map((name) => points.filter((p) => p.Series === name));
  // The package has 4.81 for one value that Anscombe's table gives as 4.82.
  const published = (y: number | undefined) => (y === 4.81 ? 4.82 : y);
  const rows = Array.from({ length: points.length / sets.length }, (_, i) =>
    sets.flatMap((set) => [set[i]?.X, published(set[i]?.Y)]),
  );
  return csv([sets.flatMap((_, i) => [`x${i + 1}`, `y${i + 1}`]), ...rows]);
}
