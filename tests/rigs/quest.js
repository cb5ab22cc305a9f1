// Runs after iwer and before the page: an emulated Quest, and a record of what the page does with it.
window.quest = new IWER.XRDevice(IWER.metaQuest3, { stereoEnabled: true });
quest.fovy = (90 * Math.PI) / 180;
quest.installRuntime({ forceInstall: true });

// A picture drawn on the CPU starves all else, so one is drawn only when `onPicture` is set.
window.noted = { frames: [], buzzes: [], sounds: 0, bytes: 0, quads: {}, view: null, frame: null };
let cost = { calls: 0, triangles: 0, script_ms: 0 };

for (const [hand, controller] of Object.entries(quest.controllers))
  controller.inputSource.gamepad.hapticActuators[0].pulse = async (amplitude, ms) =>
    noted.buzzes.push({ hand, amplitude, seconds: ms / 1000 });

const gl = WebGL2RenderingContext.prototype;
const COUNTS_AT = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] };
for (const [name, [corners, instances]] of Object.entries(COUNTS_AT)) {
  const draw = gl[name];
  gl[name] = function (...given) {
    cost.calls += 1;
    cost.triangles += (given[corners] / 3) * (given[instances] ?? 1);
    if (noted.onPicture) draw.apply(this, given);
  };
}
const clear = gl.clear;
gl.clear = function (mask) {
  if (noted.onPicture) clear.call(this, mask);
};

const timed = (work) => (...given) => {
  const startMs = performance.now();
  work(...given);
  cost.script_ms += performance.now() - startMs;
};

const requestFrame = XRSession.prototype.requestAnimationFrame;
XRSession.prototype.requestAnimationFrame = function (draw) {
  return requestFrame.call(this, (timeMs, frame) => {
    timed(draw)(timeMs, frame);
    noted.frames.push(cost);
    cost = { calls: 0, triangles: 0, script_ms: 0 };
    noted.onPicture?.(this.renderState.baseLayer.context.canvas.toDataURL());
    noted.onPicture = null;
    noted.onFrame?.();
  });
};

const onMessage = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(handle) {
    onMessage.set.call(this, handle && timed(handle));
  },
});

const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  noted.sounds += this.loop ? 0 : 1;
  start.call(this);
};
AudioListener.prototype.setOrientation = (...axes) => {
  noted.listening = axes.slice(0, 3);
};

const parse = JSON.parse;
JSON.parse = (...given) => {
  const message = parse(...given);
  if (message?.kind === "view") {
    noted.view = message;
    noted.bytes += given[0].length;
    if (message.frames) noted.frame = message.frames[0] ?? null;
    for (const { id, quads } of message.sheets) if (quads !== null) noted.quads[id] = quads;
  }
  return message;
};

window.afterFrames = (count) =>
  new Promise((done) => {
    const until = noted.frames.length + count;
    noted.onFrame = () => noted.frames.length >= until && done();
  });
