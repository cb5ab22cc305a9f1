// What stands round the pitch. No two sides look alike, so one glance tells which way you face.
import { ConeGeometry, Group, IcosahedronGeometry, MathUtils, PlaneGeometry } from "three";
import { boards } from "./boards";
import { dice, Scenery } from "./scenery";
import { type Markings, spot } from "./space";

const STAND_FROM_LINE_M = 8;
const ROW = { depthM: 0.9, riseM: 0.55, seatM: 0.75 };
// Muted, so that nobody in the crowd is taken for a player.
const COATS = ["#39424e", "#b9c0c7", "#6d4c4c", "#4b5f58", "#8b8577", "#2a2f38", "#5a6478"];
const FACES = ["#d9ab8a", "#a9744f", "#6b452e"];
const LEAVES = ["#2f6b3a", "#3d7a3c", "#285c39", "#4c8540"];
const TREES = 130;

type Dice = () => number;
const pick = (colours: string[], random: Dice) => colours[Math.floor(random() * colours.length)] ?? "";

export function surround(markings: Markings): Group {
  const [endX, sideY] = [markings.length_m / 2, markings.width_m / 2];
  const scenery = new Scenery();
  const random = dice(2);
  addStand(scenery, random, markings.length_m * 0.72, sideY + STAND_FROM_LINE_M, 9);
  addClubhouse(scenery, -endX - 16);
  for (const end of [1, -1])
    for (const side of [1, -1]) addFloodlight(scenery, end * (endX + 8), side * (sideY + 8));
  for (let tree = 0; tree < TREES; tree++) {
    const [angle, beyondM] = [(2 * Math.PI * (tree + random())) / TREES, 16 + 22 * random()];
    const [xM, yM] = [(1.42 * endX + beyondM) * Math.cos(angle), (1.42 * sideY + beyondM) * Math.sin(angle)];
    addTree(scenery, random, xM, yM);
  }
  addHills(scenery, random);
  return new Group().add(scenery.mesh(), boards(markings));
}

function addStand(scenery: Scenery, random: Dice, lengthM: number, frontY: number, rows: number): void {
  for (let row = 0; row < rows; row++) {
    const [yM, topM] = [frontY + row * ROW.depthM, 1 + row * ROW.riseM];
    scenery.box(spot(0, yM, topM / 2), [lengthM, topM, ROW.depthM], row % 2 ? "#77828e" : "#687380");
    for (let xM = 1 - lengthM / 2; xM < lengthM / 2 - 1; xM += ROW.seatM) {
      const inAisle = Math.abs(xM) % 12 < 1;
      if (inAisle || random() < 0.35) continue;
      const tallM = 0.55 + 0.15 * random();
      const coat = new PlaneGeometry(0.5, tallM).translate(xM, topM + tallM / 2, -yM);
      const face = new PlaneGeometry(0.22, 0.25).translate(xM, topM + tallM + 0.13, -yM);
      scenery.add(coat, pick(COATS, random));
      scenery.add(face, pick(FACES, random));
    }
  }
  const [backY, roofM] = [frontY + rows * ROW.depthM, 4 + rows * ROW.riseM];
  scenery.box(spot(0, backY, roofM / 2), [lengthM, roofM, 0.4], "#39434f");
  scenery.box(spot(0, (frontY + backY) / 2 - 0.5, roofM), [lengthM + 2, 0.6, backY - frontY + 2], "#e4e9ee");
  for (const share of [-0.5, -0.25, 0, 0.25, 0.5]) {
    const xM = share * lengthM;
    scenery.pole(spot(xM, frontY - 0.6), spot(xM, frontY - 0.6, roofM), 0.12, "#e4e9ee");
  }
}

function addClubhouse(scenery: Scenery, xM: number): void {
  scenery.box(spot(xM, 0, 2.2), [7, 4.4, 24], "#c98a6b");
  scenery.box(spot(xM, 0, 4.6), [8.5, 0.5, 25.5], "#e4e9ee");
  for (let yM = -9; yM <= 9; yM += 4.5) scenery.box(spot(xM + 3.5, yM, 2.7), [0.3, 1.5, 3], "#2d4256");
}

function addFloodlight(scenery: Scenery, xM: number, yM: number): void {
  scenery.pole(spot(xM, yM), spot(xM, yM, 18), 0.2, "#b8c1ca");
  for (const heightM of [17, 18.1]) scenery.box(spot(xM, yM, heightM), [2.8, 0.8, 0.8], "#f2f5f7");
}

function addTree(scenery: Scenery, random: Dice, xM: number, yM: number): void {
  const [radiusM, leaves] = [2.6 + 2.2 * random(), pick(LEAVES, random)];
  scenery.box(spot(xM, yM, 1.5), [0.6, 3, 0.6], "#5b4632");
  const crown =
    random() < 0.3
      ? new ConeGeometry(radiusM * 0.75, radiusM * 2.8, 7).translate(0, radiusM * 0.6, 0)
      : new IcosahedronGeometry(radiusM).rotateY(random() * 6).scale(1, 1.15, 1);
  scenery.add(crown.translate(xM, 1.6 + radiusM * 0.9, -yM), leaves);
}

function addHills(scenery: Scenery, random: Dice): void {
  for (let degrees = 0; degrees < 360; degrees += 20) {
    const [angle, heightM] = [MathUtils.degToRad(degrees + 10 * random()), 18 + 26 * random()];
    const hill = new IcosahedronGeometry(1, 1).scale(120, heightM, 120);
    scenery.add(hill.translate(400 * Math.cos(angle), -4, 400 * Math.sin(angle)), "#9dc0b8", 0.85);
  }
}
