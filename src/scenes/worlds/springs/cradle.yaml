about: Newton's cradle passes an impulse down its row
dt: 1 / 60
duration: 40
camera: {yaw: 10, pitch: 16}
pace: 1
params:
  method: xpbd
  substeps: 100
  gravity: 9.81
  friction: 0
  collisions: on
  kick: 0
  mass: 1
  radius: 0.3
  drag: 0
  restitution: 1
  stiffness: 60
  rest_length: 0
  strength: 150
  balls: 0
  capacity: 256
let:
  r: min($radius, 0.375)
gravity: [0, 0, -$gravity]
room: [4.9, 1.5, 3.15]
origin: [-2.45, -0.75, 0]
edges: off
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
  # Each ball, and then the two hooks whose strings keep it in the plane of the row.
  - repeat: [3, 5]
    let: {hook: $i > 0, x: 2.004 * $r * ($j - 2), swing: 22 * ($j == 0), string: 2.45 * ($i == 0)}
    name: part$j-$i
    log: false
    fixed: $hook
    sphere: if($hook, 0.04, $r)
    at: [$x - $string * sin($swing), 0.7 * $hook * (2 * $i - 3), 3.1 - $string * cos($swing)]
    mass: $mass
    drag: $drag
    restitution: $restitution
    color: silver
  - {repeat: 2, cylinder: [0.05, 4.9], at: [0, 1.4 * $i - 0.7, 3.1], rotate: [0, 90, 0], solid: false, color: brass}
  - {repeat: [2, 2], cylinder: [0.05, 3.1], at: [4.9 * $i - 2.45, 1.4 * $j - 0.7, 1.55], solid: false, color: brass}
  - repeat: $balls
    sphere: $r
    at: [-2.45 + $r + (4.9 - 2 * $r) * random(6 * $i), -0.75 + $r + (1.5 - 2 * $r) * random(6 * $i + 1), $r + (3.15 - 2 * $r) * random(6 * $i + 2)]
    velocity: [1.23 * (2 * random(6 * $i + 3) - 1), 1.23 * (2 * random(6 * $i + 4) - 1), 1.23 * (2 * random(6 * $i + 5) - 1)]
    mass: $mass
    drag: $drag
    restitution: $restitution
links:
  - {repeat: [2, 5], between: [part$j-$(i + 1), part$j-0], color: [0.5, 0.5, 0.45]}
