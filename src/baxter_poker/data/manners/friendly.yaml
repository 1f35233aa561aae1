# Warm and talkative, whatever its cards.
version: 1
usual:
  face: friendly
  gaze: person
  words: ["Good luck!", "I am enjoying this.", "Take your time.", "You are good company."]
  thinking_seconds: [1.5, 2.5]
won:
  face: happy
  words: ["That was fun!", "Lucky me. The next one is yours."]
lost:
  face: friendly
  words: ["Well played!", "You earned that one."]
