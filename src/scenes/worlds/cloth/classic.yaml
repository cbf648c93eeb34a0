about: 'the teaching program: 16 by 12 masses on fragile springs'
dt: 1
pace: 60
duration: 900
camera: {yaw: 0, pitch: 6, orbit: 0, sway: 0, low: [70, -10, -5], high: [505, 10, 390]}
params:
  method: explicit
  substeps: 1
  gravity: 0.05
  friction: 0
  columns: 16
  rows: 12
  wind: 0
  gusts: 0.6
  eddies: 0.34
  air: 0
  self_collision: off
  render: links
  density: 0.0016
  stiffness: 0.5
  shear: 0
  bend: 0
  strength: 5
  damping: 0.05
  text: ''
let:
  spacing: min(375 / ($columns - 1), 275 / ($rows - 1))
  width: $spacing * ($columns - 1)
  height: $spacing * ($rows - 1)
gravity: [0, 0, -$gravity]
room: [600, 500, 400]
origin: [0, -250, 0]
edges: off
cloths:
  - corners: [[100, 0, 380], [100 + $width, 0, 380], [100, 0, 380 - $height]]
    pins: [top-corners, [100 + $spacing * floor($columns / 2), 0, 380]]
    thickness: 0.4
    wind_direction: [0, 1, 0]
    pattern: checks
    color: red
    relief: 0.5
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
