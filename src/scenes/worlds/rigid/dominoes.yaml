about: a row of dominoes falls, one after another
duration: 11
params: {dominoes: 16, gravity: 9.81, friction: 0.3, restitution: 0}
let: {gap: 0.62, half: ($dominoes - 1) * $gap / 2}
gravity: [0, 0, -$gravity]
room: [2 * $half + 12, 12, 12]
origin: [-$half - 6, -6, 0]
edges: false
floor: $half + 2.5
camera: {yaw: 14, pitch: 14, sway: 8, low: [-$half - 0.9, -0.7, 0], high: [$half + 1.3, 0.7, 1.7]}
bodies:
  - repeat: $dominoes
    let: {bend: $i * 24}
    box: [0.2, 0.75, 1.6]
    at: [$i * $gap - $half, 0.45 * sin($bend), 0.8]
    rotate: [0, 0, 17 * cos($bend)]
    density: 600
    friction: $friction
    restitution: $restitution
    color: hue(300 * $i / $dominoes)
  # It is tossed, and starts them as it comes down.
  - {sphere: 0.22, at: [-$half - 0.9, 0, 1.2], velocity: [0.9, 0, 3.5], density: 7800, color: white}
  - {repeat: 6, spare: true, sphere: 0.3, density: 2000, restitution: 0.4}
  - {repeat: 2, spare: true, box: [0.6, 0.6, 0.6], rotate: [20, 30, 0]}
  - {repeat: 2, spare: true, cylinder: [0.3, 0.6], rotate: [50, 30, 0]}
  - {repeat: 2, spare: true, capsule: [0.2, 0.6], rotate: [0, 70, 0]}
