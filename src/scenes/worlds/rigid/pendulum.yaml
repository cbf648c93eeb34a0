about: a double pendulum, and a twin that starts a hair apart and soon goes its own way
pace: 0.7
duration: 40
params: {angle: 130, difference: 0.01, gravity: 9.81}
gravity: [0, 0, -$gravity]
camera: {yaw: 0, pitch: 0, sway: 8, orbit: 2, low: [-2.1, -0.3, -2.15], high: [2.1, 0.3, 1.5]}
bodies:
  - {repeat: 2, name: pivot$i, sphere: 0.06, at: [0, 0.32 * $i, 0], fixed: true}
  - repeat: [2, 2]
    let: {tilt: $angle + $j * $difference}
    name: bob$(2 * $j + $i)
    sphere: 0.15
    mass: 1
    at: [($i + 1) * sin($tilt), 0.32 * $j, -($i + 1) * cos($tilt)]
    color: hue(28 + 170 * $j)
    trail: $i
  - {repeat: 4, spare: true, sphere: 0.12, mass: 0.5, restitution: 0.8, color: white}
links:
  - {repeat: 2, between: [pivot$i, bob$(2 * $i)], color: white}
  - {repeat: 2, between: [bob$(2 * $i), bob$(2 * $i + 1)], color: white}
