about: a wing in a wind tunnel, or your own shape with --load; raise the angle until it stalls
dt: 1 / 30
head_start: 3
params:
  angle: 12
  yaw: 0
  roll: 0
  reynolds: 800
  area: plan
  render: volume
  show: rake
  wind: 1
  fade: 0.05
  diffusivity: 0
  advection: upwind
  pressure: auto
  walls: free-slip
  nx: 95
  ny: 14
  nz: 72
  tracers: 3000
let: {length: 1, long: 4}
room: [$long, "if($ny == 1, 1, $long * $ny / $nx)", $long * $nz / $nx]
origin: [-1.3, "if($ny == 1, -0.5, -$long * $ny / $nx / 2)", -$long * $nz / $nx / 2]
floor: 0
edges: false
camera: {yaw: 2, pitch: 5, orbit: 2, sway: 7, low: [-1, -0.3, -0.6], high: [1.9, 0.3, 0.55]}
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
  look: {opacity: 30, haze: 0.12, rim: 0}
bodies:
  # It reaches from wall to wall, so its figures are those of a section.
  - name: body
    wing: [4412, "if($ny == 1, 1, 0.1 + $long * $ny / $nx)"]
    rotate: [$roll, $angle, $yaw]
    color: "#e8862f"
    fixed: true
sources:
  # Smoke takes the place of the rake when that is off, and is there when render needs it.
  - {repeat: 7, sphere: 0.045, at: [-1.2, 0, 0.164 * $i - 0.553],
     until: "if($show == none || $render == tracers || $render == density, 1e9, 0)"}
