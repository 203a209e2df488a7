// The battle's data, and where everything is at any time.
"use strict";
/* exported battle, ships, shipsAt, bestView, placeOf */

/**
 * @typedef {{ name: string, shape: "fighter" | "capital" | "fixed" | "obstacle", length: number, width: number }} Kind
 * @typedef {{ time: number, x: number, y: number, destroyed: boolean }} Loss
 * @typedef {{ size: [number, number], columns: number, heights: number[] }} Ground
 * @typedef {{ time: number, x: number, y: number, bearing: number, armour: number, team: number }} Place
 * @typedef {{ name: string, kind: Kind, places: Place[], lost: Loss | null }} Ship
 * @typedef {{ ship: Ship, place: Place }} Sighting
 * @typedef {{ x: number, y: number, span: number }} View  Its middle, and the metres from its top to its bottom.
 *
 * @typedef {object} Battle
 * @property {number} duration
 * @property {number[]} times  Those at which the ships' places are known.
 * @property {{ name: string, colour: number }[]} teams
 * @property {Record<string, Kind>} kinds
 * @property {{ name: string, kind: string, course: number[], lost: Loss | null }[]} ships
 * @property {number[][]} tracers
 * @property {Ground | null} ground
 */

/** @type {Battle} */
const battle = JSON.parse(document.getElementById("battle")?.textContent ?? "");

/** @type {Ship[]} */
const ships = battle.ships.map(({ name, kind, course, lost }) => {
  /** @type {Place[]} */
  const places = [];
  const sums = [0, 0, 0, 0, 0];
  for (const time of battle.times.slice(0, course.length / sums.length)) {
    sums.forEach((_, index) => (sums[index] += course[places.length * sums.length + index]));
    const [x, y, bearing, armour, team] = sums;
    places.push({ time, x, y, bearing, armour, team });
  }
  const last = places.at(-1);
  if (lost && last && lost.time > last.time) places.push({ ...last, time: lost.time, x: lost.x, y: lost.y });
  return { name, kind: battle.kinds[kind], places, lost };
});

/** @type {(from: number, to: number, share: number) => number} */
const mix = (from, to, share) => from + (to - from) * share;

/**
 * The index of the last known moment that is no later than a time.
 * @param {number} time
 */
function momentAt(time) {
  let [low, high] = [0, battle.times.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (battle.times[middle] <= time) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * Where a ship is, unless it is lost or out of the world.
 * @param {Ship} ship
 * @param {number} time
 * @returns {Place | undefined}
 */
function placeOf({ places, lost }, time, moment = momentAt(time)) {
  const [from, to] = [places[moment], places[moment + 1]];
  if (!from || from.armour < 0 || (lost && time >= lost.time)) return undefined;
  if (!to || to.armour < 0) return from;
  const share = (time - from.time) / (to.time - from.time);
  const turn = ((to.bearing - from.bearing + 540) % 360) - 180;
  return { ...from, x: mix(from.x, to.x, share), y: mix(from.y, to.y, share), bearing: from.bearing + turn * share };
}

/**
 * @param {number} time
 * @returns {Sighting[]}
 */
function shipsAt(time) {
  const moment = momentAt(time);
  return ships.flatMap((ship) => {
    const place = placeOf(ship, time, moment);
    return place ? [{ ship, place }] : [];
  });
}

/** Seconds between the times that the view is fitted at. */
const FIT_STEP = Math.max(1.5, battle.duration / 80);
/** @type {Map<number, number[] | undefined>} */
const extents = new Map();

/**
 * The left, top, right and bottom of the fighting at one of those times. Ships far from all the rest are left out.
 * @param {number} step
 */
function extentAt(step) {
  if (extents.has(step)) return extents.get(step);
  const seen = shipsAt(Math.min(Math.max(step * FIT_STEP, 0), battle.duration));
  const fighting = seen.filter(({ ship }) => ship.kind.shape !== "obstacle");
  const all = fighting.length ? fighting : seen;
  /** @type {(of: (place: Place) => number, share: number) => number} */
  const ranked = (of, share) => all.map(({ place }) => of(place)).sort((a, b) => a - b)[Math.floor(all.length * share)];
  const [x, y] = [ranked((place) => place.x, 0.5), ranked((place) => place.y, 0.5)];
  /** @type {(place: Place) => number} */
  const distance = (place) => Math.hypot(place.x - x, place.y - y);
  const reach = 3 * ranked(distance, 0.75) + 500;
  const near = all.filter(({ place }) => distance(place) <= reach);
  /** @type {(axis: "x" | "y", way: number) => number} */
  const edge = (axis, way) => way * Math.max(...near.map(({ ship, place }) => way * place[axis] + ship.kind.length / 2));
  extents.set(step, near.length ? [edge("x", -1), edge("y", -1), edge("x", 1), edge("y", 1)] : undefined);
  return extents.get(step);
}

/**
 * The view that takes in the fighting, and glides as that moves.
 * @param {number} time
 * @param {number} aspect  The map's width over its height.
 * @returns {View}
 */
function bestView(time, aspect) {
  const step = Math.floor(time / FIT_STEP);
  const [from, to] = [step, step + 1].map((middle) => {
    const around = [-1, 0, 1].map((away) => extentAt(middle + away)).filter((extent) => extent !== undefined);
    if (!around.length) return { x: 0, y: 0, span: 1000 };
    const [left, top, right, bottom] = [Math.min, Math.min, Math.max, Math.max].map((outermost, side) =>
      outermost(...around.map((extent) => extent[side])),
    );
    const span = 1.15 * Math.max((right - left) / aspect, bottom - top, 200);
    return { x: (left + right) / 2, y: (top + bottom) / 2, span };
  });
  const share = time / FIT_STEP - step;
  return { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share), span: mix(from.span, to.span, share) };
}
