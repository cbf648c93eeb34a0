about: smoke rings, fired one after another
dt: 0.02
head_start: 2.5
params:
  render: volume
  show: none
  wind: 0
  buoyancy: 0
  confinement: 0.5
  jitter: 0.05
  fade: 0.05
  viscosity: 0
  diffusivity: 0
  advection: maccormack
  pressure: auto
  walls: open
  nx: 95
  ny: 39
  nz: 40
  tracers: 6000
let:
  height: 1.5
  x: $height * $nx / $nz / 2
  y: $height * $ny / $nz / 2
  open: $walls == open
room: [2 * $x, 2 * $y, $height]
origin: [-$x, -$y, 0]
floor: 2.1
edges: $walls != open
camera:
  yaw: 52
  pitch: 10
  orbit: 3
  sway: 12
  low: ["if($open, -1.75, -$x)", "if($open, -0.3, -$y)", 0.1]
  high: ["if($open, 1.4, $x)", "if($open, 0.3, $y)", "if($open, 1.3, $height)"]
flow: {show: $show}
air:
  cells: max($nx, max($ny, $nz))
  walls: $walls
  breeze: [$wind, 0]
  viscosity: $viscosity
  advection: $advection
  pressure: $pressure
  buoyancy: $buoyancy
  confinement: $confinement
  fade: $fade
  diffusivity: $diffusivity
  tracers: $tracers
  render: $render
  lifetime: 5.7
  look: {opacity: 40, haze: 0.22, rim: 0.06}
bodies:
  - {cylinder: [0.34, 0.35], at: [-1.525, 0, 0.75], rotate: [0, 90, 0], color: "#3f8fd8", solid: false}
  - {cylinder: [0.3, 0.36], at: [-1.525, 0, 0.75], rotate: [0, 90, 0], color: "#3a4660", solid: false}
sources:
  # A slug of clear air leaves the muzzle, and its smoky rim rolls up into a ring.
  - sphere: 0.391
    stretch: [0.12 / 0.391, 1, 1]
    at: [-1.35, 0, 0.75]
    amount: 0
    velocity: [3.2, "3.2 * $jitter * noise(0, $time)", "3.2 * $jitter * noise(1, $time)"]
    period: 1.9
    pulse: 0.12
  - repeat: 24
    sphere: 0.09
    at: [-1.299, 0.34 * cos(15 * $i), 0.75 + 0.34 * sin(15 * $i)]
    period: 1.9
    pulse: 0.12
