// The first run. Each step has an address, and keeps what it learns at the station, so a reload loses nothing.
import { useEffect } from "preact/hooks";
import { useDesktop } from "../desktop/api";
import { Sheet } from "../rider/sheet";
import { SETUP_STEPS, type SetupStep, STATION_LINK, setupLink } from "../route";
import { isUnderWay, type Station, useView } from "../station/station";
import { BikeStep } from "./bike";
import { FtpStep } from "./ftp";
import { HeadsetStep } from "./headset";
import { RideStep } from "./ride";
import { RiderStep } from "./rider";

const STEPS = {
  bike: { name: "Bike", title: "Find your bike", Step: BikeStep },
  rider: { name: "Rider", title: "Who is riding?", Step: RiderStep },
  ftp: { name: "Effort", title: "How hard should it be?", Step: FtpStep },
  headset: { name: "Headset", title: "Screen or headset?", Step: HeadsetStep },
  ride: { name: "Ride", title: "Ready to ride", Step: RideStep },
};

export interface StepProps {
  station: Station;
  next: () => void;
}

export function Setup({ station, step }: { station: Station; step: SetupStep }) {
  const [desktop] = useDesktop(station);
  const turn = useView(station, "seat")?.turn;
  // The pedals or a headset may start a session, which must not go on unseen.
  const isOver = isUnderWay(useView(station, "session")) || desktop === null;
  useEffect(() => {
    if (isOver) location.replace(STATION_LINK);
  }, [isOver]);
  useEffect(() => scrollTo(0, 0), [step]);
  const place = SETUP_STEPS.indexOf(step);
  const [before, after] = [SETUP_STEPS[place - 1], SETUP_STEPS[place + 1]];
  const { title, Step } = STEPS[step];
  const next = () => location.assign(after ? setupLink(after) : STATION_LINK);
  return (
    <Sheet station={station} title={title} back={before ? setupLink(before) : null}>
      <ol class="setup-steps" aria-label="Steps">
        {SETUP_STEPS.map((each, index) => (
          <li key={each} aria-current={each === step && "step"} data-passed={index < place}>
            {STEPS[each].name}
          </li>
        ))}
      </ol>
      {desktop && (
        <div class="setup">
          <Step key={step === "ftp" ? turn : step} station={station} next={next} />
        </div>
      )}
      <a class="leave-setup" href={STATION_LINK}>
        Leave the set-up
      </a>
    </Sheet>
  );
}
