about: three nylon balls sink through oil, the largest first, and drag lines of dye
dt: 0.005
pace: 0.15
duration: 1.6
camera: {yaw: 6, pitch: 13, orbit: 2, sway: 10}
params: {show: none, length: 0.24, depth: 0.13, cells: 64, gravity: 9.81, viscosity: 0.0001, tilt: 0,
  drop_size: 0.11, drop_height: 0.1, drop_interval: 0, beach: 0, correction: on}
let:
  wide: 0.3125 * $length
  high: $depth + 0.08 * $length
  size: min($length, 2 * $depth)
  start: $depth - 0.08 * $size
refuse:
  - {if: $high > 0.25 * $cells * $wide,
     because: "the tank is too short to be so deep; raise length or cells, or lower depth"}
  - {if: $depth < 0.1 * $length, because: "the oil is too shallow for the balls; raise depth"}
gravity: [0, 0, -$gravity]
tank: {tilt: $tilt}
room: [$length, $wide, $high]
origin: [-$length / 2, -$wide / 2, 0]
flow: {show: $show}
water:
  method: grid
  cells: $cells
  depth: $depth
  density: 960
  viscosity: $viscosity
  walls: no-slip
  dye: 4
  beach: $beach
  correction: $correction
  drop_radius: $drop_size * $length / 2
  drop_fall: $drop_height * $length
  drop_interval: $drop_interval
bodies:
  - {name: small, sphere: 0.035 * $size, at: [-0.3 * $length, 0, $start], density: 1120,
     color: "#ffe14d"}
  - {name: middle, sphere: 0.05 * $size, at: [-0.03 * $length, 0, $start], density: 1120,
     color: "#ffa030"}
  - {name: large, sphere: 0.07 * $size, at: [0.27 * $length, 0, $start], density: 1120,
     color: "#ff6a45"}
  - {sphere: 0.06 * $length, fixed: true, spare: true, color: "#f0f0f0"}
