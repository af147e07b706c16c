import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
import studies
from distributed import Client, LocalCluster

import hexfray


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def processes(tmp_path_factory):
    # Its workers are in an empty folder, so a job that needed a file would fail.
    folder, context = tmp_path_factory.mktemp("empty"), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(2, context, os.chdir, (folder,)) as pool:
        yield pool


class Counting(ThreadPoolExecutor):
    jobs = 0

    def submit(self, *arguments):
        self.jobs += 1
        return super().submit(*arguments)


@pytest.mark.parametrize("name", studies.STUDIES)
def test_a_result_is_the_same_to_the_byte_on_any_executor(name, client, processes):
    with Counting(3) as threads:
        results = {studies.run(name, executor=executor).to_json() for executor in (None, threads, processes, client)}
    assert len(results) == 1
    assert threads.jobs > 0


def test_a_worker_that_is_killed_in_mid_run_changes_nothing(ford, client):
    victims = [next(iter(client.run(os.getpid).values()))]

    def kill(done, expected):
        if victims and 0 < done < expected:
            os.kill(victims.pop(), signal.SIGKILL)

    assert ford.sim(n=40_000, executor=client, progress=kill).to_json() == ford.sim(n=40_000).to_json()
    assert not victims


def test_a_worker_of_another_build_is_refused(ford):
    class Older(ThreadPoolExecutor):
        def submit(self, work, _build, request):
            return super().submit(work, "0.0.1 (00000000)", request)

    with Older(1) as executor, pytest.raises(hexfray.ExecutorError, match=r"0\.0\.1"):
        ford.sim(n=10, executor=executor)
