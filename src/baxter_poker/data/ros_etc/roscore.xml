<!-- The core of a private graph. ROS's own starts the rosout node, which listens on every
     interface whatever ROS_IP says. Each node still writes a log of its own. -->
<launch/>
