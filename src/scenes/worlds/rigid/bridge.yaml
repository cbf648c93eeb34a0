about: a lorry drives on to a truss bridge, whose members are coloured by force, and breaks it
duration: 12
params: {load: 11000, strength: 90000, gravity: 9.81}
let: {bay: 3, deck: 3, rise: 2.8}
gravity: [0, 0, -$gravity]
room: [60, 16, 20]
origin: [-21, -8, 0]
edges: false
floor: 14
camera: {yaw: 10, pitch: 9, sway: 8, low: [-3, -1.6, 0], high: [21, 1.6, 6]}
bodies:
  - {name: west, box: [12, 3.4, $deck], at: [-6, 0, $deck / 2], fixed: true, color: "#5a7d4a"}
  - {name: east, box: [21, 3.4, $deck], at: [28.55, 0, $deck / 2], fixed: true, color: "#5a7d4a"}
  - repeat: 6
    name: plank$i
    box: [$bay, 3.2, 0.2]
    at: [($i + 0.5) * $bay, 0, $deck - 0.1]
    mass: 400
    friction: 1
    color: "#9a9488"
  - repeat: [6, 2]
    name: node$(6 * $j + $i)
    sphere: 0.14
    at: [($i + 0.5) * $bay, 3.2 * $j - 1.6, $deck + $rise]
    mass: 60
    color: white
  - {name: lorry, box: [2.4, 1.7, 1.3], at: [-3.1, 0, $deck + 1.25], mass: $load, color: "#ffd23c"}
  - {name: cab, box: [0.9, 1.7, 0.9], at: [-1.4, 0, $deck + 1.05], mass: 300, color: "#e8402a"}
  - repeat: [2, 2]
    name: wheel$(2 * $j + $i)
    cylinder: [0.45, 0.3]
    at: [-3.7 + 2.2 * $i, 2.1 * $j - 1.05, $deck + 0.45]
    rotate: [90, 0, 0]
    mass: 200
    friction: 1
    color: "#70747c"
  - {repeat: 6, spare: true, sphere: 0.6, density: 4000}
  - {repeat: 2, spare: true, box: [1.3, 1.3, 1.3], density: 2000, rotate: [20, 30, 0]}
  - {repeat: 2, spare: true, cylinder: [0.65, 1.3], density: 2000, rotate: [50, 30, 0]}
  - {repeat: 2, spare: true, capsule: [0.4, 1.3], density: 2000, rotate: [0, 70, 0]}
links:
  # The deck is the bottom chord. It is pinned at the west end, and on a rocker at the east.
  - {between: [west, plank0], kind: hinge, at: [0, 0, $deck - 0.1]}
  - repeat: 5
    between: [plank$i, plank$(1 + $i)]
    kind: hinge
    at: [($i + 1) * $bay, 0, $deck - 0.1]
    strength: 2.5 * $strength
  - repeat: 2
    between: [east, plank5]
    ends: [[-10.55, 3.2 * $i - 1.6, -1.5], [1.5, 3.2 * $i - 1.6, 0]]
    strength: $strength
    visible: false
  - repeat: [6, 2, 2]
    between: [plank$i, node$(6 * $j + $i)]
    ends: [[($k - 0.5) * $bay, 3.2 * $j - 1.6, 0], [0, 0, 0]]
    strength: $strength
  - repeat: [5, 2]
    between: [node$(6 * $j + $i), node$(6 * $j + $i + 1)]
    strength: $strength
  # These keep the trusses upright.
  - {repeat: [6, 2], between: [plank$i, node$(6 * $j + $i)], strength: $strength / 30, visible: false}
  - {between: [lorry, cab], kind: hinge, speed: 0}
  - repeat: [2, 2]
    between: [lorry, wheel$(2 * $j + $i)]
    kind: hinge
    at: [-3.7 + 2.2 * $i, 2.1 * $j - 1.05, $deck + 0.45]
    stiffness: 100 * $load
    speed: 6
    torque: $load / 4
