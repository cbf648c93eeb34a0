about: 'the teaching program: an empty box that waits for your clicks'
dt: 1
pace: 60
camera: {yaw: 15, pitch: 15, orbit: 0, sway: 0}
params:
  method: explicit
  substeps: 1
  gravity: 0.1
  friction: 0
  collisions: on
  kick: 0
  mass: 10
  radius: 30
  drag: 0.01
  restitution: 0.95
  stiffness: 0.01
  rest_length: 20
  strength: 5
  balls: 0
  capacity: 256
let:
  r: min($radius, 100)
gravity: [0, 0, -$gravity]
room: [600, 500, 400]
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
  toss: 10
bodies:
  - {sphere: 7.5, solid: false, color: white}
  - repeat: $balls
    sphere: $r
    at: [$r + (600 - 2 * $r) * random(6 * $i), $r + (500 - 2 * $r) * random(6 * $i + 1), $r + (400 - 2 * $r) * random(6 * $i + 2)]
    velocity: [2.5 * (2 * random(6 * $i + 3) - 1), 2.5 * (2 * random(6 * $i + 4) - 1), 2.5 * (2 * random(6 * $i + 5) - 1)]
    mass: $mass
    drag: $drag
    restitution: $restitution
