import json

import pytest

DONE = {"value": "done"}
STORE = "engine.store('a', new TextEncoder().encode('kept'))"
# Resolves once the request is well under way.
WORK_FOR = """async (seconds) => {
  await ask('echo');
  window.slow = ask('echo', { seconds });
  await new Promise((done) => setTimeout(done, 200));
}"""


def requested_packs(page):
    names = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    return [name.split("/")[-1].split("-")[0] for name in names if name.endswith(".bin")]


def redeploy(folder, pack, **changes):
    manifest = json.loads((folder / "assets.json").read_text())
    entry = manifest["assets"][pack]
    (folder / entry["file"]).rename(folder / f"{pack}-new.bin")
    entry["file"] = f"{pack}-new.bin"
    (folder / "assets.json").write_text(json.dumps(manifest | changes))


def expect_only_missing_files(errors):
    assert errors and all("404" in error for error in errors)
    errors.clear()


def test_nothing_loads_until_asked_and_then_progress_is_real(stage):
    assert requested_packs(stage) == []
    assert stage.evaluate("ask('echo')") == DONE
    statuses = stage.evaluate("statuses")
    progress = [status["progress"] for status in statuses if status["state"] == "loading"]
    assert progress == sorted(progress) and len(progress) > 2
    assert [status["state"] for status in statuses[-2:]] == ["busy", "ready"]


def test_arrays_arrive_typed(stage):
    shown = stage.evaluate("""ask('arrays').then(({ value }) =>
        Object.entries(value).map(([key, list]) => `${key} ${list.constructor.name} ${list}`))""")
    assert shown == ["mask Uint8Array 1", "$array Float64Array 0.1,NaN", "rows Int32Array 0,1"]


def test_a_pack_is_fetched_when_first_imported(stage):
    stage.evaluate("ask('echo')")
    assert sorted(requested_packs(stage)) == ["core", "squarely", "wasm", "worker"]
    for module, pack in [("python_calamine", "workbooks"), ("chardet", "text")]:
        assert pack not in requested_packs(stage)
        assert stage.evaluate("(key) => ask('load', { key })", module) == {"value": module}
        assert requested_packs(stage).count(pack) == 1


def test_a_pack_that_cannot_be_fetched_fails_only_what_needs_it(stage, errors):
    stage.evaluate("ask('echo')")
    stage.context.set_offline(True)
    load = "ask('load', { key: 'python_calamine' })"
    assert "no connection" in stage.evaluate(load)["problem"]["message"]
    assert stage.evaluate("ask('echo')") == DONE
    stage.context.set_offline(False)
    assert "value" in stage.evaluate(load)
    assert all("DISCONNECTED" in error for error in errors)
    errors.clear()


def test_cancelling_ends_the_work_and_keeps_the_files(stage):
    stage.evaluate(STORE)
    stage.evaluate(WORK_FOR, 3600)
    stage.context.set_offline(True)
    assert stage.evaluate("engine.cancel(), slow")["problem"]["message"] == "Cancelled."
    assert stage.evaluate("ask('echo', { key: 'a' })") == {"value": "kept"}
    assert stage.evaluate("workers.length") == 2


def test_long_work_is_not_taken_for_death(stage):
    assert stage.evaluate("ask('echo', { seconds: 3.5 })") == DONE
    assert stage.evaluate("workers.length") == 1


@pytest.mark.parametrize("locks", [True, False])
def test_a_worker_killed_while_idle_is_replaced(stage, locks):
    if not locks:
        stage.evaluate("delete Navigator.prototype.locks")
    stage.evaluate(f"{STORE}, ask('echo')")
    stage.evaluate("workers[0].terminate()")
    assert stage.evaluate("ask('echo', { key: 'a' })") == {"value": "kept"}


def test_work_is_repeated_if_its_worker_is_killed(stage):
    stage.evaluate(WORK_FOR, 3)
    assert stage.evaluate("workers[0].terminate(), slow") == DONE
    assert stage.evaluate("workers.length") == 2


def test_a_worker_killed_while_python_starts_is_replaced(stage):
    held = []
    stage.route("**/core-*", lambda route: held.append(route))
    stage.evaluate("void (window.waiting = ask('echo'))")
    while not stage.evaluate("navigator.locks.query().then(({ pending }) => pending.length)"):
        stage.wait_for_timeout(20)
    stage.evaluate("workers[0].terminate()")
    held[0].continue_()
    assert stage.evaluate("waiting") == DONE
    assert stage.evaluate("workers.length") == 2


def test_running_out_of_memory_costs_only_that_request(stage):
    stage.evaluate(STORE)
    assert "more memory" in stage.evaluate("ask('hoard')")["problem"]["message"]
    assert stage.evaluate("ask('echo', { key: 'a' })") == {"value": "kept"}
    assert stage.evaluate("workers.length") == 2


def test_a_forgotten_file_is_gone(stage):
    stage.evaluate(f"{STORE}, ask('echo')")
    assert "problem" in stage.evaluate("engine.forget('a'), ask('echo', { key: 'a' })")


def test_a_failed_start_gives_its_reason_and_can_be_retried(stage, stage_folder, errors):
    wasm = next(stage_folder.glob("wasm-*"))
    aside = wasm.rename(stage_folder / "aside")
    stage.evaluate("void (window.waiting = ask('echo'))")
    stage.wait_for_function("engine.status.value.state === 'failed'")
    assert "404" in stage.evaluate("engine.status.value.reason")
    aside.rename(wasm)
    assert stage.evaluate("engine.retry(), waiting") == DONE
    expect_only_missing_files(errors)


def test_a_damaged_download_fails_and_is_fetched_again(stage, stage_folder):
    core = next(stage_folder.glob("core-*"))
    whole = core.read_bytes()
    core.write_bytes(whole[:1000] + bytes(len(whole) - 1000))
    stage.evaluate("void (window.waiting = ask('echo'))")
    stage.wait_for_function("engine.status.value.state === 'failed'")
    core.write_bytes(whole)
    assert stage.evaluate("engine.retry(), waiting") == DONE


def test_a_redeploy_before_the_start_is_followed(stage, stage_folder, errors):
    redeploy(stage_folder, "core")
    assert stage.evaluate("ask('echo')") == DONE
    expect_only_missing_files(errors)


def test_a_redeploy_in_use_restarts_python_rather_than_mix_releases(stage, stage_folder, errors):
    stage.evaluate("ask('echo')")
    redeploy(stage_folder, "workbooks")
    assert "value" in stage.evaluate("ask('load', { key: 'python_calamine' })")
    assert stage.evaluate("workers.length") == 2
    expect_only_missing_files(errors)


def test_a_release_that_our_script_cannot_talk_to_is_not_used(stage, stage_folder, errors):
    redeploy(stage_folder, "core", contract="another")
    stage.evaluate("engine.start()")
    stage.wait_for_function("engine.status.value.state === 'failed'")
    assert "Reload" in stage.evaluate("engine.status.value.reason")
    expect_only_missing_files(errors)
