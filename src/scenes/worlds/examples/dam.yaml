about: A dam breaks against an obstacle, and carries a crate away
pace: 0.4
duration: 5
camera: {yaw: -14, pitch: 20}
room: [2, 0.7, 0.9]
water:
  method: particles
  particles: 6000
  fill:
    - {box: [0.55, 0.7, 0.7], at: [0.275, 0.35, 0.35]}
bodies:
  - {name: pier, cylinder: [0.1, 0.55], at: [1.15, 0.35, 0.275], fixed: true, color: "#f0432e"}
  - {name: crate, box: [0.2, 0.18, 0.16], at: [1.55, 0.15, 0.08], density: 400, color: orange}
probes:
  - {name: gauge, at: [1.9, 0.55, 0.04]}
