const SIZE = { width: 100, height: 36, margin: 4 };

interface Props {
  earlier: number[];
  now: number | null;
  /** Drawn as a dashed line. */
  reference?: number;
  /** The picture reaches at least this high. */
  top: number;
  written: (value: number) => string;
}

export function Sparkline({ earlier, now, reference, top, written }: Props) {
  if (earlier.length === 0) return null;
  const values = now === null ? earlier : [...earlier, now];
  const { width, height, margin } = SIZE;
  const [least, most] = [Math.min(0, ...values), Math.max(top, ...values)];
  const x = (index: number) => margin + ((width - 2 * margin) * index) / earlier.length;
  const y = (value: number) => height - margin - ((height - 2 * margin) * (value - least)) / (most - least);
  return (
    <svg class="report-trend" viewBox={`0 0 ${width} ${height}`} role="img">
      <title>{`Trend, oldest first: ${values.map(written).join(", ")}`}</title>
      <line x2={width} y1={y(reference ?? 0)} y2={y(reference ?? 0)} />
      <polyline points={values.map((value, index) => `${x(index)},${y(value)}`).join(" ")} />
      {values.map((value, index) => (
        <circle key={index} cx={x(index)} cy={y(value)} r={index === earlier.length ? 3.2 : 1.4} />
      ))}
    </svg>
  );
}
