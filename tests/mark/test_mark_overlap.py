def test_threads_that_take_turns_are_a_warning(recorder):
    recorder.record(recorder.build("cc", "tests/mark/succession.c", "-pthread"))
    recorder.rows("elapsed_time")
    assert "'in_turn' ran on 4 threads that did not all overlap" in recorder.warnings
    assert "side_by_side" not in recorder.warnings
