about: an empty box, to build in
dt: 1 / 60
pace: 0.6
camera: {yaw: 0, pitch: 10, orbit: 0, sway: 0}
params:
  method: xpbd
  substeps: 30
  gravity: 9.81
  friction: 0.5
  collisions: on
  kick: 0
  mass: 1
  radius: 0.2
  drag: 0.2
  restitution: 0.5
  stiffness: 2000
  rest_length: 0
  strength: 0
  balls: 0
  capacity: 256
let:
  r: min($radius, 0.75)
gravity: [0, 0, -$gravity]
room: [6.4, 3, 4.4]
origin: [-3.2, -1.5, 0]
masses:
  method: $method
  substeps: $substeps
  friction: $friction
  collisions: $collisions
  kick: $kick
  mass: $mass
  radius: $radius
  drag: $drag
  restitution: $restitution
  stiffness: $stiffness
  rest_length: $rest_length
  strength: $strength
  capacity: $capacity
bodies:
  - repeat: $balls
    sphere: $r
    at: [-3.2 + $r + (6.4 - 2 * $r) * random(6 * $i), -1.5 + $r + (3 - 2 * $r) * random(6 * $i + 1), $r + (4.4 - 2 * $r) * random(6 * $i + 2)]
    velocity: [2.67 * (2 * random(6 * $i + 3) - 1), 2.67 * (2 * random(6 * $i + 4) - 1), 2.67 * (2 * random(6 * $i + 5) - 1)]
    mass: $mass
    drag: $drag
    restitution: $restitution
