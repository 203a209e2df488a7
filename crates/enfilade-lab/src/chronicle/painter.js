// Draws the map.
/* global battle, ships, placeOf */
/* exported Painter */

const GREY = "#7f8ba3";
/** The sorts of tracer. */
const [SHOT, BEAM] = [0, 1];
/** Seconds that a ship's trail, a hit's spark and a ship's blast last. */
const [TRAIL, SPARK, BLAST] = [3, 0.25, 1.4];
/** The most ships that get names, and that get trails and armour bars. */
const [NAMED, DETAILED] = [16, 150];
/** @type {Record<Kind["shape"], number[][]>} Corners, in half lengths forward and half widths to the side. */
const OUTLINES = {
  fighter: [[1, 0], [-1, 0.85], [-0.5, 0], [-1, -0.85]],
  capital: [[1, 0], [0.6, 0.75], [-0.6, 1], [-1, 0.7], [-1, -0.7], [-0.6, -1], [0.6, -0.75]],
  fixed: [[1, 0], [0, 1], [-1, 0], [0, -1]],
  obstacle: [[1, 0.3], [0.5, 0.9], [-0.4, 1], [-1, 0.35], [-0.85, -0.6], [-0.1, -1], [0.75, -0.7]],
};

/**
 * The ground in relief, lit from the top left.
 * @param {Ground} ground
 */
function relief({ columns, heights }) {
  const image = new ImageData(columns, heights.length / columns);
  heights.forEach((height, at) => {
    const slope = height - (at > columns && at % columns ? heights[at - columns - 1] : height);
    const light = 1 + Math.max(-0.45, Math.min(slope / 45, 0.45));
    image.data.set([20 + height * 0.16, 30 + height * 0.15, 28 + height * 0.08].map((part) => part * light), 4 * at);
    image.data[4 * at + 3] = 255;
  });
  const picture = new OffscreenCanvas(image.width, image.height);
  picture.getContext("2d")?.putImageData(image, 0, 0);
  return picture;
}

class Painter {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.ground = battle.ground && relief(battle.ground);
    this.colours = battle.teams.map(({ colour }) => {
      canvas.style.color = `var(--series-${colour})`;
      return getComputedStyle(canvas).color;
    });
    /** @type {View} */
    this.view = { x: 0, y: 0, span: 1 };
  }

  /** Pixels a metre. */
  get scale() {
    return this.height / this.view.span;
  }

  /**
   * @param {{ x: number, y: number }} point
   * @returns {[number, number]}
   */
  pixel({ x, y }) {
    return [this.width / 2 + (x - this.view.x) * this.scale, this.height / 2 + (y - this.view.y) * this.scale];
  }

  width = 1;
  height = 1;

  /** Makes the canvas as fine as the screen. */
  resize() {
    [this.width, this.height] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    [this.canvas.width, this.canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { font: "12px system-ui, sans-serif", lineCap: "round", lineJoin: "round" });
  }

  /**
   * @param {number} time
   * @param {Sighting[]} seen
   * @param {Ship | undefined} chosen
   */
  draw(time, seen, chosen) {
    this.pen.clearRect(0, 0, this.width, this.height);
    this.drawGround();
    const isDetailed = seen.length <= DETAILED;
    if (isDetailed) seen.forEach((sighting) => this.drawTrail(sighting, time));
    ships.forEach((ship) => this.drawLoss(ship, time));
    seen.forEach((sighting) => this.drawShip(sighting, isDetailed));
    this.pen.globalCompositeOperation = "lighter";
    battle.tracers.forEach((tracer) => this.drawTracer(tracer, time));
    this.pen.globalCompositeOperation = "source-over";
    const fighting = seen.filter(({ ship }) => ship.kind.shape !== "obstacle");
    const named = fighting.length <= NAMED ? fighting : fighting.filter(({ ship }) => ship.kind.shape === "capital");
    /** @type {number[][]} */
    const taken = [];
    seen.filter(({ ship }) => ship === chosen).forEach((sighting) => this.drawName(sighting, taken, true));
    if (named.length <= NAMED) named.forEach((sighting) => this.drawName(sighting, taken, false));
  }

  /**
   * @param {number[][]} points
   * @param {string} colour
   * @param {number} opacity
   */
  line(points, colour, opacity, width = 1) {
    this.pen.beginPath();
    points.forEach(([x, y]) => this.pen.lineTo(x, y));
    Object.assign(this.pen, { strokeStyle: colour, globalAlpha: opacity, lineWidth: width }).stroke();
  }

  /**
   * @param {number[]} centre
   * @param {number} radius
   * @param {string} colour
   * @param {number} opacity
   */
  glow([x, y], radius, colour, opacity) {
    const light = this.pen.createRadialGradient(x, y, 0, x, y, radius);
    ["#fff", colour, "transparent"].forEach((shade, stop) => light.addColorStop([0, 0.35, 1][stop], shade));
    Object.assign(this.pen, { fillStyle: light, globalAlpha: opacity });
    this.pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  drawGround() {
    if (this.ground && battle.ground) {
      const [across, down] = battle.ground.size;
      const [x, y] = this.pixel({ x: -across / 2, y: -down / 2 });
      Object.assign(this.pen, { globalAlpha: 1, imageSmoothingQuality: "high" });
      this.pen.drawImage(this.ground, x, y, across * this.scale, down * this.scale);
    }
    const power = 10 ** Math.floor(Math.log10(70 / this.scale));
    const metres = power * ([1, 2, 5].find((times) => times * power * this.scale >= 70) ?? 10);
    const [step, [left, top]] = [metres * this.scale, this.pixel({ x: 0, y: 0 })];
    for (let x = left % step; x < this.width; x += step) this.line([[x, 0], [x, this.height]], GREY, 0.13);
    for (let y = top % step; y < this.height; y += step) this.line([[0, y], [this.width, y]], GREY, 0.13);
    const base = this.height - 18;
    this.line([[20, base - 4], [20, base], [20 + step, base], [20 + step, base - 4]], GREY, 1);
    this.pen.fillStyle = GREY;
    this.pen.fillText(metres < 1000 ? `${metres} m` : `${(metres / 1000).toLocaleString("en")} km`, 26, base - 6);
  }

  /**
   * @param {Sighting} sighting
   * @param {number} time
   */
  drawTrail({ ship, place }, time) {
    const steps = 12;
    let last = place;
    for (let step = 1; step <= steps; step++) {
      const earlier = placeOf(ship, Math.max(time - (TRAIL * step) / steps, 0));
      if (!earlier) return;
      this.line([this.pixel(last), this.pixel(earlier)], this.colours[place.team], 0.4 * (1 - step / steps), 1.3);
      last = earlier;
    }
  }

  /**
   * Half a ship's length and width in pixels: true to scale, or as much as it takes to be seen.
   * @param {Kind} kind
   */
  extent({ shape, length, width }, isDetailed = true) {
    const least = shape === "obstacle" ? 2 : isDetailed ? 6.5 : 2.6;
    const long = Math.max((length * this.scale) / 2, shape === "capital" ? 1.6 * least : least);
    return [long, long * (shape === "fighter" ? 0.8 : Math.min(Math.max(width / length || 1, 0.25), 8))];
  }

  /**
   * @param {Sighting} sighting
   * @param {boolean} isDetailed
   */
  drawShip({ ship: { kind }, place }, isDetailed) {
    const [[x, y], [long, wide]] = [this.pixel(place), this.extent(kind, isDetailed)];
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((place.bearing * Math.PI) / 180));
    const corners = OUTLINES[kind.shape].map(([ahead, aside]) => [
      x + ahead * long * cos - aside * wide * sin,
      y + ahead * long * sin + aside * wide * cos,
    ]);
    const colour = kind.shape === "obstacle" ? GREY : this.colours[place.team];
    this.line([...corners, corners[0]], colour, kind.shape === "obstacle" ? 0.5 : 1, isDetailed ? 1.3 : 0.5);
    Object.assign(this.pen, { fillStyle: colour, globalAlpha: kind.shape === "fighter" ? 0.9 : 0.25 }).fill();
    if (isDetailed && place.armour < 100 && kind.shape !== "obstacle") {
      const [half, under] = [Math.min(long + 2, 30), y + Math.abs(long * sin) + Math.abs(wide * cos) + 5];
      const health = place.armour > 50 ? "#6fdc9c" : place.armour > 25 ? "#f0bd45" : "#ff5a4a";
      this.line([[x - half, under], [x + half, under]], GREY, 0.4, 2);
      this.line([[x - half, under], [x - half + (half * place.armour) / 50, under]], health, 1, 2);
    }
  }

  /**
   * Writes a name, unless it would cover another.
   * @param {Sighting} sighting
   * @param {number[][]} taken  The start and width of each name so far.
   * @param {boolean} isChosen
   */
  drawName({ ship, place }, taken, isChosen) {
    const about = `${ship.kind.name}, ${battle.teams[place.team]?.name}, armour ${place.armour}%`;
    const text = isChosen ? `${ship.name} (${about})` : ship.name.slice(0, 24);
    const [[x, y], reach] = [this.pixel(place), this.extent(ship.kind)[0] * 0.7 + 7];
    const [left, base, width] = [x + reach, y - reach + 4, this.pen.measureText(text).width];
    if (taken.some(([x, y, other]) => Math.abs(y - base) < 13 && left < x + other && x < left + width)) return;
    taken.push([left, base, width]);
    Object.assign(this.pen, { fillStyle: isChosen ? "#fff" : this.colours[place.team], globalAlpha: 0.9 });
    this.pen.fillText(text, left, base);
  }

  /**
   * A blast, and then a cross.
   * @param {Ship} ship
   * @param {number} time
   */
  drawLoss({ kind, lost, places }, time) {
    if (!lost?.destroyed || time < lost.time) return;
    const isDetailed = ships.length <= DETAILED;
    const [[x, y], age, arm] = [this.pixel(lost), (time - lost.time) / BLAST, isDetailed ? 4 : 1.5];
    const colour = this.colours[places.at(-1)?.team ?? 0];
    for (const way of [arm, -arm]) this.line([[x - arm, y - way], [x + arm, y + way]], colour, isDetailed ? 0.55 : 0.25, 1.3);
    if (age < 1) this.glow([x, y], this.extent(kind, isDetailed)[0] * (2 + 3 * Math.sqrt(age)), "#ff9d3c", 1 - age);
  }

  /**
   * @param {number[]} tracer
   * @param {number} time
   */
  drawTracer([start, length, x, y, across, down, team, sort, struck], time) {
    const [age, seconds] = [time - start / 100, length / 100];
    if (age < 0 || age > seconds + 1) return;
    /** @type {(age: number) => number[]} */
    const at = (age) => {
      const share = Math.min(Math.max(age / seconds, 0), 1);
      return this.pixel({ x: x + across * share, y: y + down * share });
    };
    const colour = this.colours[team];
    if (sort === BEAM) {
      if (age < seconds) this.line([at(0), at(seconds)], colour, 0.85, 1.6);
    } else if (sort === SHOT) {
      const streak = (9 * seconds) / Math.max(Math.hypot(across, down) * this.scale, 9);
      if (age < seconds) this.line([at(age - streak), at(age + 1e-3)], colour, 0.9, 1.4);
    } else {
      this.line([at(0), at(age)], "#d8dfee", 0.5 * Math.min(1, 1 + seconds - age), 1.2);
      if (age < seconds) this.glow(at(age), 4.5, colour, 1);
    }
    const since = sort === BEAM ? age : age - seconds;
    if (struck && since >= 0 && since < SPARK) this.glow(at(seconds), 6, "#ffd58a", 0.8 * (1 - since / SPARK));
  }
}
