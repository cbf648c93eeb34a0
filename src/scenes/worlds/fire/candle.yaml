about: one flame in a slight draught, in slow motion
dt: 0.004
pace: 0.2
head_start: 0.4
params:
  render: volume
  show: none
  wind: 0
  buoyancy: 1.2
  confinement: 0
  jitter: 0.5
  fade: 2
  viscosity: 0.00005
  diffusivity: 0.00004
  advection: maccormack
  pressure: auto
  walls: open
  nx: 31
  ny: 31
  nz: 64
  tracers: 6000
  ignition: 600
  burn_rate: 20
  heat: 9000
  soot: 0
  expansion: 2.5
  cooling: 9
let:
  height: 0.075
  x: $height * $nx / $nz / 2
  y: $height * $ny / $nz / 2
  open: $walls == open
room: [2 * $x, 2 * $y, $height]
origin: [-$x, -$y, 0]
floor: 0
edges: $walls != open
camera:
  yaw: 0
  pitch: 10
  orbit: 6
  sway: 0
  low: ["if($open, -0.015, -$x)", "if($open, -0.01, -$y)", -0.032]
  high: ["if($open, 0.015, $x)", "if($open, 0.01, $y)", "if($open, 0.055, $height)"]
flow: {show: $show}
air:
  cells: max($nx, max($ny, $nz))
  walls: $walls
  breeze:
    - $wind + 0.12 * $jitter * noise(1000, 0.3 / $height * $time)
    - 0.12 * $jitter * noise(1001, 0.3 / $height * $time)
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
  typical_speed: 0.3
  lifetime: 0.25
  look: {color: [0.3, 0.3, 0.33], opacity: 100, flame: 150, haze: 0, glow: 0}
bodies:
  - {cylinder: [0.0007, 0.008], at: [0.0003, 0, 0.004], rotate: [0, 4, 0], color: "#30241c", solid: false}
  # The air begins at the top of the wax, which the flame shines through.
  - repeat: 16
    let: {lit: "clamp(1 - $i / 7, 0, 1) ^ 1.5"}
    cylinder: [0.0105, 0.002]
    at: [0, 0, -0.001 - 0.002 * $i]
    color: [0.905 + $lit, 0.76 + 0.19 * $lit, 0.527 - 0.227 * $lit]
    solid: false
sources:
  - emits: fuel
    sphere: 0.0042
    stretch: [1, 1, 55 / 42]
    at: [0, 0, 0.0075]
    heat: 1000
    velocity: [0, 0, 0.06]
    grip: 0.3
