"""An upload stops half-way, as when Wi-Fi drops."""

from contextlib import ExitStack

from tests.api.wire import picture, unfinished, upload


def test_uploads_that_stopped_half_way_do_not_hold_up_the_retry(ada):
    file = picture()
    with ExitStack() as stack:
        stalled = [stack.enter_context(unfinished(ada, "POST", "/pictures", len(file))) for _ in range(5)]
        for connection in stalled:
            connection.sendall(file[:20])

        assert upload(ada, file)

        # They are still open, so the retry did not wait for them to time out.
        for connection in stalled:
            connection.sendall(file[20:])
            assert connection.recv(12) == b"HTTP/1.1 201"
