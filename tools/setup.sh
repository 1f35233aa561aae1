# How ./run sets a machine up. Each step records what it was made from once it has finished, so a
# step that was interrupted, or whose inputs have changed, is done again and no other is.

WORK=$ROOT/.work
VENV=${BAXTER_POKER_VENV:-$WORK/venv}
GAZEBO=${BAXTER_POKER_GAZEBO:-$WORK/gazebo}

SYSTEM_PACKAGES=(cmake g++ libgl1 libosmesa6 make python3-dev python3-venv)
ROS_PACKAGES=(
    catkin ros-message-generation rosbash python3-actionlib python3-rosbag
    python3-roslaunch python3-rosnode python3-rospy python3-rosservice python3-rostest
    python3-rostopic python3-std-srvs python3-{diagnostic,tf2,visualization}-msgs
    {python3,ros}-{actionlib,geometry,sensor,std}-msgs lib{actionlib,geometry,sensor,std}-msgs-dev
)
BROWSER_PACKAGES=(chromium chromium-driver chromium-sandbox)
GAZEBO_SYSTEM_PACKAGES=(libgl1-mesa-dri libglx-mesa0 xvfb)
GAZEBO_PACKAGES=(gz-sim=10.1 gz-math-python gz-msgs-python gz-transport-python python=3.11)

say() { echo "run: $*" >&2; }

die() {
    say "$@"
    exit 1
}

refuse() {
    say "$@"
    exit 2
}

# set_up [EXTRA...]: installs and builds, then turns this shell's environment into the package's.
# An extra is one of pyproject.toml's, or gazebo or rviz.
set_up() {
    export PYTHONNOUSERSITE=1
    choose_ros
    mkdir -p "$WORK" && [[ -w $WORK ]] || die "cannot write in $WORK; use a checkout that you own"
    (
        trap 'exit 130' INT # apt and pip turn Ctrl-C into an ordinary failure
        flock --nonblock 9 || { say "waiting for another ./run to finish setting up" && flock 9; }
        [[ " $* " != *" gazebo "* ]] || install_gazebo
        install_system_packages "$@"
        find_ros_python
        if [[ -z ${BAXTER_POKER_VENV:-} ]]; then
            make_venv
            install_python_packages "$@"
        fi
        build_messages
    ) 9>"$WORK/lock" </dev/null >&2
    [[ -x $VENV/bin/python3 ]] || refuse "$VENV is no virtual environment; unset BAXTER_POKER_VENV"
    source_ros "$WORK/devel/setup.bash" --extend --local
    export PATH=$VENV/bin:$PATH VIRTUAL_ENV=$VENV
    if has_gazebo; then
        export BAXTER_POKER_GAZEBO=$GAZEBO
    fi
}

# Sets OWN_ROS to the roslaunch of a ROS that the user has installed, or to nothing for Debian's.
choose_ros() {
    [[ $OSTYPE == linux* ]] || die "ROS 1 needs Linux; use Debian 12, or see docs/install.md"
    [[ ${ROS_VERSION:-1} == 1 && -z ${AMENT_PREFIX_PATH:-} ]] || set_ros_2_aside
    if ! command -v roslaunch >/dev/null && [[ -f /opt/ros/noetic/setup.bash ]]; then
        source_ros /opt/ros/noetic/setup.bash --extend
    fi
    OWN_ROS=$(command -v roslaunch || true)
    if [[ -z $OWN_ROS || $OWN_ROS -ef /usr/bin/roslaunch ]]; then
        OWN_ROS=
        unset ROS_DISTRO # catkin fails on a name left over from another ROS
    fi
}

# Takes its workspaces off the search paths, for this run. Its messages have the names of ROS 1's.
set_ros_2_aside() {
    local prefixes variable entries entry prefix kept
    say "ROS 2 is sourced; setting it aside, since this needs ROS 1"
    IFS=: read -ra prefixes <<<"${AMENT_PREFIX_PATH:-}:${COLCON_PREFIX_PATH:-}"
    for variable in PATH PYTHONPATH LD_LIBRARY_PATH CMAKE_PREFIX_PATH PKG_CONFIG_PATH; do
        IFS=: read -ra entries <<<"${!variable:-}"
        kept=
        for entry in "${entries[@]}"; do
            for prefix in "${prefixes[@]%/}"; do
                [[ -z $prefix || $prefix == /usr || $entry/ != "$prefix"/* ]] || continue 2
            done
            kept+=${kept:+:}$entry
        done
        export "$variable=$kept"
        [[ -n $kept ]] || unset "$variable"
    done
    [[ ${ROS_VERSION:-1} == 1 ]] || unset ROS_VERSION ROS_DISTRO
    unset AMENT_PREFIX_PATH COLCON_PREFIX_PATH
}

source_ros() {
    set +eu # ROS's scripts read unset variables
    source "$@" >&2
    set -eu
}

install_system_packages() {
    local wanted=("${SYSTEM_PACKAGES[@]}")
    if [[ -z $OWN_ROS ]]; then
        wanted+=("${ROS_PACKAGES[@]}")
        [[ " $* " != *" rviz "* ]] || wanted+=(rviz)
    fi
    if [[ " $* " == *" test "* ]]; then
        wanted+=(iproute2) # for the test with two machines
    fi
    # Ubuntu has no such packages. There the browser tests use a Chromium on PATH, if there is one.
    if [[ " $* " == *" test "* ]] && grep -qsx ID=debian /etc/os-release; then
        wanted+=("${BROWSER_PACKAGES[@]}")
    fi
    if [[ " $* " == *" gazebo "* ]]; then
        wanted+=("${GAZEBO_SYSTEM_PACKAGES[@]}")
    fi
    if command -v apt-get >/dev/null; then
        apt_install "${wanted[@]}"
    elif [[ -z $OWN_ROS ]]; then
        die "this system has no apt-get; install ROS Noetic, Python's venv, CMake," \
            "a C++ compiler and OSMesa, then source ROS's setup.bash and run this again"
    fi
}

apt_install() {
    local package installed missing=()
    installed=$(dpkg-query --show --showformat '${Package}:${db:Status-Status} ')
    for package; do
        [[ " $installed" == *" $package:installed "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local remedy="as root, run: apt-get install ${missing[*]}"
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    say "installing system packages: ${missing[*]}"
    if ((EUID)); then
        command -v sudo >/dev/null && sudo true || die "cannot use sudo; $remedy"
        as_root=(sudo "${as_root[@]}")
    fi
    local apt=("${as_root[@]}" apt-get -q -y -o DPkg::Lock::Timeout=600 --no-install-recommends)
    # These mend an interrupted install. The next may succeed though they fail, as on a dead source.
    "${as_root[@]}" dpkg --configure --pending || true
    "${apt[@]}" update || true
    "${apt[@]}" --fix-broken --no-remove install || true
    "${apt[@]}" install "${missing[@]}" ||
        die "apt-get failed; on a system other than Debian 12, install ROS Noetic and source its" \
            "setup.bash; otherwise check the network and, $remedy"
}

# The first python3 on PATH may be one that cannot see ROS, so ask the one that roslaunch names.
find_ros_python() {
    local interpreter=(/usr/bin/python3)
    if [[ -n $OWN_ROS ]]; then
        read -ra interpreter <<<"$(sed -n '1s/^#!//p' "$OWN_ROS")"
    fi
    ROS_PYTHON=$("${interpreter[@]}" -c \
        'import os, sys; sys.version_info >= (3, 8) and print(os.path.realpath(sys.executable))')
    [[ -n $ROS_PYTHON ]] || die "this ROS has a Python older than 3.8; use ROS Noetic or Debian 12"
}

is_made_from() { [[ -f $1 && $(<"$1") == "$2" ]]; }

make_venv() {
    local stamp=$VENV/made-from inputs="$VENV $ROS_PYTHON"
    is_made_from "$stamp" "$inputs" && return
    say "making a Python environment in $VENV"
    "$ROS_PYTHON" -m venv --clear --system-site-packages "$VENV" ||
        die "cannot make a virtual environment; install Python's venv module"
    pip_install 'pip>=23' 'tomli; python_version < "3.11"'
    echo "$inputs" >"$stamp"
}

install_python_packages() {
    local extra stamp requirements inputs repair
    for extra in "" "$@"; do
        [[ $extra != gazebo && $extra != rviz ]] || continue
        requirements=$("$VENV/bin/python3" "$ROOT/tools/requirements.py" ${extra:+"$extra"})
        inputs=$requirements$(<"$ROOT/tools/constraints.txt")
        stamp=$VENV/installed${extra:+-$extra}
        is_made_from "$stamp" "$inputs" && continue
        say "installing Python packages${extra:+ for $extra}"
        # An interrupted pip can leave half a package, which it would then take for a whole one.
        repair=
        is_made_from "$stamp" unfinished && repair=--ignore-installed
        echo unfinished >"$stamp"
        echo "$requirements" >"$WORK/requirements.txt"
        pip_install $repair --requirement "$WORK/requirements.txt"
        echo "$inputs" >"$stamp"
    done
}

pip_install() {
    "$VENV/bin/python3" -m pip install --disable-pip-version-check --no-warn-conflicts \
        --prefer-binary --constraint "$ROOT/tools/constraints.txt" "$@" ||
        die "pip failed; check the network and the free disk space, then run this again"
}

# One that the user has named is taken as it is.
has_gazebo() {
    [[ $GAZEBO != "$WORK/gazebo" ]] ||
        is_made_from "$GAZEBO/made-from" "$GAZEBO ${GAZEBO_PACKAGES[*]}"
}

install_gazebo() {
    has_gazebo && return
    local size="a download of 0.8 GB, and 3.2 GB on disk" micromamba=${MAMBA_EXE:-micromamba}
    command -v "$micromamba" >/dev/null ||
        refuse "installing Gazebo ($size) needs micromamba; put it on PATH, as" \
            "https://mamba.readthedocs.io describes, and run this again"
    say "installing Gazebo from conda-forge in $GAZEBO: $size"
    rm -rf "$GAZEBO"
    "$micromamba" create --yes --quiet --prefix "$GAZEBO" --override-channels \
        --channel conda-forge "${GAZEBO_PACKAGES[@]}" ||
        die "micromamba failed; check the network and the free disk space, then run this again"
    echo "$GAZEBO ${GAZEBO_PACKAGES[*]}" >"$GAZEBO/made-from"
}

build_messages() {
    local stamp=$WORK/devel/made-from log=$WORK/build.log inputs
    inputs=$(
        echo "$ROOT $ROS_PYTHON $OWN_ROS"
        cd "$ROOT" && shopt -s nullglob
        cksum CMakeLists.txt package.xml setup.py scripts/baxter-poker {action,msg,srv}/*
    )
    is_made_from "$stamp" "$inputs" && return
    say "building the catkin package"
    rm -rf "$stamp" "$WORK/build" "$WORK/devel"
    {
        ROS_LANG_DISABLE=gencpp:geneus:genlisp:gennodejs cmake -S "$ROOT" -B "$WORK/build" \
            -DCATKIN_DEVEL_PREFIX="$WORK/devel" -DCATKIN_ENABLE_TESTING=OFF \
            -DPYTHON_EXECUTABLE="$ROS_PYTHON" &&
            cmake --build "$WORK/build" --parallel "$(nproc)"
    } >"$log" 2>&1 || {
        tail -n 30 "$log"
        die "the build failed; all of its output is in $log"
    }
    echo "$inputs" >"$stamp"
}
