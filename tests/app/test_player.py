"""What the user asks of the player while it is still at work."""

from nnsim.engine.core.run import Moment


def test_steps_back_that_are_asked_for_during_a_replay_all_count(user, monkeypatch):
    bench = user.open_lesson("xor")
    bench.controller.perform("step_size", "epoch")
    user.experiment.go(Moment(4 * 60))
    user.experiment.timeline.checkpoints.clear()
    with monkeypatch.context() as slowly:
        slowly.setattr(bench.player, "_compute", lambda task: False)
        user.press("Left", "Left", "Left")
        assert bench.player.replaying
    user.wait_for_rest()
    assert user.experiment.state.epoch == 57


def test_a_run_goes_on_after_it_is_saved(user, tmp_path):
    bench = user.open_lesson("xor")
    bench.session.file.save(tmp_path / "mine.nnsim")
    user.press("Space", "Ctrl+S")
    assert bench.player.playing
