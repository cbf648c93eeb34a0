about: a cloud of fuel that bursts, rises and turns to soot
dt: 0.02
pace: 0.65
head_start: 0.6
params:
  render: volume
  show: none
  wind: 0
  buoyancy: 2.5
  confinement: 7
  jitter: 0.5
  fade: 0.35
  viscosity: 0
  diffusivity: 0
  advection: maccormack
  pressure: auto
  walls: open
  nx: 47
  ny: 47
  nz: 56
  tracers: 6000
  ignition: 600
  burn_rate: 1.7
  heat: 5000
  soot: 1.5
  expansion: 1.5
  cooling: 0.4
let:
  height: 3.2
  x: $height * $nx / $nz / 2
  y: $height * $ny / $nz / 2
  open: $walls == open
room: [2 * $x, 2 * $y, $height]
origin: [-$x, -$y, 0]
floor: 2.2
edges: $walls != open
camera:
  yaw: 60
  pitch: 8
  orbit: 6
  sway: 0
  low: ["if($open, -1, -$x)", "if($open, -0.6, -$y)", 0]
  high: ["if($open, 1, $x)", "if($open, 0.4, $y)", "if($open, 3, $height)"]
flow: {show: $show}
air:
  cells: max($nx, max($ny, $nz))
  walls: $walls
  breeze:
    - $wind + 0.2 * $jitter * noise(1000, 2.5 / $height * $time)
    - 0.2 * $jitter * noise(1001, 2.5 / $height * $time)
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
  typical_speed: 2.5
  lifetime: 2.4
  sparks: 3000
  look: {color: [0.1, 0.09, 0.09], opacity: 6, flame: 7, haze: 0.12, rim: 0.07, firelight: 30}
sources:
  - repeat: 7
    let:
      u: cos(360 / 7 * $i) + 1.6 * $jitter * noise(3 * $i, 14 * $time)
      v: sin(360 / 7 * $i) + 1.6 * $jitter * noise(3 * $i + 1, 14 * $time)
      w: 1.6 * $jitter * noise(3 * $i + 2, 14 * $time)
    emits: fuel
    sphere: 0.24
    at: [0.22 * $u, 0.22 * $v, 0.25 + 0.22 * $w]
    heat: 1400
    velocity: [0.4 * $u, 0.4 * $v, 1.6 + 0.4 * $w]
    period: 2.4
    pulse: 0.7
