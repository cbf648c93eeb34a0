about: cannonballs tear through a sail
dt: 1 / 60
pace: 0.4
duration: 10
camera: {yaw: -50, pitch: 12, sway: 8, low: [-2, -3.7, 0.2], high: [2, 1, 3.8]}
params:
  method: xpbd
  substeps: 30
  gravity: 9.81
  friction: 0.5
  columns: 64
  rows: 44
  wind: 2.5
  gusts: 0.6
  eddies: 0.34
  air: 1.2
  self_collision: off
  render: surface
  density: 0.2
  stiffness: 2000
  shear: 20
  bend: 5
  strength: 12
  damping: 0
  text: ''
let:
  spacing: min(4.4 / ($columns - 1), 3 / ($rows - 1))
  width: $spacing * ($columns - 1)
  height: $spacing * ($rows - 1)
  top: 1.9 + $height / 2
  bottom: 1.9 - $height / 2
  shot: floor($time / 1.5)
  aim: 360 * (random(0) + 0.381966 * $shot)  # the golden angle: each ball finds fresh cloth
  flight: max(2.5 * ($time - 1.5 * $shot) - 0.25, 0)  # from the cannon; 1 is at the sail
gravity: [0, 0, -$gravity]
room: [60, 60, 30]
origin: [-30, -30, 0]
edges: off
floor: 4
bodies:
  - sphere: 0.3
    at: [1.32 * cos($aim) * $flight, 3.2 * ($flight - 1), 1.05 + (0.85 + 0.72 * sin($aim)) * $flight]
    fixed: true
    color: lime
  - {cylinder: [0.33, 1.7], at: [0, -3.65, 0.93], rotate: [-75, 0, 0], solid: false, color: [0.2, 0.23, 0.28]}
  - {repeat: 3, cylinder: [0.38, 0.1], at: [0, -2.88 - 0.77 * $i, 1.137 - 0.207 * $i], rotate: [-75, 0, 0], solid: false, color: brass}
  - {box: [0.75, 1.5, 0.45], at: [0, -3.85, 0.48], solid: false, color: wood}
  - {repeat: [2, 2], cylinder: [0.26, 0.12], at: [0.9 * $i - 0.45, -4.3 + 0.9 * $j, 0.26], rotate: [0, 90, 0], solid: false, color: brick}
  - {repeat: 2, cylinder: [0.07, $top + 0.14], at: [($i - 0.5) * $width, 0, $top / 2 + 0.07], solid: false, color: wood}
  - {repeat: 2, cylinder: [0.07, $width], at: [0, 0, $bottom + $i * $height], rotate: [0, 90, 0], solid: false, color: wood}
cloths:
  - corners: [[-$width / 2, 0, $top], [$width / 2, 0, $top], [-$width / 2, 0, $bottom]]
    pins: edges
    flaws: 0.2
    wind_direction: [0, -1, 0]
    pattern: target
    relief: 0.25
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
