import pathlib

import loopback
import pytest


def test_two_workers_give_the_one_process_results_though_one_is_killed():
    if why := loopback.obstacle():
        pytest.skip(f"Ray runs only in a network namespace, and none can be made: {why}")
    ran = loopback.run(pathlib.Path(__file__).with_name("on_ray.py"))
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "all checks ran" in ran.stdout
