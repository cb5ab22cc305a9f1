// One value of a trend, drawn point by point. Places are percentages, so it fits any width unstretched.
import type { TrendPoint, TrendValue } from "../../messages.generated";

interface Props {
  name: string;
  points: TrendPoint[];
  id: string;
  /** The value at the top; otherwise the highest. */
  top?: number;
  write: (value: number) => string;
}

type Known = TrendValue & { index: number };

export function known(points: TrendPoint[], id: string): Known[] {
  return points.flatMap(({ values }, index) => (values[id] ? [{ ...values[id], index }] : []));
}

export const hasNewFormula = (points: TrendPoint[], id: string) =>
  new Set(known(points, id).map(({ formula }) => formula)).size > 1;

export function Plot({ name, points, id, top, write }: Props) {
  const values = known(points, id);
  const highest = top ?? (Math.max(...values.map(({ value }) => value)) || 1);
  const x = (index: number) => `${(100 * (index + 0.5)) / points.length}%`;
  const y = (value: number) => `${100 - (100 * Math.min(Math.max(value, 0), highest)) / highest}%`;
  const told = values.map(({ value, low, high, formula }, place) => {
    const isNew = place > 0 && formula !== values[place - 1]?.formula;
    return `${isNew ? "new formula, " : ""}${write(value)}${low === null ? "" : ` (${low} to ${high})`}`;
  });
  return (
    <svg class="plot" role="img">
      <title>{`${name}, oldest first: ${told.join(", ")}`}</title>
      <line class="axis" x2="100%" y1="100%" y2="100%" />
      {values.map(({ index, value, low, high, formula }, place) => {
        const before = values[place - 1];
        return (
          <g key={index}>
            {low !== null && high !== null && (
              <line class="interval" x1={x(index)} x2={x(index)} y1={y(low)} y2={y(high)} />
            )}
            {before?.formula === formula && (
              <line class="join" x1={x(before.index)} y1={y(before.value)} x2={x(index)} y2={y(value)} />
            )}
            {before && before.formula !== formula && (
              <line class="change" x1={x(index - 0.5)} x2={x(index - 0.5)} y2="100%" />
            )}
            <circle cx={x(index)} cy={y(value)} r={place === values.length - 1 ? 3.5 : 2} />
          </g>
        );
      })}
    </svg>
  );
}
