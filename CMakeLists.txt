cmake_minimum_required(VERSION 3.12)
project(baxter_poker)

find_package(catkin REQUIRED
  COMPONENTS actionlib_msgs geometry_msgs message_generation sensor_msgs std_msgs)
catkin_python_setup()

add_message_files(DIRECTORY msg)
add_service_files(DIRECTORY srv)
add_action_files(DIRECTORY action)
generate_messages(DEPENDENCIES actionlib_msgs geometry_msgs sensor_msgs std_msgs)

catkin_package(CATKIN_DEPENDS actionlib_msgs geometry_msgs message_runtime sensor_msgs std_msgs)

# Catkin's own relay puts src/ first on sys.path. Processes that multiprocessing spawns inherit
# that order, and then cannot find the generated messages. This one leaves sys.path alone.
file(WRITE "${CATKIN_DEVEL_PREFIX}/${CATKIN_PACKAGE_PYTHON_DESTINATION}/__init__.py"
  "__path__.append(r\"\"\"${PROJECT_SOURCE_DIR}/src/${PROJECT_NAME}\"\"\")\n")

# The scripts keep their `env python3` line, so that they run in the active virtual environment
# and from a path with a space. catkin_install_python would tie them to the build's interpreter.
file(COPY scripts/baxter-poker
  DESTINATION "${CATKIN_DEVEL_PREFIX}/${CATKIN_GLOBAL_BIN_DESTINATION}")
install(PROGRAMS scripts/baxter-poker DESTINATION ${CATKIN_GLOBAL_BIN_DESTINATION})
install(DIRECTORY scripts/ DESTINATION ${CATKIN_PACKAGE_BIN_DESTINATION} USE_SOURCE_PERMISSIONS)
install(DIRECTORY config launch DESTINATION ${CATKIN_PACKAGE_SHARE_DESTINATION})

if(CATKIN_ENABLE_TESTING)
  find_package(rostest QUIET)  # Debian keeps its CMake files in librostest-dev
  if(rostest_FOUND)
    file(GLOB ${PROJECT_NAME}_ROSTESTS RELATIVE ${PROJECT_SOURCE_DIR} test/ros/*.test)
    if(NOT DEFINED ENV{BAXTER_POKER_GAZEBO})
      list(REMOVE_ITEM ${PROJECT_NAME}_ROSTESTS test/ros/gazebo_hand.test)
    endif()
    foreach(rostest ${${PROJECT_NAME}_ROSTESTS})
      add_rostest(${rostest})
    endforeach()
  endif()
endif()
