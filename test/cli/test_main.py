import subprocess
import sys


def test_output_that_a_full_disk_cannot_take_is_an_error():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "baxter_poker", "--help"]
        ran = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert ran.returncode == 1
    assert ran.stderr == "baxter-poker: cannot write the output: No space left on device\n"
