# Three people, on a wider table than that of table.yaml. The first sits on Baxter's left.
version: 2
based_on: default

surface:
  y: [-0.80, 0.80]  # at 0.70 the hand watch can take the first person's cards for a hand

spots:
  person_showdown: [[0.72, 0.50], [0.72, 0.58]]
  person2_showdown: [[0.75, 0.30], [0.75, 0.38]]
  person3_showdown: [[0.75, 0.10], [0.75, 0.18]]
  muck: [0.61, 0.26]
  deck: [0.61, 0.35]
  burn: [0.61, 0.44]

chips:
  stacks:  # with a fourth colour, so that they can hold every chip in the game
    - {colour: white, value: 1, at: [0.62, -0.39]}
    - {colour: red, value: 2, at: [0.62, -0.33]}
    - {colour: blue, value: 10, at: [0.62, -0.27]}
    - {colour: black, value: 50, at: [0.62, -0.45]}
