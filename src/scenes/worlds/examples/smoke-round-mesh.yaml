about: smoke in a wind, round a mesh
params: {wind: 1}
dt: 0.03
head_start: 2
room: [3, 1.5, 1.5]
camera: {yaw: 25, pitch: 20}
air: {cells: 72, wind: $wind, viscosity: 0.0015}
bodies:
  - {name: pawn, mesh: pawn.obj, scale: 0.8, at: [0.9, 0.75, 0.4], color: orange, fixed: true}
sources:
  - {repeat: 3, emits: smoke, sphere: 0.06, at: [0.1, 0.75, 0.22 + 0.24 * $i]}
probes:
  - {name: wake, at: [1.3, 0.75, 0.2]}
