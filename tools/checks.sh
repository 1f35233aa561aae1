# What ./run test does. A check that fails does not stop the rest; they are listed at the end.

FAILED=()

# check [PART [ARGUMENT...]]
check() {
    case "${1:-all}" in
        all)
            set_up lint test bench dask
            export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 # every core has a worker already
            # These run beside pytest, whose slow tests often wait. The trap lets Ctrl-C reach them.
            (trap 'exit 130' INT && "$ROOT/run" test ros) >"$WORK/rostest.log" 2>&1 &
            check_lint
            check_unit --numprocesses auto --maxprocesses 4 --dist loadfile "$ROOT/test"
            wait $! || FAILED+=(rostest)
            cat "$WORK/rostest.log"
            ;;
        lint)
            set_up lint
            check_lint
            ;;
        unit)
            set_up test bench dask
            check_unit "${@:2}"
            ;;
        ros)
            set_up test
            check_ros "${@:2}"
            ;;
        *) refuse "unknown part of the tests '$1'; choose from lint, unit, ros" ;;
    esac
    ((${#FAILED[@]} == 0)) || die "failed: $(printf '[%s] ' "${FAILED[@]}")"
    say "all passed"
}

attempt() {
    say "$*"
    "$@" || FAILED+=("$*")
}

check_lint() {
    cd "$ROOT"
    attempt ruff check
    attempt ruff format --check
    # A clone may have any name, and ./run is not meant to be installed.
    attempt python3 -m catkin_lint --strict -W2 --offline \
        --ignore package_path_name,uninstalled_script .
    if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        # These two read the source, and would find only the relay in catkin's devel space.
        PYTHONPATH=src attempt mypy
        PYTHONPATH=src attempt lint-imports --cache-dir "$WORK/import-linter"
    else
        say "skipping mypy and lint-imports, which need Python 3.11"
    fi
}

# Its arguments are pytest's.
check_unit() {
    (($#)) || cd "$ROOT"
    attempt pytest "$@"
}

# Its arguments are .test files. Each gets a master of its own, on loopback.
check_ros() {
    local file results
    shopt -s nullglob
    (($#)) || set -- "$ROOT"/test/ros/*.test
    (($#)) || FAILED+=("rostest: no .test files")
    unset ROS_HOSTNAME ROS_IPV6 ROS_NAMESPACE
    export ROS_IP=127.0.0.1 ROS_MASTER_URI=http://127.0.0.1:11311 ROS_HOME=$WORK/ros
    export ROS_ETC_DIR=$ROOT/src/baxter_poker/data/ros_etc
    # rostest splits the path of its results at spaces, which the checkout's path may have.
    results=$(mktemp -d /tmp/baxter_poker_rostest.XXXXXX)
    for file; do
        if [[ ${file##*/} == gazebo*.test ]] && ! has_gazebo; then
            say "skipping ${file##*/}, which needs Gazebo; ./run setup gazebo installs it"
        else
            ROS_TEST_RESULTS_DIR=$results attempt rostest "$file"
        fi
    done
    rm -r "$results"
}
