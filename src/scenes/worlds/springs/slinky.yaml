about: a slinky is dropped, and its bottom waits for the news
dt: 1
pace: 30
head_start: 530
duration: 680
camera: {yaw: 0, pitch: 14, orbit: 0, sway: 0, low: [-110, -60, 40], high: [110, 60, 410]}
params:
  method: explicit
  substeps: 1
  gravity: 0.5
  friction: 0
  collisions: off
  kick: 0
  mass: 0.1
  radius: 10
  drag: 0.01
  restitution: 0.88
  stiffness: 0.02
  rest_length: 5
  strength: 0
  balls: 0
  capacity: 256
let:
  r: min($radius, 30)
gravity: [0, 0, -$gravity]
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
  - {repeat: 15, name: turn$i, sphere: $r, at: [0, 0, 400 - 30 * $i], fixed: $i == 0, mass: $mass, drag: $drag, restitution: $restitution, visible: $i == 0, log: false}
  - {cylinder: [7.6, 234], at: [0, 0, 400], rotate: [0, 90, 0], solid: false, color: brass}
  - repeat: $balls
    sphere: $r
    at: [-110 + $r + (220 - 2 * $r) * random(6 * $i), -60 + $r + (120 - 2 * $r) * random(6 * $i + 1), 40 + $r + (370 - 2 * $r) * random(6 * $i + 2)]
    velocity: [1.83 * (2 * random(6 * $i + 3) - 1), 1.83 * (2 * random(6 * $i + 4) - 1), 1.83 * (2 * random(6 * $i + 5) - 1)]
    mass: $mass
    drag: $drag
    restitution: $restitution
links:
  - {between: [turn0, turn1], kind: spring, stiffness: $stiffness, length: $rest_length, strength: $strength, radius: 90, wire: 3.8, color: hue(0), until: 600}
  - {repeat: 13, between: [turn$(i + 1), turn$(i + 2)], kind: spring, stiffness: $stiffness, length: $rest_length, strength: $strength, radius: 90, wire: 3.8, color: hue(19.2 * ($i + 1))}
