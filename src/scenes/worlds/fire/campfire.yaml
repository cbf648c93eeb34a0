about: logs, tongues of flame, sparks and smoke
dt: 0.02
pace: 0.6
head_start: 1.2
params:
  render: volume
  show: none
  wind: 0
  buoyancy: 8
  confinement: 5
  jitter: 0.5
  fade: 0.6
  viscosity: 0
  diffusivity: 0
  advection: maccormack
  pressure: auto
  walls: open
  nx: 47
  ny: 39
  nz: 56
  tracers: 6000
  ignition: 600
  burn_rate: 9
  heat: 2900
  soot: 0.5
  expansion: 0.2
  cooling: 1.8
let:
  height: 1.5
  x: $height * $nx / $nz / 2
  y: $height * $ny / $nz / 2
  open: $walls == open
room: [2 * $x, 2 * $y, $height]
origin: [-$x, -$y, 0]
floor: 1
edges: $walls != open
camera:
  yaw: 0
  pitch: 6
  orbit: 6
  sway: 0
  low: ["if($open, -0.5, -$x)", "if($open, -0.5, -$y)", -0.02]
  high: ["if($open, 0.5, $x)", "if($open, 0.3, $y)", "if($open, 1.15, $height)"]
flow: {show: $show}
air:
  cells: max($nx, max($ny, $nz))
  walls: $walls
  breeze:
    - $wind + 0.4 * $jitter * noise(1000, 1.8 / $height * $time)
    - 0.4 * $jitter * noise(1001, 1.8 / $height * $time)
  viscosity: $viscosity
  advection: $advection
  pressure: $pressure
  buoyancy: $buoyancy
  confinement: $confinement
  fade: $fade
  diffusivity: $diffusivity
  ignition: $ignition
  burn_rate: $burn_rate
  heat: $heat
  soot: $soot
  expansion: $expansion
  cooling: $cooling
  tracers: $tracers
  render: $render
  typical_speed: 1.8
  lifetime: 1
  sparks: 5000
  look: {opacity: 3, flame: 22, haze: 0, glow: 0.12, firelight: 70}
bodies:
  # Six logs in a star, each in pieces that glow more towards the middle.
  - repeat: [6, 4]
    let:
      turn: 60 * $i + 12
      along: 1.1 * ($j + 0.5) / 4 - 0.1
      ember: clamp(1.1 - 1.35 * $along, 0, 1) ^ 1.5
    cylinder: [0.055, 0.147]
    at:
      - 0.52 * $along * cos($turn) - 0.055 * sin($turn)
      - 0.52 * $along * sin($turn) + 0.055 * cos($turn)
      - 0.155 - 0.1 * $along
    rotate: [0, 100.9, $turn]
    color:
      - 0.254 + $ember * (1.56 + 0.39 * noise(4 * $i, 7 * $time))
      - 0.091 + 0.17 * $ember
      - 0.03 - 0.01 * $ember
    solid: false
  - repeat: 6
    let: {turn: 60 * $i + 12}
    cylinder: [0.05, 0.008]
    at: [0.52 * cos($turn) - 0.055 * sin($turn), 0.52 * sin($turn) + 0.055 * cos($turn), 0.055]
    rotate: [0, 100.9, $turn]
    color: "#e0b070"
    solid: false
sources:
  # Each log gives off fuel at two places that wander and flare.
  - repeat: [6, 2]
    let:
      turn: 60 * $i + 12
      vent: 4 * ($i + 6 * $j)
      along: 0.2 + 0.4 * $j + 0.12 * noise($vent + 1, 2 * $time)
    emits: fuel
    sphere: 0.062
    at:
      - 0.52 * $along * cos($turn) - 0.055 * sin($turn)
      - 0.52 * $along * sin($turn) + 0.055 * cos($turn)
      - 0.188 - 0.1 * $along
    amount: clamp(0.7 + 1.2 * $jitter * noise($vent, 7 * $time), 0, 1)
    heat: 1000
    velocity:
      - 1.2 * $jitter * noise($vent + 2, 7 * $time)
      - 1.2 * $jitter * noise($vent + 3, 7 * $time)
      - 0.9
    grip: 0.3
  - {emits: fuel, sphere: 0.2, stretch: [1, 1, 0.3], at: [0, 0, 0.05], amount: 0.3, heat: 1000}
