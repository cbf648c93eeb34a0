about: a wrecking ball brings down a tower of bricks
duration: 10
params: {floors: 12, gravity: 9.81, friction: 0.6, restitution: 0}
let: {top: 0.5 * $floors, hook: $top + 1.5, chain: 0.6 * $top + 1.5}
gravity: [0, 0, -$gravity]
room: [40, 40, 40]
origin: [-20, -20, 0]
edges: false
floor: 9
camera: {yaw: 8, pitch: 12, sway: 10, low: [-2.6 - $chain, -1.5, 0], high: [6, 1.5, $hook]}
bodies:
  - repeat: [7, $floors]
    let: {turn: 360 / 7 * ($i + $j / 2), odd: "mod($j, 2)"}
    box: [0.5, 0.86, 0.5]
    at: [1.2 * cos($turn), 1.2 * sin($turn), 0.25 + 0.5 * $j]
    rotate: [0, 0, $turn]
    density: 1800
    friction: $friction
    restitution: $restitution
    color: [0.55 + 0.4 * random($i + 7 * $j), 0.13 + 0.25 * $odd, 0.05 + 0.1 * $odd]
  - {name: hook, sphere: 0.12, at: [-1.9, 0, $hook], fixed: true}
  - name: ball
    sphere: 0.8
    at: [-1.9 - $chain * sin(65), 0, $hook - $chain * cos(65)]
    velocity: [-5 * cos(65), 0, 5 * sin(65)]
    density: 7800
    color: "#8fa8c8"
  - {repeat: 6, spare: true, sphere: 0.4, density: 5000, restitution: 0.3}
  - {repeat: 2, spare: true, box: [0.9, 0.9, 0.9], rotate: [20, 30, 0]}
  - {repeat: 2, spare: true, cylinder: [0.45, 0.9], rotate: [50, 30, 0]}
  - {repeat: 2, spare: true, capsule: [0.3, 0.9], rotate: [0, 70, 0]}
links:
  - {between: [hook, ball], kind: rope, color: white}
