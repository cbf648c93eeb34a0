about: a tablecloth falls over a ball, and folds
dt: 1 / 60
pace: 0.6
duration: 6
camera: {yaw: 20, pitch: 20, orbit: 8, sway: 0, low: [-1.1, -1.1, -0.1], high: [1.1, 1.1, 1.9]}
params:
  method: xpbd
  substeps: 30
  gravity: 9.81
  friction: 0.8
  columns: 48
  rows: 48
  wind: 0.7
  gusts: 0.6
  eddies: 0.34
  air: 1.2
  self_collision: on
  render: surface
  density: 0.4
  stiffness: 20000
  shear: 10
  bend: 5
  strength: 60
  damping: 0.3
  text: ''
let:
  spacing: min(3.8 / ($columns - 1), 3.8 / ($rows - 1))
  width: $spacing * ($columns - 1)
  height: $spacing * ($rows - 1)
  left: 0.04 - $width / 2
  back: 0.03 + $height / 2
gravity: [0, 0, -$gravity]
room: [60, 60, 30]
origin: [-30, -30, 0]
edges: off
floor: 3.4
bodies:
  - {sphere: 0.95, at: [0, 0, 0.95], fixed: true, color: [0.05, 0.45, 1]}
cloths:
  - corners: [[$left, $back, 2.5], [$left + $width, $back, 2.5], [$left, $back - $height, 2.5]]
    pattern: checks
    color: red
    relief: 0.3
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
