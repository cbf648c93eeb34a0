about: cork, wood and lead fall in together, and the pressure sorts them
dt: 0.01
pace: 0.3
duration: 5
camera: {yaw: 10, pitch: 10, orbit: 2, sway: 12}
params: {length: 1, depth: 0.3, cells: 64, gravity: 9.81, viscosity: 0, tilt: 0, drop_size: 0.11,
  drop_height: 0.3, drop_interval: 0, beach: 4, correction: on, show: none}
let:
  wide: 0.4375 * $length
  high: $depth + 0.325 * $length
  start: $depth + 0.2 * $length
refuse:
  - {if: $high > 0.25 * $cells * $wide,
     because: "the tank is too short to be so deep; raise length or cells, or lower depth"}
gravity: [0, 0, -$gravity]
tank: {tilt: $tilt}
room: [$length, $wide, $high]
origin: [-$length / 2, -$wide / 2, 0]
flow: {show: $show}
water:
  method: grid
  cells: $cells
  depth: $depth
  viscosity: $viscosity
  beach: $beach
  correction: $correction
  drop_radius: $drop_size * $length / 2
  drop_fall: $drop_height * $length
  drop_interval: $drop_interval
bodies:
  - {name: cork, cylinder: [0.06 * $length, 0.17 * $length], at: [-0.3 * $length, 0, $start],
     rotate: [0, 60, 20], density: 240, color: "#ffe6b0"}
  - {name: wood, box: [0.22 * $length, 0.16 * $length, 0.11 * $length], at: [0, 0, $start],
     rotate: [8, -18, 12], density: 600, color: "#f0963c"}
  - {name: lead, sphere: 0.07 * $length, at: [0.3 * $length, 0, $start], density: 11340,
     color: "#a9a7b0"}
  - {sphere: 0.075 * $length, fixed: true, spare: true, color: "#ff5a30"}
