"""Our services, actions and pictures. `wiring.topics` has the topics that lockstep shares."""

PERFORM = "/poker/perform"
READ_CARDS = "/poker/read_cards"
LOCATE = "/poker/locate"
GLANCE = "/poker/glance"
OVERLAY = "/poker/overlay"
DECIDE = "/poker/decide"
FORGET = "/poker/forget"
OBSERVE = "/poker/observe"
CHOOSE_ACTION = "/poker/choose_action"

LOOKS = "/poker/looks"
LOOKED_AT = "/poker/looks/compressed"
TABLE_MARKERS = "/poker/markers/table"
PATH_MARKERS = "/poker/markers/path"

PERSON_CARDS = "/person/cards"
PERSON_VIEW = "/person/view"
TRUTH = "/simulator/truth"

HEAD_PAN = "/robot/head/command_head_pan"
LCD = "/robot/xdisplay"
