# Where everything lies, in metres in Baxter's `base` frame: x towards the person, y to Baxter's
# left, z up. docs/table.md explains each key.
version: 2

surface:
  z: -0.18  # the table's height, less the 0.92 from the floor to the base
  x: [0.42, 1.22]
  y: [-0.70, 0.70]

# No part of an arm goes beyond this x.
person_zone_x: 0.92

spots:
  deck: [0.75, 0.38]
  burn: [0.72, 0.46]
  muck: [0.74, 0.10]
  board: [[0.62, -0.16], [0.62, -0.08], [0.62, 0.00], [0.62, 0.08], [0.62, 0.16]]
  baxter_cards: [[0.467, 0.26], [0.467, 0.34]]
  baxter_showdown: [[0.467, 0.04], [0.467, -0.04]]
  person_showdown: [[0.76, 0.20], [0.76, 0.28]]
  baxter_bet: [0.73, -0.30]
  person_bet: [0.735, -0.05]
  pot: [0.735, -0.21]  # the middle of a pile for each colour
  bank: [0.53, -0.33]  # likewise: the chips from which Baxter makes change when it deals
  check: [0.79, -0.48]  # a hand laid here checks

stakes:
  small_blind: 1
  big_blind: 2
  buy_in: 100

cards:
  width: 0.063
  length: 0.088
  thickness: 0.0003

chips:
  diameter: 0.039
  thickness: 0.0033
  tallest_stack: 16
  stacks:  # Baxter's, one for each colour
    - {colour: white, value: 1, at: [0.62, -0.39]}
    - {colour: red, value: 2, at: [0.62, -0.33]}
    - {colour: blue, value: 10, at: [0.62, -0.27]}

arms:
  card_arm: left  # the other one reads the lifted card and moves the chips
  left: {kind: suction, length: 0.08}  # suction, electric or none; from the hand to the tip
  right: {kind: suction, length: 0.08}
  cup_diameter: 0.018
  tip_speed: 0.25  # m/s
  # High up, since a resting arm's camera watches for the person's hand.
  rest_left: [0.74, 0.28, 0.30]
  rest_right: [0.74, -0.28, 0.30]
  reading: {at: [0.46, 0.15, 0.14], facing: [-0.35, -0.80, -0.45]}
  handover: {at: [0.52, 0.10, 0.20], facing: [0.00, -1.00, 0.00]}

# How the real table lies against all of the above. `baxter-poker calibrate` writes this line.
calibration: {shift: [0.0, 0.0, 0.0], turn: 0.0}

# What is known of this robot. `calibrate` adds each arm's joints and camera, and sets the threshold.
robot:
  left:
    vacuum_threshold: 6.5  # percent: above what an open cup reads, and below a seal on a card
    blow_off: 0.05  # seconds
  right:
    vacuum_threshold: 6.5
    blow_off: 0.05
