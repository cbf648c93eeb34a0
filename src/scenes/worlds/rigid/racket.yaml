# A hinge whose motor stands still locks two bodies together. The centre of mass is the origin.
about: a weightless racket spins about its middle axis, and so keeps flipping over
duration: 60
params: {spin: 1.5, wobble: 0.03}
let: {head: 0.14, radius: 0.15, roll: $spin * $wobble}
gravity: [0, 0, 0]
camera: {yaw: 0, pitch: 24, sway: 10, low: [-0.42, -0.15, -0.2], high: [0.42, 0.15, 0.2]}
bodies:
  - repeat: 16
    let: {turn: 22.5 * $i, x: $head + $radius * cos($turn), z: $radius * sin($turn)}
    name: rim$i
    capsule: [0.014, 0.06]
    at: [$x, 0, $z]
    rotate: [0, -$turn, 0]
    mass: 0.01
    velocity: [0, $spin * $x - $roll * $z, 0]
    spin: [$roll * cos($turn) + $spin * sin($turn), 0, $spin * cos($turn) - $roll * sin($turn)]
    color: hue(190 - 175 * ($z > 0.01))
  - repeat: 2
    let: {x: -0.11 - 0.19 * $i}
    name: handle$i
    cylinder: [0.011 + 0.011 * $i, 0.2 - 0.02 * $i]
    at: [$x, 0, 0]
    rotate: [0, 90, 0]
    mass: 0.04 + 0.02 * $i
    velocity: [0, $spin * $x, 0]
    spin: [-$spin, 0, $roll]
    color: [0.9, 0.9 - 0.2 * $i, 0.9 - 0.85 * $i]
  - {repeat: 4, spare: true, sphere: 0.033, mass: 0.057, restitution: 0.7, color: "#d8f040"}
links:
  - {repeat: 16, between: [rim$i, "rim$(mod($i + 1, 16))"], kind: hinge, speed: 0}
  - {between: [rim8, handle0], kind: hinge, speed: 0}
  - {between: [handle0, handle1], kind: hinge, speed: 0}
  # The strings are only for the eye.
  - repeat: [5, 2]
    between: ["rim$(2 + $i + 4 * $j)", "rim$(mod(14 - $i + 4 * $j, 16))"]
    stiffness: 0.001
    color: "#d0d0c0"
