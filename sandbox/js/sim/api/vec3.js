"use strict";
// The `vec3` package. Like the original it checks nothing, so bad arguments give NaN.

const wrap = (value, period) => {
  const rest = value % period;
  return rest < 0 ? rest + period : rest;
};
const length = (a, b, c) => Math.sqrt(a * a + b * b + c * c);

function assign(vector, x, y, z) {
  vector.x = x;
  vector.y = y;
  vector.z = z;
  return vector;
}

class Vec3 {
  constructor(x, y, z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  // These change the vector and return it.
  set(x, y, z) { return assign(this, x, y, z); }
  update(to) { return assign(this, to.x, to.y, to.z); }
  translate(x, y, z) { return assign(this, this.x + x, this.y + y, this.z + z); }
  add(by) { return assign(this, this.x + by.x, this.y + by.y, this.z + by.z); }
  subtract(by) { return assign(this, this.x - by.x, this.y - by.y, this.z - by.z); }
  multiply(by) { return assign(this, this.x * by.x, this.y * by.y, this.z * by.z); }
  divide(by) { return assign(this, this.x / by.x, this.y / by.y, this.z / by.z); }
  scale(by) { return assign(this, this.x * by, this.y * by, this.z * by); }
  floor() { return this.update(this.floored()); }
  round() { return this.update(this.rounded()); }
  normalize() {
    const norm = this.norm();
    return norm === 0 ? this : assign(this, this.x / norm, this.y / norm, this.z / norm);
  }

  // These return a new vector.
  offset(x, y, z) { return new Vec3(this.x + x, this.y + y, this.z + z); }
  clone() { return this.offset(0, 0, 0); }
  plus(by) { return new Vec3(this.x + by.x, this.y + by.y, this.z + by.z); }
  minus(by) { return this.offset(-by.x, -by.y, -by.z); }
  scaled(by) { return new Vec3(this.x * by, this.y * by, this.z * by); }
  floored() { return new Vec3(Math.floor(this.x), Math.floor(this.y), Math.floor(this.z)); }
  rounded() { return new Vec3(Math.round(this.x), Math.round(this.y), Math.round(this.z)); }
  abs() { return new Vec3(Math.abs(this.x), Math.abs(this.y), Math.abs(this.z)); }
  modulus(by) { return new Vec3(wrap(this.x, by.x), wrap(this.y, by.y), wrap(this.z, by.z)); }
  xzy() { return new Vec3(this.x, this.z, this.y); }
  unit() { return this.norm() === 0 ? this.clone() : this.scaled(1 / this.norm()); }
  min({ x, y, z }) {
    return new Vec3(Math.min(this.x, x), Math.min(this.y, y), Math.min(this.z, z));
  }
  max({ x, y, z }) {
    return new Vec3(Math.max(this.x, x), Math.max(this.y, y), Math.max(this.z, z));
  }
  cross({ x, y, z }) {
    return new Vec3(this.y * z - this.z * y, this.z * x - this.x * z, this.x * y - this.y * x);
  }

  // These measure.
  norm() { return length(this.x, this.y, this.z); }
  volume() { return this.x * this.y * this.z; }
  dot(other) { return this.x * other.x + this.y * other.y + this.z * other.z; }
  innerProduct(other) { return this.dot(other); }
  angleTo(other) { return Math.acos(this.dot(other) / (this.norm() * other.norm())); }
  distanceTo(to) { return length(to.x - this.x, to.y - this.y, to.z - this.z); }
  xyDistanceTo(to) { return length(to.x - this.x, to.y - this.y, 0); }
  xzDistanceTo(to) { return length(to.x - this.x, 0, to.z - this.z); }
  yzDistanceTo(to) { return length(0, to.y - this.y, to.z - this.z); }
  distanceSquared(to) {
    const gap = new Vec3(to.x - this.x, to.y - this.y, to.z - this.z);
    return gap.dot(gap);
  }
  manhattanDistanceTo(to) {
    return Math.abs(to.x - this.x) + Math.abs(to.y - this.y) + Math.abs(to.z - this.z);
  }
  isZero() { return this.x === 0 && this.y === 0 && this.z === 0; }
  equals(to, error = 0) {
    const gap = Math.max(Math.abs(this.x - to.x), Math.abs(this.y - to.y), Math.abs(this.z - to.z));
    return gap <= error;
  }

  // These convert.
  toArray() { return [this.x, this.y, this.z]; }
  at(axis) { return this.toArray()[axis]; }
  xy() { return [this.x, this.y]; }
  xz() { return [this.x, this.z]; }
  yz() { return [this.y, this.z]; }
  toString() { return `(${this.x}, ${this.y}, ${this.z})`; }
}

function coordinates(x, y, z) {
  if (x === null || x === undefined) return [0, 0, 0];
  if (Array.isArray(x)) return x;
  if (typeof x === "object") return [x.x, x.y, x.z];
  if (typeof x !== "string" || (y !== null && y !== undefined)) return [x, y, z];
  const printed = /\((-?[\d.]+), (-?[\d.]+), (-?[\d.]+)\)/.exec(x);
  if (!printed) throw new Error(`vec3: cannot parse: ${x}`);
  return printed.slice(1);
}

/** What `require("vec3")` gives. Skills call it with and without `new`. */
function vec3(x, y, z) {
  const parts = coordinates(x, y, z);
  return new Vec3(parseFloat(parts[0]), parseFloat(parts[1]), parseFloat(parts[2]));
}
vec3.Vec3 = Vec3;

for (const shared of [Vec3, Vec3.prototype, vec3, vec3.prototype]) Object.freeze(shared);

module.exports = { Vec3, vec3 };
