"""ROS 1 connects two nodes only if their types have the same MD5 sum."""

import pytest

msg = pytest.importorskip("baxter_poker.msg", reason="needs the catkin build")
srv = pytest.importorskip("baxter_poker.srv", reason="needs the catkin build")

BAXTER_CORE_MSGS_1_2_0 = {
    "AssemblyState": "356d9dd237ce73b2667da9235f541933",
    "JointCommand": "19bfec8434dd568ab3c633d187c36f2e",
    "EndpointState": "44bea01d596ff699fa1447bec34167ac",
    "CollisionDetectionState": "7bde38c182b4d08fdc0635b116f65d04",
    "CollisionAvoidanceState": "30f5cb8ae019f1ffe8b599e6d2e589c7",
    "EndEffectorCommand": "c003234e90416f2ca02ac7837c42cbb7",
    "EndEffectorState": "ade777f069d738595bc19e246b8ec7a0",
    "EndEffectorProperties": "21b83773ab9a35216d11e427573c76cc",
    "HeadPanCommand": "23b8a3f4b7ee9de7099d029e57660a8c",
    "HeadState": "71c43b264307205358e7e49be5601348",
    "NavigatorState": "680d121a1f16a32647298b292492fffd",
    "DigitalIOState": "29d0be3859dae81a66b28f167ecec98c",
    "DigitalOutputCommand": "23f05028c1a699fb83e22401228c3a9e",
    "AnalogIOState": "39af371963dc9e4447e91f430c720b33",
    "AnalogOutputCommand": "a7b945129a083ca4095d48aa94841d85",
    "CameraControl": "01e38dd67dfb36af457f0915248629d1",
    "CameraSettings": "d133bef4a3bd9a6e490a5dc91d20f429",
    "RobustControllerStatus": "2f15441b7285d915e7e59d3618e173f2",
    "ListCameras": "855b31192ab61744e7deb992d94db7ff",
    "OpenCamera": "73eacff63d5f9cca2d986614515a5c8c",
    "CloseCamera": "1067b4a7f008fe1ff4bd9668312773fd",
    "SolvePositionIK": "18cc92fd96853eb10b34de0b5c7d3cba",
}


@pytest.mark.parametrize(("name", "md5"), BAXTER_CORE_MSGS_1_2_0.items())
def test_type_has_the_md5_sum_of_the_robots(name, md5):
    generated = getattr(msg, name, None) or getattr(srv, name)
    assert generated._md5sum == md5
