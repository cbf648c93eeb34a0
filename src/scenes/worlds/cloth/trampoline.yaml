about: a ball, a crate and a barrel bounce on a trampoline
dt: 1 / 60
pace: 0.7
duration: 7
camera: {yaw: 14, pitch: 14, low: [-1.5, -1.5, 0], high: [1.5, 1.5, 3.2]}
params:
  method: xpbd
  substeps: 30
  gravity: 9.81
  friction: 0.15
  columns: 32
  rows: 32
  wind: 0
  gusts: 0.6
  eddies: 0.34
  air: 0
  self_collision: off
  render: surface
  density: 0.12
  stiffness: 900
  shear: 200
  bend: 0
  strength: 0
  damping: 0
  text: ''
let:
  spacing: min(3 / ($columns - 1), 3 / ($rows - 1))
  width: $spacing * ($columns - 1)
  height: $spacing * ($rows - 1)
gravity: [0, 0, -$gravity]
room: [3.1, 3.1, 30]  # its walls are the safety net
origin: [-1.55, -1.55, 0]
edges: off
floor: 3.2
bodies:
  - {sphere: 0.36, at: [0, 0, 3], mass: 9, restitution: 0.9, color: lime}
  - {box: [0.5, 0.5, 0.5], at: [-0.9, -0.3, 2.2], rotate: [20, 30, 0], mass: 1, restitution: 0.9, color: magenta}
  - {cylinder: [0.22, 0.55], at: [0.9, -0.3, 2.6], rotate: [60, 0, 30], mass: 1, restitution: 0.9, color: orange}
  - {repeat: 2, capsule: [0.1, $width], at: [0, ($i - 0.5) * $height, 1], rotate: [0, 90, 0], fixed: true, color: blue}
  - {repeat: 2, capsule: [0.1, $height], at: [($i - 0.5) * $width, 0, 1], rotate: [90, 0, 0], fixed: true, color: blue}
  - {repeat: [2, 2], cylinder: [0.06, 1], at: [($i - 0.5) * $width, ($j - 0.5) * $height, 0.5], fixed: true, color: steel}
cloths:
  - corners: [[-$width / 2, $height / 2, 1], [$width / 2, $height / 2, 1], [-$width / 2, -$height / 2, 1]]
    pins: edges
    color: [0.1, 0.12, 0.2]
    relief: 0.2
    method: $method
    substeps: $substeps
    friction: $friction
    columns: $columns
    rows: $rows
    wind: $wind
    gusts: $gusts
    eddies: $eddies
    air: $air
    self_collision: $self_collision
    render: $render
    density: $density
    stiffness: $stiffness
    shear: $shear
    bend: $bend
    strength: $strength
    damping: $damping
    text: $text
