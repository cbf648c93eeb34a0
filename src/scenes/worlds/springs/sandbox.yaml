about: balls and springs in a box, to add to and to throw
dt: 1 / 60
pace: 0.6
camera: {yaw: 8, pitch: 16, sway: 12}
params:
  method: xpbd
  substeps: 30
  gravity: 9.81
  friction: 0.05
  collisions: on
  kick: 8
  mass: 1
  radius: 0.48
  drag: 0.02
  restitution: 0.88
  stiffness: 60
  rest_length: 0
  strength: 150
  balls: 3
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
  - {if: $balls, name: hook, sphere: 0.6 * $r, at: [0, 0, 4.1], fixed: true, mass: 0.3 * $mass, restitution: $restitution}
  - {if: $balls, name: upper, sphere: 0.8 * $r, at: [1.4, 0.3, 3.8], mass: 0.3 * $mass, drag: $drag, restitution: $restitution, color: red}
  - {if: $balls, name: lower, sphere: 0.8 * $r, at: [2.7, 0.8, 3.1], mass: 0.3 * $mass, drag: $drag, restitution: $restitution, color: magenta}
  - {if: $balls, name: a, sphere: 0.8 * $r, at: [-2.7, 0.2, 1.4], mass: 0.5 * $mass, drag: $drag, restitution: $restitution, color: blue}
  - {if: $balls, name: b, sphere: 0.8 * $r, at: [-0.5, 0.5, 1.8], mass: 0.5 * $mass, drag: $drag, restitution: $restitution, color: cyan}
  - {if: $balls, name: c, sphere: 0.8 * $r, at: [-1.9, 0, 3.5], mass: 0.5 * $mass, drag: $drag, restitution: $restitution, color: green}
  - repeat: $balls
    sphere: $r
    at: [-3.2 + $r + (6.4 - 2 * $r) * random(6 * $i), -1.5 + $r + (3 - 2 * $r) * random(6 * $i + 1), $r + (4.4 - 2 * $r) * random(6 * $i + 2)]
    velocity: [2.67 * (2 * random(6 * $i + 3) - 1), 2.67 * (2 * random(6 * $i + 4) - 1), 2.67 * (2 * random(6 * $i + 5) - 1)]
    mass: $mass
    drag: $drag
    restitution: $restitution
links:
  - {if: $balls, between: [hook, upper], kind: spring, stiffness: $stiffness, length: $rest_length, strength: $strength}
  - {if: $balls, between: [upper, lower], kind: spring, stiffness: $stiffness, length: $rest_length, strength: $strength}
  - {if: $balls, between: [a, b], kind: spring, stiffness: $stiffness, length: $rest_length, strength: $strength}
  - {if: $balls, between: [a, c], kind: spring, stiffness: $stiffness, length: $rest_length, strength: $strength}
  - {if: $balls, between: [b, c], kind: spring, stiffness: $stiffness, length: $rest_length, strength: $strength}
