// The stations, a page at a time.
import { useEffect } from "preact/hooks";
import type { Gym } from "./gym";
import { gridFor, pagesOf } from "./paging";
import { Buttons, type Question } from "./staff";
import { showsPitch, Tile } from "./tile";
import { useCarousel } from "./use_carousel";
import { useSize } from "./use_size";

interface Props {
  gym: Gym;
  featured?: string;
  ask: (question: Question) => void;
}

export function Tiles({ gym, featured, ask }: Props) {
  const [floor, room] = useSize();
  const { columns, rows, scale } = gridFor(gym.stations.size, room, gym.isStaff);
  const pages = pagesOf([...gym.stations.values()], columns * rows);
  const [page, turn] = useCarousel(pages.length);
  const shown = pages[page] ?? [];
  const inView = new Set(shown.filter(showsPitch).map(({ name }) => name));
  if (featured) inView.add(featured);
  const watched = [...inView].sort();
  useEffect(() => gym.watch(watched), [JSON.stringify(watched)]);
  return (
    <section class="wall-stations" aria-label="Stations">
      <div ref={floor} class="wall-tiles" style={{ "--columns": columns, "--rows": rows, "--scale": scale }}>
        {shown.map((station) => (
          <Tile key={station.name} gym={gym} station={station}>
            {gym.isStaff && <Buttons gym={gym} station={station} ask={ask} />}
          </Tile>
        ))}
        {!shown.length && (
          <p class="card wall-quiet">
            {gym.isHeard && "No bikes yet. Each appears here when it is switched on."}
          </p>
        )}
      </div>
      {pages.length > 1 && (
        <nav aria-label="Pages">
          <button type="button" aria-label="Previous page" onClick={() => turn(-1)}>
            ‹
          </button>
          <span>
            Page {page + 1} of {pages.length}
          </span>
          <button type="button" aria-label="Next page" onClick={() => turn(1)}>
            ›
          </button>
        </nav>
      )}
    </section>
  );
}
