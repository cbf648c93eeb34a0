about: a die made of jelly is tossed, and wobbles
dt: 1 / 60
pace: 0.8
camera: {yaw: 20, pitch: 16}
params:
  method: xpbd
  substeps: 30
  gravity: 9.81
  friction: 0.6
  collisions: on
  kick: 5.5
  mass: 0.1
  radius: 0.16
  drag: 0.01
  restitution: 0.2
  stiffness: 22
  rest_length: 0
  strength: 0
  balls: 0
  capacity: 256
let:
  r: min($radius, 0.85)
gravity: [0, 0, -$gravity]
room: [4.8, 3.4, 3.9]
origin: [-2.4, -1.7, 0]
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
  kick_interval: 3.5
  skin: 5
bodies:
  # A lattice, tipped by 25 degrees about the level axis (0.6, 0.8).
  - repeat: [5, 5, 5]
    let:
      along: 0.45 * (0.6 * ($i - 2) + 0.8 * ($j - 2))
      across: 0.45 * (0.8 * ($i - 2) - 0.6 * ($j - 2))
      up: 0.45 * ($k - 2)
      out: $across * cos(25) + $up * sin(25)
    name: m$(i + 5 * j + 25 * k)
    log: false
    sphere: $r
    at: [0.6 * $along + 0.8 * $out, 0.8 * $along - 0.6 * $out, 2.4 + $up * cos(25) - $across * sin(25)]
    mass: $mass
    drag: $drag
    restitution: $restitution
    color: silver
  - repeat: $balls
    sphere: $r
    at: [-2.4 + $r + (4.8 - 2 * $r) * random(6 * $i), -1.7 + $r + (3.4 - 2 * $r) * random(6 * $i + 1), $r + (3.9 - 2 * $r) * random(6 * $i + 2)]
    velocity: [1.5 * (2 * random(6 * $i + 3) - 1), 1.5 * (2 * random(6 * $i + 4) - 1), 1.5 * (2 * random(6 * $i + 5) - 1)]
    mass: $mass
    drag: $drag
    restitution: $restitution
links:
  # Each mass j is tied to all 26 round it, 13 of them earlier: with edges alone it would fold flat.
  - repeat: [13, 125]
    let:
      x: mod($j, 5) + mod($i, 3) - 1
      y: mod(floor($j / 5), 5) + mod(floor($i / 3), 3) - 1
      z: floor($j / 25) + floor($i / 9) - 1
    if: $x >= 0 && $x < 5 && $y >= 0 && $y < 5 && $z >= 0
    between: [m$(x + 5 * y + 25 * z), m$j]
    kind: spring
    stiffness: $stiffness
    length: $rest_length
    strength: $strength
    radius: 0
