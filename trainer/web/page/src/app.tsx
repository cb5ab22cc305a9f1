import { useEffect } from "preact/hooks";
import { Controls } from "./controls/controls";
import { Join } from "./controls/join";
import { DesktopMenu } from "./desktop/menu";
import { DrillCall } from "./drills/call";
import { Programme } from "./drills/programme";
import { DrillSummary } from "./drills/summary";
import { Games } from "./games/games";
import { Question } from "./question/question";
import { Ratings } from "./report/ratings";
import { Report } from "./report/report";
import { Review } from "./review/review";
import { RiderPage } from "./rider/pages";
import { ConfirmBike } from "./rider/pairing";
import { HiddenInDoubt, UntilNextTurn } from "./rider/privacy";
import { SignIn } from "./rider/sign_in";
import { isFree, Mistyped, RidingAs } from "./rider/signed_in";
import { useRoute } from "./route";
import { draftAt } from "./scenarios/draft";
import { ScenarioEditor } from "./scenarios/editor";
import { Alert, Devices, DeviceWarnings } from "./screen/alerts";
import { BotPlaying } from "./screen/bot";
import { EffortCall, ShoulderCue } from "./screen/cues";
import { Effort } from "./screen/effort";
import { Match } from "./screen/match";
import { Notice } from "./screen/notice";
import { Scoreboard } from "./screen/scoreboard";
import { Tools } from "./screen/tools";
import { useStoredFlag } from "./screen/use_stored_flag";
import { useWakeLock } from "./screen/wake_lock";
import { Workout } from "./screen/workout";
import { Setup } from "./setup/setup";
import { SITUATIONS } from "./situations/mode";
import { Situations } from "./situations/situations";
import { Summary } from "./situations/summary";
import { ON_OWN_SCREEN } from "./station/auth";
import { isShutOut, Opening, ShutOut } from "./station/out_of_contact";
import { isUnderWay, type Station, useView } from "./station/station";
import { Studies } from "./studies/studies";
import { LeagueNews } from "./training/today";
import { HeadsetButton } from "./xr/connect";

export function App({ station }: { station: Station }) {
  const route = useRoute();
  const hasJoined = useView(station, "hasJoined");
  const session = useView(station, "session");
  const contact = useView(station, "contact");
  const seat = useView(station, "seat");
  const isOpening = useView(station, "isOpening");
  useEffect(() => void draftAt(station), [station, seat?.turn]);
  if (isShutOut(contact)) return <ShutOut contact={contact} />;
  // Notices come and go with the first heartbeat, and would move a button from under the finger.
  if (isOpening && ["station", "rider", "setup"].includes(route.page)) return <Opening />;
  if (route.page === "setup") return <Setup station={station} step={route.step} />;
  const opened = openedPage();
  if (opened)
    return (
      <UntilNextTurn key={route.page === "studies" ? route.page : JSON.stringify(route)} station={station}>
        {opened}
      </UntilNextTurn>
    );
  if (session?.mode === SITUATIONS && isUnderWay(session))
    return <Situations key={session.id} station={station} />;
  if (!ON_OWN_SCREEN && isFree(seat) && session?.phase === "idle")
    return <SignIn station={station} isFirst />;
  return <Riding station={station} />;

  function openedPage() {
    if (seat && route.page === "rider")
      return <RiderPage station={station} name={route.name} report={route.report} seat={seat} />;
    if (hasJoined && route.page === "review") return <Review station={station} id={route.id} />;
    if (hasJoined && route.page === "scenario") return <ScenarioEditor station={station} />;
    if (hasJoined && route.page === "studies") return <Studies station={station} {...route} />;
    if (hasJoined && route.page === "games") return <Games station={station} />;
  }
}

function Riding({ station }: { station: Station }) {
  const session = useView(station, "session");
  const phase = session?.phase ?? "idle";
  const wasSituations = phase === "finished" && session?.mode === SITUATIONS;
  const hasNoScore = phase === "idle" || (phase === "finished" && !!session?.drill); // its summary has it
  const inMatch = isUnderWay(session);
  const [chasing, switchCamera] = useStoredFlag("chase-camera");
  const camera = chasing ? "chase" : "first-person";
  const hasJoined = useView(station, "hasJoined");
  const padOnly = useView(station, "padOnly");
  useWakeLock(inMatch);
  const warnings = (
    <>
      <ConfirmBike station={station} />
      <DeviceWarnings station={station} />
    </>
  );
  return (
    <main
      class={inMatch ? "in-match" : "lobby"}
      data-phase={phase}
      data-contact={useView(station, "contact")}
    >
      {hasJoined && !padOnly && <Match station={station} camera={camera} />}
      {hasNoScore ? <h1 class="panel">Football trainer</h1> : <Scoreboard station={station} />}
      <Tools station={station} camera={camera} switchCamera={switchCamera} />
      <div class="gauges">
        {!wasSituations && <Effort station={station} />}
        <Mistyped station={station} />
        <Workout station={station} />
        <Programme station={station} />
        {phase === "playing" && warnings}
      </div>
      <div class="notices">
        <Alert station={station} />
        <BotPlaying station={station} />
        {phase !== "playing" && !wasSituations && warnings}
        <Notice station={station} />
        {phase === "finished" && <LeagueNews station={station} />}
        <EffortCall station={station} />
      </div>
      <DrillCall station={station} />
      <ShoulderCue station={station} />
      {!padOnly && <Question station={station} />}
      <aside>
        {inMatch && <RidingAs station={station} />}
        <Devices station={station} />
        {phase !== "playing" && <Join station={station} />}
        {phase !== "playing" && <HeadsetButton />}
        {!inMatch && <DesktopMenu station={station} />}
        {inMatch && <Ratings station={station} />}
      </aside>
      <div class="dock">
        <DrillSummary station={station} />
        {wasSituations ? <Summary station={station} /> : <Report station={station} />}
        <Controls station={station} />
      </div>
      {phase === "finished" && <HiddenInDoubt station={station} />}
    </main>
  );
}
