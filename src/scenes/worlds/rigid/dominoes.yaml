about: a row of dominoes falls, one after another
pace: 0.6
duration: 6
params: {dominoes: 10, gravity: 9.81, friction: 0.3, restitution: 0}
let: {gap: 0.95, half: ($dominoes - 1) * $gap / 2}
gravity: [0, 0, -$gravity]
room: [2 * $half + 12, 12, 12]
origin: [-$half - 6, -6, 0]
edges: false
floor: $half + 2.5
camera: {yaw: 6, pitch: 10, sway: 6, low: [-$half - 0.9, -0.7, 0], high: [$half + 2.2, 0.7, 2.3]}
bodies:
  - repeat: $dominoes
    box: [0.28, 1, 2.2]
    at: [$i * $gap - $half, 0, 1.1]
    density: 600
    friction: $friction
    restitution: $restitution
    color: hue(300 * $i / $dominoes)
  # It is tossed, and starts them as it comes down.
  - {sphere: 0.26, at: [-$half - 0.95, 0, 1.8], velocity: [0.9, 0, 3.5], density: 7800, color: white}
  - {repeat: 6, spare: true, sphere: 0.3, density: 2000, restitution: 0.4}
  - {repeat: 2, spare: true, box: [0.6, 0.6, 0.6], rotate: [20, 30, 0]}
  - {repeat: 2, spare: true, cylinder: [0.3, 0.6], rotate: [50, 30, 0]}
  - {repeat: 2, spare: true, capsule: [0.2, 0.6], rotate: [0, 70, 0]}
