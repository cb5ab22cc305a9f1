// One player on the pitch: his body, its shadow and his energy bar.
import {
  Group,
  MathUtils,
  MeshBasicMaterial,
  MeshLambertMaterial,
  NotEqualStencilFunc,
  ReplaceStencilOp,
  type SkinnedMesh,
  Sphere,
  Vector3,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { FramePlayer } from "../../messages.generated";
import { EnergyBar } from "./energy_bar";
import { Poser } from "./poser";
import type { Rig } from "./rig";
import { SUN, spot } from "./space";

const REACH = new Sphere(new Vector3(0, 0.9, 0), 2.4); // a keeper at full stretch, and his shadow
const CLOTH = {
  solid: new MeshLambertMaterial({ vertexColors: true }),
  ghost: new MeshLambertMaterial({ vertexColors: true, emissive: "#555", transparent: true, opacity: 0.4 }),
};

/** A ghost is translucent, and casts no shadow. */
export type Look = keyof typeof CLOTH;

// The body again, flattened along the sun's rays. The stencil darkens each pixel once only.
const SHADOW = new MeshBasicMaterial({
  color: "#001408",
  transparent: true,
  opacity: 0.36,
  depthWrite: false,
  stencilWrite: true,
  stencilRef: 1,
  stencilFunc: NotEqualStencilFunc,
  stencilZPass: ReplaceStencilOp,
});
SHADOW.onBeforeCompile = (shader) => {
  shader.vertexShader = shader.vertexShader.replace(
    "#include <project_vertex>",
    `vec4 world = modelMatrix * vec4(transformed, 1.0);
    world.xyz -= vec3(${SUN.x / SUN.y}, 1.0, ${SUN.z / SUN.y}) * world.y;
    vec4 mvPosition = viewMatrix * world;
    gl_Position = projectionMatrix * mvPosition;`,
  );
};

export class Footballer extends Group {
  private readonly body: SkinnedMesh;
  private readonly bar = new EnergyBar();
  private readonly poser: Poser;

  constructor(rig: Rig, player: FramePlayer, look: Look) {
    super();
    const figure = clone(rig.body);
    this.body = figure.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh;
    Object.assign(this.body, { geometry: rig.dress(player), material: CLOTH[look], boundingSphere: REACH });
    const shadow = Object.assign(this.body.clone(false), { material: SHADOW, visible: look === "solid" });
    this.poser = new Poser(this.body.skeleton.bones, rig.moves);
    this.add(figure, shadow, this.bar);
  }

  show(player: FramePlayer, timeS: number, flowing: boolean, withBar: boolean): void {
    this.position.copy(spot(player.x_m, player.y_m));
    this.rotation.y = MathUtils.degToRad(player.hips_deg + 90); // the rig faces +z
    this.poser.pose(player, timeS, flowing);
    this.body.visible = true;
    this.bar.visible = withBar;
    this.bar.show(player);
  }

  /** Until the next `show`, only his shadow is drawn. */
  conceal(): void {
    this.body.visible = this.bar.visible = false;
  }
}
