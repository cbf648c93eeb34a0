about: a flag flies in a gusty wind
dt: 1 / 60
pace: 0.5
head_start: 1.5
camera: {yaw: -8, pitch: 15, sway: 16, low: [-0.2, -0.2, 5.4], high: [4.25, 0.2, 9.35]}
params:
  method: xpbd
  substeps: 30
  gravity: 9.81
  friction: 0.5
  columns: 48
  rows: 32
  wind: 8
  gusts: 0.6
  eddies: 0.34
  air: 1.2
  self_collision: on
  render: surface
  density: 0.1
  stiffness: 20000
  shear: 15
  bend: 2
  strength: 60
  damping: 0
  text: ''
let:
  spacing: min(4.7 / ($columns - 1), 3.1 / ($rows - 1))
  width: $spacing * ($columns - 1)
  height: $spacing * ($rows - 1)
gravity: [0, 0, -$gravity]
room: [60, 60, 30]
origin: [-30, -30, 0]
edges: off
floor: 0
bodies:
  - {cylinder: [0.075, 9.2], at: [0, 0, 4.6], solid: false, color: steel}
  - {sphere: 0.15, at: [0, 0, 9.2], solid: false, color: brass}
cloths:
  - corners: [[0, 0, 9], [$width, 0, 9], [0, 0, 9 - $height]]
    pins: left
    pattern: planet
    relief: 1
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
