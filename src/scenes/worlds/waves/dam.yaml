about: a column of water collapses, as in Martin and Moyce's experiment
dt: 0.005
pace: 0.15
duration: 4
camera: {yaw: -20, pitch: 20, orbit: 2, sway: 12}
params: {length: 1.2, depth: 0.4, width: 0, height: 0, cells: 72, gravity: 9.81, viscosity: 0,
  tilt: 0, amplitude: 0, drop_size: 0.11, drop_height: 0.3, drop_interval: 0,
  beach: 0, pillar: on, correction: on, show: none}
let:
  # A wave is small if it is low beside the length and the depth; in shallow water, where it would
  # steepen into a bore, lower still (Ursell 1953).
  wave: $amplitude * min($depth, 0.4 * $length) * clamp((4 * $depth / $length)^2, 0.02, 1)
  lid: if($height > 0, $height, $depth + 0.4 * min(if($depth > 0, $depth, $length), $length / 2) + 2 * $wave)
  # Every side is a whole number of cells. A long or tall tank is narrow, so that it costs no more.
  nx: floor(clamp(min(3 * $cells, 512) * $length / $lid, 12, $cells))
  cell: $length / $nx
  nz: max(round($lid / $cell), 4)
  usual_ny: floor(min(0.42 * $nx + 0.5, 0.6 * 0.42 * $cells^3 / ($nx * $nz)))
  ny: max(if($width > 0, round($width / $cell), $usual_ny), 4)
  wide: $ny * $cell
  high: $nz * $cell
  post: 0.28 * min($length / 2, $wide)
refuse:
  - {if: $lid > 512 * $cell,
     because: "the tank is too short to be so high; raise length, or lower depth and height"}
  - {if: $ny > 512,
     because: "the tank is too short to be so wide; raise length, or lower width or cells"}
gravity: [0, 0, -$gravity]
tank: {tilt: $tilt}
room: [$length, $wide, $high]
origin: [-$length / 2, -$wide / 2, 0]
flow: {show: $show}
water:
  method: grid
  cells: max($nx, max($ny, $nz))
  # It is centred on the tank's lower left edge, so that none of its faces lies on a wall.
  fill:
    - {if: $depth > 0, box: ["min($depth, $length)", 2 * $wide, 2 * $depth], at: [-$length / 2, 0, 0]}
  relief: 0.5
  viscosity: $viscosity
  beach: $beach
  correction: $correction
  drop_radius: $drop_size * $length / 2
  drop_fall: $drop_height * $length
  drop_interval: $drop_interval
bodies:
  - {if: $pillar, box: [$post, $post, 0.55 * $high], at: [0.3 * $length, 0, 0.275 * $high],
     fixed: true, color: "#f0432e"}
  - {sphere: "min(0.075 * $length, min($wide, $high) / 4)", fixed: true, spare: true,
     color: "#ff5a30"}
