"""Our own topics, services and actions. Baxter's are named where they are used."""

STATE = "/poker/state"
ANSWER = "/poker/answer"
PERFORM = "/poker/perform"
READ_CARDS = "/poker/read_cards"
OVERLAY = "/poker/overlay"
DECIDE = "/poker/decide"
OBSERVE = "/poker/observe"

PERSON_CARDS = "/person/cards"
PERSON_VIEW = "/person/view"
TRUTH = "/simulator/truth"

LCD = "/robot/xdisplay"
