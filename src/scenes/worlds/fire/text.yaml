about: words that burn; set text to your own
dt: 0.02
pace: 0.6
head_start: 1
params:
  text: FIRE
  render: volume
  show: none
  wind: 0
  buoyancy: 5
  confinement: 6
  jitter: 0.5
  fade: 1.5
  viscosity: 0
  diffusivity: 0
  advection: maccormack
  pressure: auto
  walls: open
  nx: 127
  ny: 15
  nz: 64
  tracers: 6000
  ignition: 600
  burn_rate: 9
  heat: 2900
  soot: 0.3
  expansion: 0.2
  cooling: 2.6
let:
  height: 1.3
  x: $height * $nx / $nz / 2
  y: $height * $ny / $nz / 2
room: [2 * $x, 2 * $y, $height]
origin: [-$x, -$y, 0]
floor: 1.6
edges: $walls != open
camera: {yaw: 0, pitch: 6, orbit: 3, sway: 12, low: [-0.9 * $x, -0.1, 0], high: [0.9 * $x, 0.1, 1.1]}
flow: {show: $show}
air:
  cells: max($nx, max($ny, $nz))
  walls: $walls
  breeze:
    - $wind + 0.6 * $jitter * noise(1000, 1.4 * $time)
    - 0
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
  typical_speed: 1.5
  sparks: 1500
  look: {opacity: 3, flame: 14, haze: 0.02, rim: 0.08, firelight: 25}
bodies:
  - {text: $text, fit: [1.7 * $x, 1, 0.5], at: [0, -0.1, 0.28], color: [3, 2.2, 0.9], solid: false}
sources:
  - {emits: fuel, text: $text, fit: [1.7 * $x, 1, 0.5], at: [0, 0, 0.28], amount: 0.55, heat: 900}
