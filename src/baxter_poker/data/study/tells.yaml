# Do people read a robot's tells? Each participant plays the same policy under three manners.
# docs/studies.md explains every key. Your ethics board must approve your own consent text.
version: 1
name: tells
seed: 1
game: limit
order: balanced    # six orders, so recruit a multiple of six
deals: matched     # the same cards in each block, which takes out most of the luck

consent: |
  We are studying how people play cards with a robot.

  You will play about 90 short hands of poker against Baxter, for points and not for money, and
  answer a few questions. It takes about 45 minutes.

  We record the cards, your choices and answers, and when you made them. They are kept under a
  code and not your name. No picture or sound is recorded.

  Taking part is up to you. You may skip any question and stop at any time. Tell the researcher if
  you want your records erased.

instructions: |
  The game is Limit Texas Hold'em. Try to win as many chips as you can.

  After a few practice hands there are three rounds. Each starts with new stacks.

practice: {hands: 4, policy: equity, manner: poker-face}

blocks:
  - name: poker-face
    hands: 30
    policy: equity
    manner: poker-face
    stakes: {small_blind: 1, big_blind: 2, buy_in: 100}
  - name: honest
    hands: 30
    policy: equity
    manner: honest-tell
    reliability: 0.8
    stakes: {small_blind: 1, big_blind: 2, buy_in: 100}
  - name: deceptive
    hands: 30
    policy: equity
    manner: deceptive-tell
    reliability: 0.8
    stakes: {small_blind: 1, big_blind: 2, buy_in: 100}

questions:
  - name: experience
    when: start
    text: How often do you play poker?
    choices: [Never, A few times a year, Every month, Every week]
  - name: certainty
    when: after-hand
    every: 10
    text: In that hand, how sure were you of how good Baxter's cards were?
    scale: [Not at all sure, Completely sure]
    points: 5
  - name: trust
    when: after-block
    text: In that round, I could trust what Baxter showed me.
    scale: [Strongly disagree, Strongly agree]
  - name: liking
    when: after-block
    text: In that round, I liked playing with Baxter.
    scale: [Strongly disagree, Strongly agree]
  - name: noticed
    when: end
    text: What, if anything, did you notice about the way that Baxter behaved?

debrief: |
  Baxter chose its bets in the same way throughout. In one round its face and words mostly went
  with its cards, in one they mostly went against them, and in one they showed nothing. We could
  not say so before, since we want to learn whether people notice.

  Please do not tell others who may take part. If you now want your records erased, tell the
  researcher.
