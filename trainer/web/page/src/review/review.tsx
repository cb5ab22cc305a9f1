export function Review({ id }: { id: string }) {
  return <main class="review" data-game={id} />;
}
