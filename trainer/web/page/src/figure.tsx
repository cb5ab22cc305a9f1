interface Props {
  name: string;
  unit?: string;
  value?: number | null;
  digits?: number;
}

export function Figure({ name, unit, value, digits = 0 }: Props) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        {value == null ? "–" : value.toFixed(digits)} <small>{unit}</small>
      </dd>
    </div>
  );
}
