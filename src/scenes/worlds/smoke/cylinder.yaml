about: a Karman vortex street behind a cylinder, or behind your own shape with --load
dt: 0.04
pace: 2.4
head_start: 22
params:
  angle: 0
  yaw: 0
  roll: 0
  reynolds: 150
  area: frontal
  render: vorticity
  show: none
  wind: 1
  fade: 0.02
  diffusivity: 0
  advection: upwind
  pressure: auto
  walls: free-slip
  nx: 287
  ny: 1
  nz: 176
  tracers: 2000
let: {length: 1, long: 18}
room: [$long, "if($ny == 1, 1, $long * $ny / $nx)", $long * $nz / $nx]
origin: [-4.5, "if($ny == 1, -0.5, -$long * $ny / $nx / 2)", -$long * $nz / $nx / 2]
floor: 0
edges: false
camera: {yaw: 0, pitch: 0, orbit: 0, sway: 0, orthographic: true, low: [-1.5, 0, -3], high: [11.5, 0, 3]}
flow: {show: $show}
air:
  cells: max($nx, max($ny, $nz))
  flat: $ny == 1
  wind: abs($wind)
  viscosity: abs($wind) * $length / $reynolds
  walls: $walls
  advection: $advection
  pressure: $pressure
  fade: $fade
  diffusivity: $diffusivity
  tracers: $tracers
  render: $render
  look: {opacity: 60, haze: 0.05, rim: 0}
bodies:
  # It turns for a moment at the start, or the wake would stay symmetric for minutes.
  - name: body
    cylinder: [0.5, 1 + $long * $ny / $nx]
    rotate: [90 + $roll, "$angle + 90 * min($time, 2)", $yaw]
    color: "#d8dce4"
    fixed: true
sources:
  - {repeat: 2, sphere: 0.12, at: [-0.6, 0, 0.5 * $i - 0.25]}
