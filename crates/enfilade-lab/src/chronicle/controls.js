// The clock, and the reader's hands on it and on the map.
/* global battle, ships, shipsAt, bestView, Painter */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

const map = element("map", HTMLCanvasElement);
const slider = element("time", HTMLInputElement);
const speed = element("speed", HTMLSelectElement);
const play = element("play", HTMLButtonElement);
const chart = element("chart", HTMLDivElement);
const painter = new Painter(map);

/**
 * The view follows the battle until the reader moves it, or follows a ship.
 * @type {{ time: number, request: number, isMoved: boolean, followed?: Ship, pointed?: Ship, seen: Sighting[] }}
 */
const state = { time: 0, request: 0, isMoved: false, seen: [] };

/** @param {number} time */
function show(time = state.time) {
  state.time = Math.min(Math.max(time, 0), battle.duration);
  state.seen = shipsAt(state.time);
  const followed = state.seen.find(({ ship }) => ship === state.followed)?.place;
  if (followed) painter.view = { ...painter.view, x: followed.x, y: followed.y };
  if (!state.isMoved) painter.view = bestView(state.time, painter.width / painter.height);
  painter.draw(state.time, state.seen, state.pointed ?? state.followed);
  slider.valueAsNumber = state.time;
  element("clock", HTMLOutputElement).value = `${state.time.toFixed(1)} s`;
  element("cursor", HTMLSpanElement).style.left = `${(100 * state.time) / (battle.duration || 1)}%`;
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  cancelAnimationFrame(state.request);
  play.textContent = isPlaying ? "Pause" : "Play";
  let last = performance.now();
  const advance = () => {
    // A page that was out of sight goes on from where it was.
    const seconds = Math.min((performance.now() - last) / 1000, 0.25);
    last = performance.now();
    show(state.time + seconds * Number(speed.value));
    if (state.time < battle.duration) state.request = requestAnimationFrame(advance);
    else setPlaying(false);
  };
  state.request = isPlaying ? requestAnimationFrame(advance) : 0;
}

/** @param {number} time */
function stopAt(time) {
  setPlaying(false);
  show(time);
}

play.addEventListener("click", () => {
  if (state.time >= battle.duration) show(0);
  setPlaying(!state.request);
});
slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
element("fit", HTMLButtonElement).addEventListener("click", () => {
  Object.assign(state, { isMoved: false, followed: undefined });
  show();
});

for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
  chart.addEventListener(type, ({ buttons, clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    if (buttons === 1) stopAt(((clientX - left) / width) * battle.duration);
  });
}

element("kills", HTMLElement).addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const followed = ships.find(({ name }) => name === target.name);
  Object.assign(state, { followed, isMoved: followed !== undefined });
  if (followed) painter.view.span = Math.max(800, 4 * followed.kind.length);
  show(Number(target.value) - 3);
  setPlaying(true);
  map.scrollIntoView({ block: "nearest", behavior: "smooth" });
});

/** Pixels that the pointer has been dragged since it went down. */
let dragged = 0;
map.addEventListener("pointerdown", () => (dragged = 0));
map.addEventListener("pointermove", ({ buttons, movementX, movementY, offsetX, offsetY }) => {
  dragged += buttons === 1 ? Math.hypot(movementX, movementY) : 0;
  if (buttons === 1 && dragged > 4) {
    Object.assign(state, { isMoved: true, followed: undefined });
    painter.view.x -= movementX / painter.scale;
    painter.view.y -= movementY / painter.scale;
  }
  let nearest = 20;
  state.pointed = undefined;
  for (const { ship, place } of state.seen) {
    const [x, y] = painter.pixel(place);
    const distance = Math.hypot(x - offsetX, y - offsetY);
    if (distance < nearest) [nearest, state.pointed] = [distance, ship];
  }
  show();
});
map.addEventListener("pointerleave", () => {
  state.pointed = undefined;
  show();
});
map.addEventListener("click", () => {
  if (dragged <= 4 && state.pointed) Object.assign(state, { isMoved: true, followed: state.pointed });
  show();
});
// A plain wheel scrolls the page. A pinch on a touchpad comes as a wheel with Ctrl.
map.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const { x, y, span } = painter.view;
  const wanted = Math.min(Math.max(span * Math.exp(Math.sign(event.deltaY) * 0.15), 30), 1e13);
  const shift = (span - wanted) / painter.height;
  const [across, down] = [event.offsetX - painter.width / 2, event.offsetY - painter.height / 2];
  painter.view = { x: x + across * shift, y: y + down * shift, span: wanted };
  state.isMoved = true;
  show();
});

function refit() {
  painter.resize();
  show();
}
new ResizeObserver(refit).observe(map);
refit();

// The least speed that shows the battle in about a minute. An address that ends in #12.5 opens at that second.
const speeds = [...speed.options].map(({ value }) => Number(value));
speed.value = String(speeds.find((times) => times >= 1 && battle.duration / times <= 75) ?? speeds.at(-1));
const asked = parseFloat(location.hash.slice(1));
if (Number.isFinite(asked)) stopAt(asked);
else setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
